package chain_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/chain"
)

func near[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-11)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// walk is a chain on whole numbers, in which each step takes 1.
func walk(start int, step func(at, time int, r *dice.Roller, meet chain.Meet) (to int, ended, timed bool)) chain.Chain {
	return chain.Chain{Start: strconv.Itoa(start), NewStep: func(meet chain.Meet, _ chain.Lump) chain.Step {
		return func(state string, time int, r *dice.Roller) (chain.Move, error) {
			to, ended, timed := step(must(strconv.Atoi(state)), time, r, meet)
			return chain.Move{To: []byte(strconv.Itoa(to)), Ended: ended, Elapsed: 1, Timed: timed}, nil
		}
	}}
}

func TestTheGamblersRuinIsSolvedAlikeByAnyNumberOfWorkers(t *testing.T) {
	ruin := walk(6, func(at, _ int, r *dice.Roller, _ chain.Meet) (int, bool, bool) {
		at += 2*r.Die(2) - 3
		return at, at == 0 || at == 20, false
	})
	alone := must(chain.Solve(t.Context(), ruin, chain.Limits{Workers: 1}))
	near(t, alone, &chain.Solution{Endings: map[string]float64{"0": 0.7, "20": 0.3}, MeanTime: 6 * 14, States: 19})
	if alone.Unresolved == 0 {
		t.Error("a walk that may never end has nothing unresolved")
	}
	if diff := cmp.Diff(alone, must(chain.Solve(t.Context(), ruin, chain.Limits{Workers: 5}))); diff != "" {
		t.Error(diff)
	}
}

func TestAStepThatReadsTheTimeIsRunAgain(t *testing.T) {
	got := must(chain.Solve(t.Context(), walk(0, func(_, time int, r *dice.Roller, _ chain.Meet) (int, bool, bool) {
		return 0, r.Die(3-time) == 1, true
	}), chain.Limits{}))
	near(t, got.MeanTime, 2)
}

func TestWaysThatMeetGoOnAsOne(t *testing.T) {
	got := must(chain.Solve(t.Context(), walk(0, func(sum, _ int, r *dice.Roller, meet chain.Meet) (int, bool, bool) {
		for i := range 40 { // 2⁴⁰ ways, if none met
			if sum += r.Die(2) - 1; !meet(func() []byte { return []byte{byte(i), byte(sum)} }) {
				break
			}
		}
		return sum, true, false
	}), chain.Limits{}))
	near(t, got.Endings["20"], 137846528820.0/(1<<40))
}

func TestSolveStopsAtItsLimits(t *testing.T) {
	endless := walk(0, func(at, _ int, r *dice.Roller, _ chain.Meet) (int, bool, bool) { return 6*at + r.Die(6), false, false })
	stuck := walk(0, func(int, int, *dice.Roller, chain.Meet) (int, bool, bool) { return 0, false, false })
	for want, c := range map[string]struct {
		chain  chain.Chain
		limits chain.Limits
	}{
		"1 MiB":        {endless, chain.Limits{MaxMemory: 1 << 20}},
		"5000 steps":   {endless, chain.Limits{MaxWork: 5000}},
		"7000 steps":   {stuck, chain.Limits{MaxWork: 7000}},
		"4000000 ways": {walk(0, func(_, _ int, r *dice.Roller, _ chain.Meet) (int, bool, bool) { return r.Die(1e9) % 2, true, false }), chain.Limits{}},
	} {
		_, err := chain.Solve(t.Context(), c.chain, c.limits)
		if !errors.Is(err, chain.ErrTooMany) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "sim") {
			t.Errorf("%s: got %v", want, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := chain.Solve(ctx, endless, chain.Limits{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWaysOfOneClassGoOnAsOne(t *testing.T) {
	runs := 0
	got := must(chain.Solve(t.Context(), chain.Chain{NewStep: func(_ chain.Meet, lump chain.Lump) chain.Step {
		return func(string, int, *dice.Roller) (chain.Move, error) {
			runs++
			way, _ := lump(10, func(way int) (int, float64) { return way % 3, 0.1 })
			return chain.Move{To: []byte(strconv.Itoa(way % 3)), Ended: true}, nil
		}
	}}, chain.Limits{}))
	near(t, got.Endings, map[string]float64{"0": 0.4, "1": 0.3, "2": 0.3})
	near(t, runs, 3)
}

func TestAChainThatIsTooLargeIsRefusedEarly(t *testing.T) {
	// Each step adds 0 to 3 to one of 5 counts, which wrap round at 16: a million
	// states of 200 ways, which come to light slowly.
	const maxWork = 20_000_000
	runs := 0
	_, err := chain.Solve(t.Context(), walk(0, func(at, _ int, r *dice.Roller, _ chain.Meet) (int, bool, bool) {
		runs++
		shift := 4 * (r.Die(5) - 1)
		count := (at>>shift + r.Die(40)%4) & 15
		return at&^(15<<shift) | count<<shift, false, false
	}), chain.Limits{MaxWork: maxWork, Workers: 1})
	if !errors.Is(err, chain.ErrTooMany) || runs > maxWork/40 {
		t.Errorf("got %v after %d steps", err, runs)
	}
}

func TestTheLargerAStateTheFewerStepsAreSpentOnRefusingIt(t *testing.T) {
	crowd := strings.Repeat(".", 16_000) // a step counts as a thousand
	for name, c := range map[string]struct{ dice, sides, most int }{
		"everyone rolls in one step": {4000, 3, 100},
		"one rolls in each step":     {1, 20, 1000},
	} {
		runs := 0
		_, err := chain.Solve(t.Context(), chain.Chain{Start: crowd, NewStep: func(chain.Meet, chain.Lump) chain.Step {
			return func(state string, _ int, r *dice.Roller) (chain.Move, error) {
				runs++
				to := []byte(state)
				for range c.dice {
					to = append(to, byte(r.Die(c.sides)&0xff))
				}
				return chain.Move{To: to, Elapsed: 1}, nil
			}
		}}, chain.Limits{Workers: 1})
		if !errors.Is(err, chain.ErrTooMany) || runs > c.most {
			t.Errorf("%s: got %v after %d steps", name, err, runs)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
