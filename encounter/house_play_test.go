package encounter_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// In each of houseFights, Asha comes first and faces Borin.
var houseFights = map[string]string{
	"fate": `{system: fate, combatants: [{name: Asha, side: red}, {name: Borin, side: blue}]}`,
	"majestic": `{system: majestic, options: {initiative: static, maneuvers: none}, combatants: [
  {name: Asha, side: red, dexterity: 1}, {name: Borin, side: blue}]}`,
	"mass": `{system: mass, units: [{name: Borin, side: blue, figures: 9, combat: 0, morale: 4}], combatants: [{name: Asha, side: red}]}`,
}

// under returns a loader with the same Go rules in every system.
func under(house ...rules.Rule) encounter.Loader {
	return encounter.Loader{Fate: fate.House{Rules: house}, Majestic: majestic.House{Rules: house}, Mass: mass.House{Rules: house}}
}

// sitUnder starts one of houseFights, in which Ann plays Asha.
func sitUnder(t *testing.T, system string, mode encounter.DiceMode, house ...rules.Rule) *sitting {
	l := under(house...)
	return &sitting{t: t, loader: l, Table: must(must(l.Parse("e.yaml", []byte(houseFights[system]))).NewTable(annPlays(mode, "Asha")))}
}

func inEachHouse(t *testing.T, mode encounter.DiceMode, house []rules.Rule, test func(t *testing.T, s *sitting)) {
	for system := range houseFights {
		t.Run(system, func(t *testing.T) { test(t, sitUnder(t, system, mode, house...)) })
	}
}

// begin gives Asha her turn, if there are turns.
func (s *sitting) begin() {
	if s.System().Turns {
		s.do(encounter.Step{})
	}
}

// order returns the command with which Asha takes or declares actions.
func (s *sitting) order(actions ...encounter.Action) encounter.Command {
	if s.System().Turns {
		return encounter.Act{Who: "Asha", Actions: actions}
	}
	return encounter.Declare{Who: "Asha", Actions: actions}
}

// take plays Asha's actions.
func (s *sitting) take(actions ...encounter.Action) encounter.Reply {
	if s.System().Turns {
		return s.do(s.order(actions...))
	}
	return s.do(s.order(actions...), encounter.Step{})
}

func (s *sitting) cast() (all []string) {
	for _, c := range s.View().Combatants {
		all = append(all, c.Name)
	}
	slices.Sort(all)
	return all
}

// summon brings in a wolf, or in a battle a unit of them.
func summon(f *rules.Fight, name, side string) (err error) {
	switch f.System() {
	case fate.System:
		_, err = fate.FightOf(f).Join(fate.Character{Name: name, Side: side, Tags: []string{"beast"}})
	case majestic.System:
		_, err = majestic.FightOf(f).Join(majestic.Character{Name: name, Side: side, Tags: []string{"beast"}})
	default:
		_, err = mass.FightOf(f).Join(mass.Unit{Name: name, Side: side, Figures: 5, Morale: fate.Great, Tags: []string{"beast"}})
	}
	return err
}

var (
	stance = rules.HouseAction{Name: "Stance", Free: true}.Rule()
	shove  = rules.HouseAction{Name: "shove", Target: rules.TargetFoe, Skill: "Might", Against: "Might"}.Rule()
	howl   = rules.HouseAction{Name: "howl", Effect: func(u *rules.Use) error { return summon(u.Actor.Fight(), "Wolf", "red") }}.Rule()
)

