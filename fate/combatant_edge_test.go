package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
)

func TestHarmThatIsNoHitScratchesFromZeroUp(t *testing.T) {
	for amount, want := range map[int]slots{-1: {}, 0: {1}, 1: {0, 1}} {
		tb := seat(t, ann(), bob())
		noError(t, tb.who("Ann").Harm(amount, "a fall"))
		tb.wantSlots("Ann", want)
	}
}

func TestACharacterLeavesAFightOnTheSideThatItIsOn(t *testing.T) {
	for _, c := range []struct{ came, is, leaves string }{
		{"", "Ann", ""}, {"", "blue", "blue"}, {"red", "Ann", "Ann"}, {"red", "red", "red"},
	} {
		ann := seat(t, person("Ann", c.came), bob()).who("Ann")
		noError(t, ann.SetSide(c.is))
		wantSame(t, ann.Character().Side, c.leaves)
	}
}

func TestNoLengthOfRestHealsMoreThanItsPeriods(t *testing.T) {
	for _, c := range []struct{ rest, periods int }{{fate.BriefRest, 0}, {fate.NightsSleep, 1}, {fate.IdleDay, 2}, {fate.DayInBed, 3}} {
		patient := ann(fallen)
		noError(t, patient.Rest(c.rest))
		wantSame(t, patient.Wounds.Progress, c.periods)
	}
}
