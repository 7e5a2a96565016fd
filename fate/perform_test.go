package fate_test

import (
	"slices"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestAChainNeedsAMarginOfTwoThenThreeThenFour(t *testing.T) {
	const lapse = "Ann, test Lore against Average: the action before it did not succeed by enough"
	for _, totals := range [][]int{{1}, {2, 2}, {2, 3, 3}, {2, 3, 4, 0}} {
		tb := seat(t, ann(), bob())
		tb.declare("Ann", testLore.Then(testLore).Then(testLore).Then(testLore))
		tb.resolve(totals...)
		tb.wantRolls(slices.Repeat([]string{"Ann: Lore +0"}, len(totals))...)
		tb.wantLapses(slices.Repeat([]string{lapse}, 4-len(totals))...)
	}
}

func TestAChainCountsItsMarginFromTheDifficulty(t *testing.T) {
	for total, moves := range map[int][]string{3: nil, 4: {"Ann 30 ft"}} {
		tb := seat(t, ann(), bob())
		tb.declare("Ann", fate.Action{Verb: fate.Test, Skill: "Lore", Difficulty: fate.Good}.Then(just(fate.Move)))
		tb.resolve(total)
		tb.wantMoves(moves...)
	}
}

func TestAChainedActionIsNotTheFirstForClipped(t *testing.T) {
	tb := seat(t, ann(clipped), bob())
	tb.declare("Ann", testLore.Then(testLore))
	tb.resolve(3, 0)
	tb.wantRolls("Ann: Lore +0, Clipped -1", "Ann: Lore +0")
}

func TestFirstAidAtAverageTreatsOneWoundBeforeItBleeds(t *testing.T) {
	for total, scratches := range map[int]int{-1: 2, 0: 1, 4: 1} {
		tb := seat(t, ann(), amy(wounded(slots{0, 0, 0, 2})), bob())
		tb.declare("Ann", fate.FirstAid.On("Amy"))
		tb.resolve(total)
		tb.wantRolls("Ann: First Aid +0")
		tb.wantSlots("Amy", slots{scratches, 0, 0, 2})
	}
}

func TestFirstAidWithNoTargetIsForOneselfAndLeavesThePenalty(t *testing.T) {
	tb := seat(t, ann(bleeding), bob())
	tb.declare("Ann", just(fate.FirstAid))
	tb.resolve(1)
	wantSame(t, tb.who("Ann").Bleeding(), 0)
	wantSame(t, tb.who("Ann").Penalty(), -1)
}

func TestFirstAidLapsesIfTheBleedingHasStopped(t *testing.T) {
	tb := seat(t, ann(), amy(bleeding), bob())
	tb.declare("Ann", fate.FirstAid.On("Amy"))
	noError(t, tb.who("Amy").Treat())
	tb.resolve()
	tb.wantLapses("Ann, give first aid to Amy: Amy is not bleeding")
}

func TestATestThatPlacesAnAspectIsAManeuver(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.declare("Ann", fate.Action{Verb: fate.Test, Skill: "Lore", Aspect: "Smoke"})
	tb.declare("Bob", testLore)
	tb.resolve(0, 0)
	wantSame(t, told(tb.events, func(e rules.Rolled) string { return e.Kind.String() }), []string{"maneuver", "test"})
	wantSame(t, tb.Aspects(), []rules.Aspect{{Name: "Smoke", Placed: true, By: "red", Free: true}})
}

func TestAnAspectServesFreeInTheRoundOfItsManeuverIfThatSucceeds(t *testing.T) {
	for total, want := range map[int]string{-1: "Ann misses Bob, 0 to 1 (dodge)", 0: "Ann hits Bob, 2 to 1 (dodge)"} {
		tb := seatWith(t, fate.Options{Tactics: rules.TacticsBold}, ann(), amy(), bob())
		tb.attack("Ann", "Bob")
		tb.declare("Amy", fate.Action{Verb: fate.Test, Skill: "Lore", Aspect: "Distracted", Target: "Bob"})
		tb.resolve(total, 0, 1)
		tb.wantAttacks(want)
	}
}

func TestAManeuverOnOneWhoHasLeftLapsesWithItsChain(t *testing.T) {
	tb := seat(t, ann(), bob(), ben())
	tb.declare("Ann", fate.Action{Verb: fate.Test, Skill: "Lore", Aspect: "Cowed", Target: "Bob"}.Then(just(fate.Move)))
	noError(t, tb.who("Bob").Leave(rules.Escaped))
	tb.resolve()
	tb.wantLapses("Ann, test Lore against Average to place Cowed on Bob: Bob is out of the fight",
		"Ann, move: the action before it did not succeed by enough")
}