func TestAHousesActionsAreVerbsByName(t *testing.T) {
	var seen []string
	watch := rules.Rule{Name: "Watch", Action: func(c *rules.Combatant, a rules.Action) error {
		if c.Name() == "Asha" {
			seen = append(seen, a.Verb+string(a.Meta))
		}
		return nil
	}}
	inEachHouse(t, encounter.DiceRolled, []rules.Rule{stance, shove, watch}, func(t *testing.T, s *sitting) {
		s.begin()
		verbs, legal := s.System().Verbs, must(s.Legal("Asha"))
		same(t, verbs[len(verbs)-2:], []rules.Verb{
			{Word: "Stance", Free: true}, {Word: "shove", Fields: []string{"target"}, WholeRound: s.View().System == "mass"},
		})
		same(t, legal[len(legal)-2:], []encounter.Action{{Verb: "Stance"}, {Verb: "shove", Target: "Borin"}})
		_ = s.refuses(s.order(encounter.Action{Verb: "shvoe"}), `did you mean "shove"?`)
		_ = s.refuses(s.order(encounter.Action{Verb: "stnace"}, encounter.Action{Verb: "shove"}), `did you mean "Stance"?`)
		_ = s.refuses(s.order(encounter.Action{Verb: "custom"}), `unknown action "custom"`)
		_ = s.refuses(s.order(encounter.Action{Verb: "shove", Meta: json.RawMessage(`{`)}), `"actions[0].meta" is not JSON`)

		actions := []encounter.Action{{Verb: "Stance", Meta: json.RawMessage(`7`)}, {Verb: "shove", Target: "Borin", Meta: json.RawMessage(`[1]`)}}
		if !s.System().Turns {
			s.do(s.order(actions...))
			same(t, s.reopened().look("Asha").Declared, actions)
		}
		seen = nil
		s.take(actions...)
		same(t, seen, []string{"Stance7", "shove[1]"})
	})
}

func TestABattleTakesFreeActionsBesideOneOther(t *testing.T) {
	s := sitUnder(t, "mass", encounter.DiceRolled, stance, shove)
	s.do(s.order(encounter.Action{Verb: "attack"}, encounter.Action{Verb: "STANCE"}))
	same(t, s.look("Asha").Declared, []encounter.Action{{Verb: "Stance"}, {Verb: "attack"}})
	s.do(s.order(encounter.Action{Verb: "stance"}))
	same(t, s.look("Asha").Declared, []encounter.Action{{Verb: "Stance"}, {Verb: "hold"}})
	_ = s.refuses(s.order(encounter.Action{Verb: "shove"}, encounter.Action{Verb: "attack"}), "each takes one a round")
	_ = s.refuses(s.order(encounter.Action{Verb: "Stance"}, encounter.Action{Verb: "Stance"}), "once a round")
}

func TestLegalPassesOnAHooksError(t *testing.T) {
	broken := rules.Rule{Name: "Broken", Allow: func(*rules.Combatant, rules.Action) (string, error) { return "", errors.New("oops") }}
	inEachHouse(t, encounter.DiceRolled, []rules.Rule{broken}, func(t *testing.T, s *sitting) {
		s.begin()
		if _, err := s.Legal("Asha"); !errors.As(err, new(*rules.HookError)) {
			t.Errorf("got %v", err)
		}
	})
}

func TestASystemHasTheLadderToReadBy(t *testing.T) {
	for system, zero := range map[string]string{"fate": "Average", "majestic": "Fair", "mass": "Average"} {
		same(t, sitUnder(t, system, encounter.DiceRolled).System().Ladder.Word(0), zero)
		own := rules.Ladder{From: -1, Words: []string{"Dim", "Lit"}}
		same(t, sitUnder(t, system, encounter.DiceRolled, own.Rule()).System().Ladder, own)
	}
}

func TestOneWhomARuleBringsInIsPartOfTheCast(t *testing.T) {
	inEachHouse(t, encounter.DiceRolled, []rules.Rule{howl}, func(t *testing.T, s *sitting) {
		s.take(encounter.Action{Verb: "howl"})
		view := s.View()
		same(t, s.look("Wolf").Player, "")
		s = s.reopened()
		s.do(encounter.Undo{})
		same(t, s.cast(), []string{"Asha", "Borin"})
		s = s.reopened()
		s.do(encounter.Redo{})
		view.Revision += 2
		same(t, tableJSON(s.View()), tableJSON(view))

		s.do(encounter.Assign{Who: "Wolf", Player: "Ann"}, encounter.SwitchRule{Name: "howl"})
		same(t, s.look("Wolf").Player, "Ann")
		next := must(must(parse(houseFights[s.View().System])).With(must(s.Party("red"))))
		same(t, must(fightOf(next, nil).Combatant("Wolf")).Tags(), []string{"beast"})
	})
}

func TestAnEntryCannotTakeTheNameOfOneWhomARuleBroughtIn(t *testing.T) {
	s := sitUnder(t, "fate", encounter.DiceRolled, howl)
	s.take(encounter.Action{Verb: "howl"})
	if _, err := s.Do(encounter.Join{Entry: json.RawMessage(`{"name": "Wolf"}`)}); !errors.As(err, new(encounter.Problems)) {
		t.Errorf("got %v", err)
	}
}

