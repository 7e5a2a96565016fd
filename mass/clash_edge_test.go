package mass_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestAClashNamesItsWinnerAndATieHasNone(t *testing.T) {
	for rolls, want := range map[string]string{"1 0": "Pikes 1", "0 0": " 0", "0 1": "Raiders 1"} {
		b := face(t).order("Pikes", mass.Attack.On("Raiders"))
		b.resolve("0 0 " + rolls)
		same(t, each(b, func(c mass.Clashed) string { return fmt.Sprint(c.Winner, " ", c.Margin) }), []string{want})
	}
}

func TestAnEffectForAUnitsNextActionFallsOnItsAttack(t *testing.T) {
	b := face(t).order("Pikes", mass.Attack.On("Raiders"))
	must(t, b.unit("Pikes").AddEffect(rules.Effect{Name: "Charge", Amount: 2, Until: rules.NextAction}))
	b.resolve("0 0 0 0")
	same(t, b.totals(), []int{1, 0, 6, 4})
}

func TestACharactersDefenseCountsAsItsNextAction(t *testing.T) {
	hero := changed(asha(), func(c *fate.Character) { c.Wounds = track.Record{Marked: map[string]int{fate.Clipped: 1}} })
	b := sit(t, mass.Options{}, units(raiders()), hero)
	must(t, b.hero("Asha").AddEffect(rules.Effect{Name: "Dazzled", Amount: -2, Until: rules.NextAction}))
	b.order("Raiders", mass.Attack.On("Asha")).resolve("0 0 3")
	same(t, b.totals(), []int{0, 4, 4})
	same(t, b.hero("Asha").HasEffect("Dazzled"), false)
}

func TestAnUnawareCharacterWhoFailsAlertnessDefendsAtMediocre(t *testing.T) {
	for roll, want := range map[string]int{"2": -1, "3": 2} { // her Alertness is Mediocre
		hero := changed(asha(), func(c *fate.Character) { c.Unaware, c.AlertnessDifficulty = true, fate.Good })
		b := sit(t, mass.Options{}, units(raiders()), hero)
		b.order("Raiders", mass.Attack.On("Asha")).resolve("0 0 " + roll)
		same(t, each(b, func(a rules.Attacked) int { return a.DefenseTotal }), []int{want})
	}
}

// sitWithSpell has Asha, who is Good at Lore, face the raiders with p as her power Spell.
func sitWithSpell(t *testing.T, tactics rules.Tactics, p rules.Power, others ...fate.Character) *table {
	t.Helper()
	p.Name = "Spell"
	mage := changed(asha(), func(c *fate.Character) { c.Powers, c.Aspects, c.FatePoints = []string{"Spell"}, []string{"Wise"}, 1 })
	options := mass.Options{Tactics: tactics, House: mass.House{Powers: []rules.Power{p}}}
	return sit(t, options, units(raiders()), append([]fate.Character{mage}, others...)...)
}

func spellOn(target string, also ...string) mass.Action {
	return mass.Action{Verb: mass.Use, Power: "Spell", Target: target, Also: also}
}

func TestAnAimedPowerMustBeatTheDefenseAndReachItsDifficulty(t *testing.T) {
	for _, c := range []struct {
		rolls  string // Lore is +2, and the raiders defend at +4
		hit    bool
		needed *int
	}{
		{"1 -1", false, nil}, {"1 -2", true, nil}, {"0 -3", false, new(3)}, {"0 -2", false, nil},
	} {
		b := sitWithSpell(t, rules.TacticsPlain, rules.Power{Skill: "Lore", Delivery: rules.Aimed, Difficulty: 3})
		b.order("Asha", spellOn("Raiders")).resolve("0 " + c.rolls)
		attack := eventsOf[rules.Attacked](b)[0]
		same(t, attack.Hit, c.hit)
		same(t, attack.Needed, c.needed)
	}
}

func TestADefenseBelowAverageCountsAgainstAPower(t *testing.T) {
	b := sitWithSpell(t, rules.TacticsPlain, rules.Power{Skill: "Lore", Delivery: rules.Mental})
	b.order("Asha", spellOn("Raiders")).resolve("0 0 -3")
	b.wantStress("Raiders", 5)
}

func TestTheBoldInvokeToLandAPowerAndToWardItOff(t *testing.T) {
	for rolls, want := range map[string][]string{
		"-1 2": {"Asha", "Raiders"}, "0 1": {"Raiders", "Asha"}, "1 0": nil, // Lore +2 against Morale 0
	} {
		b := sitWithSpell(t, rules.TacticsBold, rules.Power{Skill: "Lore", Delivery: rules.Mental})
		b.order("Asha", spellOn("Raiders")).resolve("0 " + rolls)
		same(t, each(b, func(i rules.Invoked) string { return i.Who }), want)
	}
}

func TestAPowerWithNoTestHasAMarginOfZero(t *testing.T) {
	var margins []int
	b := sitWithSpell(t, rules.TacticsPlain, rules.Power{Effect: func(u *rules.Use) error {
		margins = append(margins, u.Margin)
		return nil
	}})
	b.order("Asha", spellOn("Asha")).resolve("0")
	same(t, margins, []int{0})
}

func TestOneWhoIsDownCanBeHelpedButNotAttacked(t *testing.T) {
	fallen := changed(borin(), func(c *fate.Character) {
		c.Side, c.Wounds = "red", track.Record{Marked: map[string]int{fate.Injured: 1, fate.TakenOut: 1}}
	})
	b := sitWithSpell(t, rules.TacticsPlain, rules.Power{Delivery: rules.Ally}, fallen)
	b.order("Asha", spellOn("Borin")).order("Asha", mass.FirstAid.On("Borin"))
	wantIllegal(t, b.Declare("Raiders", mass.Attack.On("Borin")), "Borin is out of the fight")
}

func TestOnlyAPowerHasAFurtherTarget(t *testing.T) {
	err := face(t).Declare("Pikes", mass.Action{Verb: mass.Attack, Target: "Raiders", Also: []string{"Pikes"}})
	wantIllegal(t, err, "no further target")
}

func TestAUnitThatATacticHoldsIsReportedUnlessNoFoeIsLeft(t *testing.T) {
	wait := mass.Tactic{Name: "Wait", Choose: func(*rules.Combatant, mass.Action) (mass.Action, error) {
		return mass.Action{Verb: mass.Hold}, nil
	}}
	b := sit(t, mass.Options{House: mass.House{Tactics: []mass.Tactic{wait}}}, units(pikes(), raiders()))
	b.step("0 0")
	same(t, b.actions(), []string{"Pikes: hold", "Raiders: hold"})
	for _, b := range []*table{b, face(t)} {
		b.order("Raiders", mass.Action{Verb: mass.Surrender}).step("")
		same(t, b.actions(), nil)
	}
}
