package markov_test

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/markov"
	"github.com/frayrpg/fray/internal/private"
)

func near[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-11)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// A chain stands in for the states of a fight that has no last round.
type chain struct {
	Start   string
	NewStep func(private.MergeFunc, private.PickFunc) step
}

type step func(state string, round int, roller *dice.Roller) (move, error)

type move struct {
	To           []byte // a state, or if the chain has Ended, an ending
	Elapsed      int
	Ended, Timed bool
}

func (chain) Rounds() (now, last int) { return 0, math.MaxInt }
func (chain) Memory() int64           { return 0 }

func (c chain) NewCursor(guide private.Guide) private.Cursor {
	return &cursor{step: c.NewStep(guide.Merge, guide.Pick), state: c.Start}
}

type cursor struct {
	step  step
	state string
	round int
}

func (c *cursor) Key() []byte                { return []byte(c.state) }
func (c *cursor) Load(key string, round int) { c.state, c.round = key, round }

func (c *cursor) Step(roller *dice.Roller) (private.Result, error) {
	m, err := c.step(c.state, c.round, roller)
	c.state = string(m.To)
	return private.Result{Round: c.round + m.Elapsed, RoundRead: m.Timed, Over: m.Ended, Winner: c.state}, err
}

func solve(ctx context.Context, c chain, limits markov.Limits) (*markov.Solution, error) {
	solutions, err := markov.Solve(ctx, c, []string{c.Start}, limits)
	if err != nil {
		return nil, err
	}
	return solutions[0], nil
}

// walk is a chain on whole numbers, in which each step takes 1.
func walk(start int, next func(at, time int, r *dice.Roller, merge private.MergeFunc) (to int, ended, timed bool)) chain {
	return chain{Start: strconv.Itoa(start), NewStep: func(merge private.MergeFunc, _ private.PickFunc) step {
		return func(state string, time int, r *dice.Roller) (move, error) {
			to, ended, timed := next(must(strconv.Atoi(state)), time, r, merge)
			return move{To: []byte(strconv.Itoa(to)), Ended: ended, Elapsed: 1, Timed: timed}, nil
		}
	}}
}

func TestTheGamblersRuinIsSolvedAlikeByAnyNumberOfWorkers(t *testing.T) {
	ruin := walk(6, func(at, _ int, r *dice.Roller, _ private.MergeFunc) (int, bool, bool) {
		at += 2*r.Die(2) - 3
		return at, at == 0 || at == 20, false
	})
	alone := must(solve(t.Context(), ruin, markov.Limits{Workers: 1}))
	near(t, alone, &markov.Solution{Endings: map[string]float64{"0": 0.7, "20": 0.3}, MeanRounds: 6 * 14, States: 19})
	if alone.Unresolved == 0 {
		t.Error("a walk that may never end has nothing unresolved")
	}
	if diff := cmp.Diff(alone, must(solve(t.Context(), ruin, markov.Limits{Workers: 5}))); diff != "" {
		t.Error(diff)
	}
}

func TestAStepThatReadsTheTimeIsRunAgain(t *testing.T) {
	got := must(solve(t.Context(), walk(0, func(_, time int, r *dice.Roller, _ private.MergeFunc) (int, bool, bool) {
		return 0, r.Die(3-time) == 1, true
	}), markov.Limits{}))
	near(t, got.MeanRounds, 2)
}

func TestWaysThatMergeGoOnAsOne(t *testing.T) {
	got := must(solve(t.Context(), walk(0, func(sum, _ int, r *dice.Roller, merge private.MergeFunc) (int, bool, bool) {
		for i := range 40 { // 2⁴⁰ ways, if none merged
			if sum += r.Die(2) - 1; !merge(func() []byte { return []byte{byte(i), byte(sum)} }) {
				break
			}
		}
		return sum, true, false
	}), markov.Limits{}))
	near(t, got.Endings["20"], 137846528820.0/(1<<40))
}

func TestSolveStopsAtItsLimits(t *testing.T) {
	endless := walk(0, func(at, _ int, r *dice.Roller, _ private.MergeFunc) (int, bool, bool) {
		return 6*at + r.Die(6), false, false
	})
	stuck := walk(0, func(int, int, *dice.Roller, private.MergeFunc) (int, bool, bool) { return 0, false, false })
	for want, c := range map[string]struct {
		chain  chain
		limits markov.Limits
	}{
		"1 MiB":      {endless, markov.Limits{MaxMemory: 1 << 20}},
		"5000 steps": {endless, markov.Limits{MaxWork: 5000}},
		"7000 steps": {stuck, markov.Limits{MaxWork: 7000}},
		"4000000 ways": {walk(0, func(_, _ int, r *dice.Roller, _ private.MergeFunc) (int, bool, bool) {
			return r.Die(1e9) % 2, true, false
		}), markov.Limits{}},
	} {
		_, err := solve(t.Context(), c.chain, c.limits)
		if !errors.Is(err, markov.ErrTooMany) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "sim") {
			t.Errorf("%s: got %v", want, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solve(ctx, endless, markov.Limits{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWaysOfOneClassGoOnAsOne(t *testing.T) {
	runs := 0
	got := must(solve(t.Context(), chain{NewStep: func(_ private.MergeFunc, pick private.PickFunc) step {
		return func(string, int, *dice.Roller) (move, error) {
			runs++
			way, _ := pick(10, func() []private.Class {
				return private.ClassesOf(10, func(way int) (int, float64) { return way % 3, 0.1 })
			})
			return move{To: []byte(strconv.Itoa(way % 3)), Ended: true}, nil
		}
	}}, markov.Limits{}))
	near(t, got.Endings, map[string]float64{"0": 0.4, "1": 0.3, "2": 0.3})
	near(t, runs, 3)
}

func TestAChainThatIsTooLargeIsRefusedEarly(t *testing.T) {
	// Each step adds 0 to 3 to one of 5 counts, which wrap round at 16: a million
	// states of 200 ways, which come to light slowly.
	const maxWork = 20_000_000
	runs := 0
	_, err := solve(t.Context(), walk(0, func(at, _ int, r *dice.Roller, _ private.MergeFunc) (int, bool, bool) {
		runs++
		shift := 4 * (r.Die(5) - 1)
		count := (at>>shift + r.Die(40)%4) & 15
		return at&^(15<<shift) | count<<shift, false, false
	}), markov.Limits{MaxWork: maxWork, Workers: 1})
	if !errors.Is(err, markov.ErrTooMany) || runs > maxWork/40 {
		t.Errorf("got %v after %d steps", err, runs)
	}
}

func TestTheLargerAStateTheFewerStepsAreSpentOnRefusingIt(t *testing.T) {
	large := strings.Repeat(".", 16_000) // a step counts as a thousand
	for name, c := range map[string]struct{ dice, sides, most int }{
		"everyone rolls in one step": {4000, 3, 100},
		"one rolls in each step":     {1, 20, 1000},
	} {
		runs := 0
		_, err := solve(t.Context(), chain{Start: large, NewStep: func(private.MergeFunc, private.PickFunc) step {
			return func(state string, _ int, r *dice.Roller) (move, error) {
				runs++
				to := []byte(state)
				for range c.dice {
					to = append(to, byte(r.Die(c.sides)&0xff))
				}
				return move{To: to, Elapsed: 1}, nil
			}
		}}, markov.Limits{Workers: 1})
		if !errors.Is(err, markov.ErrTooMany) || runs > c.most {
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