func TestACommandThatFailsOrWaitsAfterAJoinLeavesNobodyBehind(t *testing.T) {
	moon := rules.Rule{Name: "Moon", RoundStart: func(f *rules.Fight) error {
		if f.Round() > 1 {
			return errors.New("eclipse")
		}
		if err := summon(f, "Wolf", "red"); err != nil {
			return err
		}
		_, err := must(f.Combatant("Asha")).Ask("Pet it?", "yes", "no")
		return err
	}}
	inEachHouse(t, encounter.DiceRolled, []rules.Rule{moon}, func(t *testing.T, s *sitting) {
		s.do(encounter.Step{})
		s.asks("Moon: Pet it?")
		same(t, s.reopened().cast(), []string{"Asha", "Borin", "Wolf"})
		same(t, len(s.Fight().Combatants()), 2)
		same(t, must(s.Legal("Wolf")), nil)
		s.do(encounter.Cancel{}, encounter.Assign{Who: "Asha"})
		_ = s.refuses(encounter.Advance{}, "eclipse")
		same(t, s.cast(), []string{"Asha", "Borin"})
		s.do(encounter.Step{})
		same(t, s.cast(), []string{"Asha", "Borin", "Wolf"})
	})
}

func TestARuleCannotPassTheLimitOnCombatants(t *testing.T) {
	swarm := rules.Rule{Name: "Swarm", SceneEnd: func(f *rules.Fight) (err error) {
		for i := 0; i < rules.MaxCombatants-1 && err == nil; i++ {
			err = summon(f, fmt.Sprint("Wolf ", i), "red")
		}
		return err
	}}
	_ = sitUnder(t, "fate", encounter.DiceRolled, swarm).refuses(encounter.EndScene{}, "combatants")
}

func TestARulesChoiceIsAQuestionLikeAnyOther(t *testing.T) {
	scars := rules.Rule{Name: "Scars", Wounded: func(h *rules.Hit) error {
		where, err := h.Target.Ask("Where is the scar?", "arm", "face")
		if err != nil {
			return err
		}
		return h.Target.Vars().Set("scar", rules.Text(where))
	}}
	inEachHouse(t, encounter.DiceRolled, []rules.Rule{scars}, func(t *testing.T, s *sitting) {
		wound, scar := encounter.Wound{Who: "Asha", Amount: new(1)}, func() string { return s.look("Asha").Vars["scar"].String() }
		s.do(wound)
		s = s.reopened()
		q := s.asks("Scars: Where is the scar?")
		same(t, []string{q.Topic, q.Who, q.Player, q.Default}, []string{"choice", "Asha", "Ann", "arm"})
		_ = s.refuses(encounter.Answer{Question: q.ID, Choice: "fcae"}, `did you mean "face"?`)
		same(t, repliedOf[rules.Chose](s.say("Face"))[0].Choice, "face")
		same(t, scar(), "face")

		s.do(encounter.Undo{}, encounter.Always{Who: "Asha", Topic: "choice", Choice: "leg"})
		same(t, s.Question().ID, q.ID)
		s.do(encounter.Always{Who: "Asha", Topic: "choice", Choice: "Default"})
		same(t, scar(), "arm")
		s.do(encounter.Always{Who: "Asha", Topic: "choice", Choice: "FACE"}, wound)
		same(t, scar(), "face")
	})
}

func TestOtherDiceAreAskedOfTheRollersPlayer(t *testing.T) {
	inEachHouse(t, encounter.DicePlayers, []rules.Rule{rules.Dice(must(dice.Parse("1d6-1d6")))}, func(t *testing.T, s *sitting) {
		s.do(encounter.Test{Who: "Asha", Skill: "Melee"})
		same(t, s.asks("Asha rolls 1d6 for a test with Melee: throw 1 of 1d6-1d6.").Player, "Ann")
		s.say("6")
		s = s.reopened()
		s.asks("Asha rolls 1d6 for a test with Melee: throw 2 of 1d6-1d6.")
		same(t, repliedOf[rules.Rolled](s.say("1"))[0].Natural, 6-1)
	})
}

// omen adds the dice that it draws, and then those that it rolls, to a roll.
var omen = rules.Rule{Name: "Omen", Modify: func(r *rules.Roll) (int, error) {
	drawn := r.Actor.Fight().Roller().Die(4)
	rolled, err := r.Actor.Fight().RollDice(must(dice.Parse("2d8")))
	return drawn + rolled.Total, err
}}

