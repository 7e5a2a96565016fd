package mass_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestAUnitIsTakenUpToEachLimitAndNoFurther(t *testing.T) {
	for _, c := range []struct {
		change  func(*mass.Unit)
		refusal string
	}{
		{func(u *mass.Unit) { u.Size = 1 }, ""},
		{func(u *mass.Unit) { u.Size = -1 }, "its size must be 1 to"},
		{func(u *mass.Unit) { u.Figures, u.Size = rules.MaxNumber, 10 }, ""},
		{func(u *mass.Unit) { u.Figures, u.Size = 909_091, 11 }, ""},
		{func(u *mass.Unit) { u.Figures, u.Size = 909_092, 11 }, "its Force is 1000001"},
		{func(u *mass.Unit) { u.Figures, u.Consequences.Force = 9, 1 }, "0 to 0 consequences"},
		{func(u *mass.Unit) { u.Combat = fate.Abysmal - 1 }, ""},
	} {
		_, err := mass.NewFight(dice.Real(), mass.Options{}, units(changed(pikes(), c.change)))
		if c.refusal == "" {
			must(t, err)
		} else {
			wantError(t, err, c.refusal)
		}
	}
}

func TestAMoraleTableHoldsAThousandRowsOfAThousandConsequences(t *testing.T) {
	var rows mass.MoraleTable
	for i := range rules.MaxEntries {
		rows = append(rows, mass.MoraleRow{From: fate.Rating(-i), Consequences: rules.MaxEntries})
	}
	must(t, rows.Check())
	wantError(t, append(rows, mass.MoraleRow{From: -rules.MaxEntries}).Check(), "1 to 1000 rows")
	wantError(t, mass.MoraleTable{{Consequences: rules.MaxEntries + 1}}.Check(), "0 to 1000 consequences")
}

func TestARowAddedBelowTheMoraleTableBeginsJustUnderAbysmal(t *testing.T) {
	must(t, append(mass.StandardMorale(), mass.MoraleRow{From: fate.Abysmal - 1, Consequences: 3}).Check())
}

func TestConsequencesOnEveryRatingCountTowardBreaking(t *testing.T) {
	b := sit(t, mass.Options{BreakAfter: 3}, units(pikes(), raiders()))
	for _, trait := range []mass.Trait{mass.Morale, mass.Combat, mass.Force} {
		same(t, b.unit("Pikes").Status(), rules.Standing)
		must(t, b.unit("Pikes").Lower(trait))
	}
	same(t, b.unit("Pikes").Status(), rules.Broken)
}

func TestTheChoiceThatWouldBreakAUnitSaysSo(t *testing.T) {
	for morale, want := range map[fate.Rating][]string{fate.Terrible: {"morale"}, fate.Poor: nil} {
		unit := changed(pikes(), func(u *mass.Unit) { u.Morale, u.Combat, u.Figures = morale, fate.Terrible, 10 })
		b := sit(t, mass.Options{}, units(unit, raiders()))
		var breaking []string
		b.SetDecider(func(q *rules.Question) (string, error) {
			for _, choice := range q.Choices {
				if strings.Contains(choice.Text, "breaks") {
					breaking = append(breaking, choice.ID)
				}
			}
			return q.Default, nil
		})
		must(t, b.unit("Pikes").TakeConsequence())
		same(t, breaking, want)
	}
}

func TestARestClearsStressAndKeepsConsequences(t *testing.T) {
	b := face(t)
	must(t, b.unit("Pikes").Harm(3, ""))
	must(t, b.unit("Pikes").Lower(mass.Force))
	must(t, b.Rest(fate.NightsSleep))
	b.wantStress("Pikes")
	same(t, b.unit("Pikes").Consequences(), mass.Consequences{Force: 1})
	same(t, eventsOf[mass.StressCleared](b), []mass.StressCleared{{Who: "Pikes"}})
}

func TestAUnitLeavesABattleOnTheSideThatItIsOn(t *testing.T) {
	for _, c := range []struct{ came, is, leaves string }{
		{"", "Pikes", ""}, {"", "blue", "blue"}, {"red", "Pikes", "Pikes"}, {"red", "red", "red"},
	} {
		unit := sit(t, mass.Options{}, units(changed(pikes(), func(u *mass.Unit) { u.Side = c.came }))).unit("Pikes")
		must(t, unit.SetSide(c.is))
		same(t, unit.Unit().Side, c.leaves)
	}
}

func TestAUnitHasSevenSlotsOfStressUnlessItIsGivenUpToSixtyFour(t *testing.T) {
	same(t, face(t).unit("Pikes").Stress().Len(), 7)
	b := sit(t, mass.Options{}, units(changed(pikes(), func(u *mass.Unit) { u.Stress = new(64) })))
	same(t, b.unit("Pikes").Stress().Len(), 64)
	_, err := b.Join(changed(raiders(), func(u *mass.Unit) { u.Stress = new(65) }))
	wantError(t, err, "0 to 64 slots")
}

func TestNoConsequenceLiesOnATraitThatDoesNotExist(t *testing.T) {
	same(t, mass.Consequences{Force: 1, Combat: 1, Morale: 1}.On(mass.Morale+1), 0)
}

func TestLostForceIsStillLostAfterARound(t *testing.T) {
	b := face(t)
	must(t, b.unit("Pikes").Lower(mass.Force))
	b.resolve("0 0")
	same(t, b.unit("Pikes").Force(), 2)
}
