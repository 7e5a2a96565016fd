package fate_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestTheAuthorsRecoveryExampleComesOutStepForStep(t *testing.T) {
	c := ann(wounded(slots{3, 1, 2, 1}))
	for _, step := range []struct {
		periods int
		want    slots
	}{
		{0, slots{0, 1, 2, 1}}, {1, slots{0, 0, 2, 1}}, {2, slots{0, 1, 1, 1}}, {9, slots{0, 0, 1, 0}}, {1, slots{0, 1, 0, 0}},
	} {
		noError(t, c.Rest(step.periods))
		wantSame(t, slotsOf(c.Wounds), step.want)
	}
}

func TestANightIsOnePeriodAnIdleDayTwoAndADayInBedThree(t *testing.T) {
	for periods, left := range map[int]int{fate.BriefRest: 3, fate.NightsSleep: 2, fate.IdleDay: 1, fate.DayInBed: 0} {
		c := ann(wounded(slots{4, 3}))
		noError(t, c.Rest(periods))
		wantSame(t, slotsOf(c.Wounds), slots{0, left})
	}
}

func TestRestPresumesBandagingAndEndsTheScene(t *testing.T) {
	c := ann(wounded(slots{0, 0, 2, 1}))
	noError(t, c.Rest(fate.BriefRest))
	rested := seat(t, c).who("Ann")
	wantSame(t, rested.Bleeding(), 0)
	wantSame(t, rested.Penalty(), -1)
}

func TestTakenOutHealsLastAndUntilThenTheCharacterCannotFight(t *testing.T) {
	c := ann(wounded(slots{0, 1, 0, 0, 1}))
	noError(t, c.Rest(7))
	wantError(t, seat(t, c, bob()).Declare("Ann", fate.Attack.On("Bob")), "out of the fight")
	noError(t, c.Rest(1))
	wantSame(t, slotsOf(c.Wounds), slots{0, 0, 0, 1})
	seat(t, c, bob()).attack("Ann", "Bob")
}

func TestEveryoneRestsOnceTheFightIsOverAndNotBefore(t *testing.T) {
	tb := seat(t, ann(wounded(slots{2})), bob())
	tb.resolve()
	wantSame(t, errors.Is(tb.Rest(1), fate.ErrFighting), true)
	tb.cut(4)
	noError(t, tb.Rest(7))
	tb.wantSlots("Ann", slots{})
	tb.wantSlots("Bob", slots{0, 0, 0, 1})
	tb.wantOutcome("red", rules.LastSideStanding, 2)
}

func TestARestThatIsNegativeOrHugeIsRefused(t *testing.T) {
	for _, periods := range []int{-1, huge} {
		c := ann(wounded(slots{2}))
		tb := seat(t, c)
		wantError(t, c.Rest(periods), "Ann cannot rest", strconv.Itoa(periods))
		wantError(t, tb.Rest(periods), strconv.Itoa(periods))
		wantSame(t, slotsOf(c.Wounds), slots{2})
		tb.wantSlots("Ann", slots{2})
	}
}

func TestACharactersRestEndsBleedingAndAllButLastingEffects(t *testing.T) {
	cursed := rules.Effect{Name: "cursed", Amount: -1, Until: rules.UntilRemoved}
	given := []rules.Effect{
		{Name: "Bleeding", Until: rules.UntilRemoved}, {Name: "dazed", Amount: -2}, {Name: "slow", Amount: -1, Rounds: 2},
		{Name: "aimed", Amount: 1, Until: rules.NextRoll}, cursed,
	}
	c := fate.Character{Name: "Ann", Effects: given}
	wantError(t, c.Rest(-1), "cannot rest")
	wantSame(t, len(c.Effects), 5)
	noError(t, c.Rest(fate.BriefRest))
	wantSame(t, c.Effects, []rules.Effect{cursed})
	wantSame(t, given[0].Name, "Bleeding")
}

func TestSituationsOutlastARestAndAreNamedAsTheFightGoesOn(t *testing.T) {
	tb := seat(t, fate.Character{Name: "Ann", Situations: []string{"surrounded", "pit"}}, fate.Character{Name: "Bob"})
	tb.declare("Bob", fate.Action{Verb: fate.Surrender})
	tb.resolve()
	noError(t, tb.EndScene())
	noError(t, tb.Rest(fate.NightsSleep))
	_, err := tb.Join(fate.Character{Name: "Cy"})
	noError(t, err)
	notes := told(tb.events, func(n rules.Note) string { return n.Text })
	wantSame(t, notes, slices.Repeat([]string{"Ann's situation still holds: surrounded, pit"}, 3))
}