func TestARulesOwnDiceAreAskedOfThePlayerWhoseRollItIs(t *testing.T) {
	s := sitUnder(t, "fate", encounter.DicePlayers, omen)
	same(t, s.do(encounter.Test{Who: "Borin", Skill: "Melee"}).Question, nil)
	s.do(encounter.Test{Who: "Asha", Skill: "Melee"})
	same(t, s.asks("Asha rolls 1d4 (Omen).").Player, "Ann")
	s.say("1", "2")
	same(t, s.asks("Asha rolls 1d8 (Omen): throw 2 of 2d8.").Player, "Ann")
	same(t, repliedOf[rules.Rolled](s.say("8", "0"))[0].Total, 1+2+8-1) // untrained
}

func TestASaveThatHasARulesDiceAsTheGMsGoesOn(t *testing.T) {
	// The script adds two six-sided dice to a roll. Of Asha's, the first has shown 5.
	s := &sitting{t: t, loader: scripted, Table: must(scripted.OpenFile("testdata/saves/rules-dice.json"))}
	same(t, s.asks("The GM rolls 1d6 (Omen).").ID, 2)
	same(t, repliedOf[rules.Rolled](s.say("3", "0"))[0].Total, 5+3-1) // untrained
	s.do(encounter.Test{Who: "Asha", Skill: "Melee"})
	s.asks("Asha rolls 1d6 (Omen).")
}

func TestALastingAspectOutlastsTheScene(t *testing.T) {
	s := sitUnder(t, "fate", encounter.DiceRolled)
	s.do(encounter.SetAspect{Who: "Asha", Name: "Dusty"}, encounter.SetAspect{Who: "Asha", Name: "Scarred", Lasting: true})
	s = s.reopened()
	s.do(encounter.EndScene{})
	same(t, len(s.look("Asha").Aspects), 1)
	same(t, must(s.Party("red")).Fate[0].Aspects, []string{"Scarred"})
}

func TestRulesHearOfTheEndOfASceneAndOfARest(t *testing.T) {
	crier := rules.Rule{
		Name:     "Crier",
		SceneEnd: func(f *rules.Fight) error { return f.Say("cut") },
		Rest:     func(f *rules.Fight, periods int) error { return f.Say(fmt.Sprint("slept ", periods)) },
	}
	inEachHouse(t, encounter.DiceRolled, []rules.Rule{crier}, func(t *testing.T, s *sitting) {
		said := func(c encounter.Command) (all []string) {
			for _, note := range repliedOf[rules.Note](s.do(c)) {
				all = append(all, note.Text)
			}
			return all
		}
		same(t, said(encounter.EndScene{}), []string{"cut"})
		if !s.System().Turns {
			same(t, said(encounter.Rest{Periods: 1}), []string{"slept 1"})
			s.do(encounter.Undo{}, encounter.Undo{})
			same(t, said(encounter.Rest{Periods: 2}), []string{"cut", "slept 2"})
		}
	})
}

func TestASaveThatDeclaresAnActionWhichIsGoneAsksAgain(t *testing.T) {
	for _, system := range []string{"fate", "mass"} {
		for _, house := range [][]rules.Rule{{stance}, {shove}} {
			s := sitUnder(t, system, encounter.DiceRolled, stance, shove)
			s.do(s.order(encounter.Action{Verb: "Stance"}, encounter.Action{Verb: "shove"}))
			s.loader = under(house...)
			s = s.reopened()
			same(t, s.View().Waiting, []string{"Asha"})
			same(t, s.Warnings()[1].Message, "Asha must declare again: the rules no longer allow what was declared")
		}
	}
}

