package main

import (
	"go/build"
	"math"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheWinnerDealsItsDegreePlusOffenseLessDefense(t *testing.T) {
	clumsy := fighter{name: "Clumsy", weapon: "club", skill: terrible}
	for _, c := range []struct {
		foe         fighter
		rolls, want string
	}{
		{duelist, "2 0", "/Hurt"},       // 3 against 2: 1 + 3 - 0
		{duelist, "0 1", "Scratch/"},    // 1 against 3: 2 + 2 - 2
		{duelist, "1 0", "/"},           // a tie
		{clumsy, "-4 -1", "/"},          // -3 against -4 wins, but is less than Poor
		{clumsy, "-3 -1", "/Very hurt"}, // -2 against -4: 2 + 3 - 0
	} {
		f := must(newFight(dice.Real(strings.Fields(c.rolls)...), nil, knight, c.foe))
		must(0, f.Step())
		if got := f.All()[0].WorstWound() + "/" + f.All()[1].WorstWound(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.rolls, got, c.want)
		}
	}
}

// Any hit kills. Out of 81², two equal fighters tie in 1,107 ways. A modifier of +1
// turns those into wins, and the 1,016 losses by 1 into ties.
func TestItGetsHouseRulesExactOddsAndTrials(t *testing.T) {
	a, b := fighter{name: "A", weapon: "axe", skill: superb, offense: 9}, fighter{name: "B", weapon: "axe", skill: superb, offense: 9}
	edge := rules.Modifier("Edge", func(r *rules.Roll) int { return 1 - r.Actor.Index() })
	f := must(newFight(dice.Seeded(1), []rules.Rule{edge}, a, b))
	want := ((6561-1107)/2 + 1107) / float64(6561-1016)
	if got := must(encounter.FightOdds(t.Context(), f.Fight, encounter.OddsOptions{})).Win["A"]; math.Abs(got-want) > 1e-9 {
		t.Errorf("exactly %v, want %v", got, want)
	}
	if got := must(encounter.Simulate(t.Context(), f.Fight, encounter.SimOptions{Trials: 10_000})).Win["A"]; math.Abs(got-want) > 0.02 {
		t.Errorf("%v of the trials, want about %v", got, want)
	}
}

func TestItImportsNothingInternal(t *testing.T) {
	for _, path := range must(build.ImportDir(".", 0)).Imports {
		if strings.Contains(path, "/internal") {
			t.Error(path)
		}
	}
}

func TestAFallDoesNotChangeWhoFightsWhomInItsRound(t *testing.T) {
	a := fighter{name: "A", weapon: "axe", offense: 9}
	b1, b2 := fighter{name: "B1", side: "B", weapon: "club"}, fighter{name: "B2", side: "B", weapon: "club"}
	f := must(newFight(dice.Real("1", "0", "4", "0"), nil, a, b1, b2)) // A fells B1, and B2 beats A's defense by 4
	must(0, f.Step())
	if got := f.All()[0].WorstWound(); got != "Hurt" || f.All()[1].Standing() {
		t.Errorf("A is %q, want Hurt, and B1 is %v", got, f.All()[1].Status())
	}
}
