package mass_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestStressRollsUpAndThenBecomesOneConsequence(t *testing.T) {
	b := face(t)
	for _, amount := range []int{6, 6, 0, 2} {
		must(t, b.unit("Pikes").Harm(amount, ""))
	}
	b.wantStress("Pikes", 2, 6, 7)
	same(t, b.unit("Pikes").Consequences().Total(), 0)
	must(t, b.unit("Pikes").Harm(6, ""))
	must(t, b.unit("Pikes").Harm(70, ""))
	b.wantStress("Pikes", 2, 6, 7)
	same(t, b.unit("Pikes").Consequences().Total(), 2)
}

func TestTheTacticsLowerTheHighestRatingThatCanFall(t *testing.T) {
	b := face(t)
	for b.unit("Pikes").Standing() {
		must(t, b.unit("Pikes").TakeConsequence())
	}
	f, c, m := mass.Force, mass.Combat, mass.Morale
	same(t, each(b, func(e mass.ConsequenceTaken) mass.Trait { return e.Trait }), []mass.Trait{f, f, f, c, m, c, m, c, m, c, m, c, m})
	same(t, b.unit("Pikes").Status(), rules.Broken)
}

func TestTheOwnerChoosesAndTheRoundWaits(t *testing.T) {
	b := face(t)
	must(t, b.unit("Pikes").SetFatePoints(0))
	must(t, b.unit("Raiders").SetFatePoints(0))
	must(t, b.SetRoller(dice.Real("-4", "0")))
	b.SetDecider(rules.Answers())
	pending, ok := errors.AsType[*rules.Pending](b.Resolve())
	if !ok {
		t.Fatal("the round did not wait")
	}
	q := pending.Question
	same(t, []string{q.Topic, q.Who, q.Default}, []string{"consequence", "Pikes", "force"})
	same(t, q.Choices, []rules.Choice{
		{ID: "force", Text: "Force, from 3 to 2"}, {ID: "combat", Text: "Combat, from Fair to Average"},
		{ID: "morale", Text: "Morale, from Fair to Average"},
	})
	b.SetDecider(rules.Answers("morale"))
	must(t, b.Resolve())
	same(t, b.unit("Pikes").Consequences(), mass.Consequences{Morale: 1})
}

func TestForceStopsAtZeroAndCombatAtAbysmal(t *testing.T) {
	b := sit(t, mass.Options{}, units(mass.Unit{Name: "Mob", Figures: 9, Combat: fate.Abysmal}))
	b.SetDecider(rules.Answers()) // it would wait, were there a choice
	mob := b.unit("Mob")
	wantIllegal(t, mob.Lower(mass.Force), "it stops at 0")
	wantIllegal(t, mob.Lower(mass.Combat), "it stops at Abysmal")
	must(t, mob.TakeConsequence())
	same(t, mob.Morale(), fate.Mediocre)
}

func TestAUnitThatBreaksLeavesBeforeItsAction(t *testing.T) {
	shaky := changed(raiders(), func(u *mass.Unit) { u.Morale, u.Stress = fate.Terrible, new(0) })
	b := sit(t, house(rules.Rule{Name: "Panic", Decide: func(q *rules.Question) (string, error) {
		if q.Topic == mass.TopicConsequence {
			return "morale", nil
		}
		return q.Default, nil
	}}), units(pikes(), shaky))
	b.step("0 3  1 0")
	same(t, b.actions(), []string{"Pikes: attack Raiders"})
	outcome, _ := b.Outcome()
	same(t, outcome, rules.Outcome{Winner: "red", Rounds: 1})
}

func TestBreakAfterCountsConsequencesFromEarlierBattles(t *testing.T) {
	worn := changed(pikes(), func(u *mass.Unit) { u.Consequences.Force = 1 })
	c := sit(t, mass.Options{BreakAfter: 3}, units(worn)).unit("Pikes")
	for _, want := range []rules.Status{rules.Standing, rules.Broken} {
		must(t, c.TakeConsequence())
		same(t, c.Status(), want)
	}
	wantIllegal(t, c.TakeConsequence(), "out of the fight (broken)")
}

func TestABrokenUnitFightsAgainOnlyInALaterBattleOnceTheGMRelents(t *testing.T) {
	falls := 0
	options := house(rules.Rule{Name: "Count", Fall: func(*rules.Combatant) error { falls++; return nil }})
	routed := changed(raiders(), func(u *mass.Unit) { u.Consequences.Morale = 4 })
	c := sit(t, options, units(routed)).unit("Raiders")
	wantIllegal(t, c.RemoveConsequence(mass.Force), "no consequence has lowered it")
	must(t, c.RemoveConsequence(mass.Morale))
	same(t, c.Status(), rules.Broken)
	next := sit(t, options, units(c.Unit())).unit("Raiders")
	same(t, []any{next.Status(), next.Morale(), falls}, []any{rules.Standing, fate.Terrible, 0})
	must(t, next.Lower(mass.Morale))
	same(t, falls, 1)
}