func TestATargetWhoMayNotAttackBackAvoids(t *testing.T) {
	oddsIf := func(who string, fault error) (*encounter.WoundOdds, error) {
		peace := rules.Rule{Name: "Peace", Allow: func(c *rules.Combatant, a rules.Action) (string, error) {
			if c.Name() == who && a.Verb == "attack" {
				return "sworn to peace", fault
			}
			return "", nil
		}}
		f := must(fate.NewFight(dice.Seeded(1), fate.Options{House: fate.House{Rules: []rules.Rule{peace}}},
			fate.Character{Name: "Asha"}, fate.Character{Name: "Borin", Skills: fate.Skills{"Dodge": 20}}))
		return encounter.AttackOdds(t.Context(), f.Fight, "Asha", "Borin")
	}
	if open := must(oddsIf("", nil)).Wounds; len(open) < 2 {
		t.Errorf("in an exchange Borin can be hit, but the odds are %v", open)
	}
	if dodged := must(oddsIf("Borin", nil)).Wounds; len(dodged) != 1 || dodged[0].Name != encounter.NoWound {
		t.Errorf("no roll reaches Borin's Dodge, but the odds are %v", dodged)
	}
	if _, err := oddsIf("Asha", nil); !errors.Is(err, rules.ErrIllegal) {
		t.Errorf("a forbidden attack gives %v", err)
	}
	if _, err := oddsIf("Borin", errors.New("oops")); !errors.As(err, new(*rules.HookError)) {
		t.Errorf("a broken rule gives %v", err)
	}
}

// On Fate Core's ladder 2 is Fair, which Fate 2 calls Good.
func TestActionsAreWordedByTheFightsLadder(t *testing.T) {
	core := must(rules.NamedLadder("core")).Rule()
	tired := rules.Rule{Name: "Tired", Allow: func(c *rules.Combatant, a rules.Action) (string, error) {
		if a.Aspect == "Dust" && c.HasEffect("Tired") {
			return "too tired", nil
		}
		return "", nil
	}, RoundStart: func(f *rules.Fight) error { return must(f.Combatant("Asha")).AddEffect(rules.Effect{Name: "Tired"}) }}
	for system, c := range map[string]struct{ verb, skill, words string }{
		"fate": {"test", "Might", "test Might against Fair"}, "mass": {"maneuver", "", "maneuver against Fair"},
	} {
		s := sitUnder(t, system, encounter.DiceRolled, core, tired)
		order := s.order(encounter.Action{Verb: c.verb, Skill: c.skill, Difficulty: 2, Aspect: "Dust"})
		for _, step := range []struct {
			command encounter.Command
			want    string
		}{
			{order, c.words + ` to place "Dust"`}, {encounter.Undo{}, c.words + ` to place "Dust"`}, {order, c.words},
			{encounter.Step{}, "does not " + c.words},
		} {
			if text := s.do(step.command).Text; !strings.Contains(text, step.want) {
				t.Errorf("%s: no %q in:\n%s", system, step.want, text)
			}
		}
		_ = s.refuses(order, "cannot "+c.words)
	}
}

func TestAUnitsConsequencesAreWordedByTheFightsLadder(t *testing.T) {
	var offered string
	watch := rules.Rule{Name: "Watch", Decide: func(q *rules.Question) (string, error) {
		offered = fmt.Sprint(q.Choices)
		return "morale", nil
	}}
	house := mass.House{Rules: []rules.Rule{must(rules.NamedLadder("core")).Rule(), watch}}
	f := must(mass.NewFight(dice.Seeded(1), mass.Options{House: house}, []mass.Unit{{Name: "Pikes", Figures: 100, Combat: -4, Morale: 2}}))
	pikes := must(f.Unit("Pikes"))
	if err := pikes.TakeConsequence(); err != nil || !strings.Contains(offered, "Morale, from Fair to Average") {
		t.Errorf("the choices were %s; error: %v", offered, err)
	}
	if err := pikes.Lower(mass.Combat); !strings.Contains(fmt.Sprint(err), "it stops at Terrible-2") {
		t.Errorf("got %v", err)
	}
}

func TestAnAspectThatLastsIsToldSo(t *testing.T) {
	s := sitUnder(t, "fate", encounter.DiceRolled)
	for _, c := range []struct {
		lasting bool
		want    string
	}{{false, `gains the aspect "Lame"`}, {true, `gains the lasting aspect "Lame"`}, {false, `gains the lasting aspect "Lame"`}} {
		if text := s.do(encounter.SetAspect{Who: "Asha", Name: "Lame", Lasting: c.lasting}).Text; !strings.Contains(text, c.want) {
			t.Errorf("no %q in %q", c.want, text)
		}
	}
}

func TestAViewSaysWhetherThereAreTurns(t *testing.T) {
	for system, turns := range map[string]bool{"fate": false, "majestic": true, "mass": false} {
		same(t, sitUnder(t, system, encounter.DiceRolled).View().Turns, turns)
	}
}
