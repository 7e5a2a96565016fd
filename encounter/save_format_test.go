package encounter_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// The files in testdata/saves are format 1 as it was released. Never write them
// again: if one no longer opens, neither do the saves that people hold.
//
// In each, real dice are used, the script's Fury gives Ann's combatant +1 to
// attack, its Curse of -5 is off, a third party has joined and surrendered, the
// foe was given mud -1 in mid-command, and one answer has been undone.
func openKept(t *testing.T, system, hero string) *sitting {
	s := &sitting{t: t, loader: scripted, Table: must(scripted.OpenFile("testdata/saves/" + system + ".json"))}
	_, changed := s.Opening()
	same(t, changed, false)
	v := s.View()
	same(t, fmt.Sprint(v.System, " ", v.Dice, " ", v.CanUndo, v.CanRedo), system+" real true true")
	same(t, v.Vars["rounds"], rules.Number(float64(v.Round)))
	same(t, v.Combatants[len(v.Combatants)-1].Status, rules.Surrendered)
	same(t, s.look(hero).Vars["angry"], rules.Bool(true))
	same(t, s.look(hero).Player, "Ann")
	same(t, v.Question.Player, "Ann")

	back := s.reopened()
	back.do(encounter.Redo{})
	same(t, back.Question().ID, v.Question.ID+1)
	for back.View().CanUndo {
		back.do(encounter.Undo{})
	}
	start := back.View()
	same(t, start.Round, 0)
	same(t, len(start.Combatants), len(v.Combatants)-1)
	same(t, fmt.Sprint(start.Rules[3].Name, " ", start.Rules[3].On, v.Rules[3].On), "Curse true false")

	t.Cleanup(func() {
		s.do(encounter.SetDice{Dice: encounter.DiceRolled})
		same(t, len(repliedOf[rules.Ended](encounter.Reply{Events: s.finish()})), 1)
	})
	return s
}

func TestAFateSaveInFormat1OpensAndPlaysOn(t *testing.T) {
	s := openKept(t, "fate", "Asha")
	asha, borin := s.look("Asha"), s.look("Borin")
	same(t, fmt.Sprintf("%d %d %s %s", asha.FatePoints, asha.Resources["essence"], asha.Effects[0].Name, asha.Meta), `2 3 Blessed {"token":7}`)
	same(t, fmt.Sprint(borin.Penalty, borin.Bleeding, borin.Track[0].Marked, borin.Always), "-1 1 1 map[invoke:pass]")
	same(t, s.View().Aspects[0].Name, "Smoke")

	// Asha has +5 against +2. The margin of 3, with sword +2 and leather -1, is Hurt.
	wound := repliedOf[rules.Wounded](s.say("pass"))[0]
	same(t, wound.Who+" "+wound.Landed, "Borin Hurt")
	same(t, s.View().Waiting, []string{"Asha"})
}

func TestAMajesticSaveInFormat1OpensAndPlaysOn(t *testing.T) {
	s := openKept(t, "majestic", "Jin")
	same(t, s.View().Order, []string{"Jin", "Orc"})
	same(t, s.look("Jin").Weapons, []string{"sword", "dagger"})
	orc := s.look("Orc")
	same(t, fmt.Sprint(orc.Penalty, " ", orc.Effects[0].Name, " ", orc.Always), "-1 prone map[defense:dodge]")
	same(t, s.Question().Topic, "maneuver")

	// Jin has hit with +4 against -1, and takes no maneuver.
	same(t, s.say("pass").Question.Rolls[0].Kind, rules.Damage)
	same(t, repliedOf[rules.Damaged](s.say("-4", "+4"))[0].Target, "Orc")
	same(t, fmt.Sprint(s.View().Current, s.View().ActionsLeft), "Jin1")
}

func TestAMassSaveInFormat1OpensAndPlaysOn(t *testing.T) {
	s := openKept(t, "mass", "Pikes")
	reavers := s.look("Reavers")
	same(t, reavers.Stress.Marked(), []int{2})
	same(t, reavers.Ratings, []rules.Part{{Name: "Morale", Amount: 1}, {Name: "Combat", Amount: 1}, {Name: "Force", Amount: 2}})
	same(t, s.look("Pikes").Declared[0].Target, "Reavers")
	same(t, s.look("Captain").Unit, false)

	// The Pikes have +6 against +2, which is 4 stress.
	same(t, repliedOf[mass.Stressed](s.say("pass"))[0].Slot, 4)
	same(t, s.look("Reavers").Stress.Marked(), []int{2, 4})
}

func TestASaveWhoseDeclarationIsNoLongerLegalOpensAndAsksForANewOne(t *testing.T) {
	s := &sitting{t: t, Table: must(encounter.OpenFile("testdata/saves/two-moves.json"))}
	same(t, s.Warnings().Error(), "the save: warning: Asha must declare again: the rules no longer allow what was declared")
	same(t, s.View().Waiting, []string{"Asha"})
	same(t, s.look("Borin").Declared[0].Target, "Asha")
	s.do(encounter.Undo{}, encounter.Undo{}, encounter.Redo{})
	same(t, s.View().Waiting, []string{"Asha"})
}
