package sim_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
)

func fudge(r *dice.Roller) (int, error) { return r.Fudge().Total(), nil }

func TestATrialsDiceDependOnlyOnTheSeedAndItsNumber(t *testing.T) {
	for _, trials := range []int{3, 1_000_000} {
		want := map[int]int{}
		for n := 1; n <= trials; n++ {
			want[dice.Seeded(sim.TrialSeed(5, n)).Fudge().Total()]++
		}
		for _, workers := range []int{1, 2, 7} {
			got, err := sim.Count(t.Context(), sim.Options{Trials: trials, Seed: 5, Workers: workers}, fudge)
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%d trials on %d workers: %v %s", trials, workers, err, diff)
			}
		}
	}
}

func TestNeighboringRunsShareNoTrialAndSeedsFitAFloat(t *testing.T) {
	seen := map[dice.Seed]bool{}
	for _, run := range []dice.Seed{0, 1, 2, math.MaxUint64} {
		for n := 1; n <= 1000; n++ {
			seed := sim.TrialSeed(run, n)
			if seen[seed] || seed >= 1<<53 {
				t.Fatalf("run %d, trial %d has the seed %d", run, n, seed)
			}
			seen[seed] = true
		}
	}
}

type failing struct{}

// Play fails from trial 700 on, and is slowest over the lowest.
func (failing) Play(_ context.Context, t sim.Trial) error {
	if t.Number == 700 {
		for range 10_000 {
			runtime.Gosched()
		}
		panic("unlucky")
	}
	if t.Number > 700 {
		return errors.New("later")
	}
	return nil
}

func TestTheLowestFailureIsReportedThoughItComesLast(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		_, err := sim.Run(t.Context(), sim.Options{Workers: workers}, func() failing { return failing{} })
		if want := "trial 700 (seed " + sim.TrialSeed(0, 700).String() + "): panic: unlucky"; err == nil || err.Error() != want {
			t.Errorf("%d workers: got %v, want %s", workers, err, want)
		}
	}
}

func TestStoppingKeepsWhatProgressHasReported(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	reported := 0
	counts, err := sim.Count(ctx, sim.Options{Trials: sim.MaxTrials, Progress: func(done, total int) {
		if done <= reported || total != sim.MaxTrials {
			t.Errorf("progress went from %d to %d of %d", reported, done, total)
		}
		if reported = done; done > 1000 {
			stop()
		}
	}}, func(*dice.Roller) (bool, error) { return true, nil })
	if !errors.Is(err, context.Canceled) || counts[true] != reported {
		t.Errorf("got %v and %v after progress to %d", counts, err, reported)
	}
}

func TestMemoryDoesNotGrowWithTheTrials(t *testing.T) {
	allocations := testing.AllocsPerRun(1, func() {
		if _, err := sim.Count(t.Context(), sim.Options{Trials: 200_000, Workers: 2}, fudge); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 50 {
		t.Errorf("200,000 trials made %v allocations", allocations)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, o := range map[string]sim.Options{
		"trials, not -1": {Trials: -1}, "not 1000000001": {Trials: sim.MaxTrials + 1}, "worker, not -2": {Workers: -2},
	} {
		if _, err := sim.Count(t.Context(), o, fudge); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
}

func TestIntervalsMatchWorkedFigures(t *testing.T) {
	var m sim.Moments // 2, 4, 4, 4, 5, 5, 7, 9: mean 5, variance 32/7
	for value, times := range map[int]int{2: 1, 4: 3, 5: 2, 7: 1, 9: 1} {
		m.Add(value, times)
	}
	for _, c := range []struct {
		got       sim.Interval
		low, high float64
	}{
		{sim.Wilson(81, 263), 0.2553, 0.3662}, // Newcombe (1998)
		{sim.Wilson(0, 20), 0, 0.1611},
		{sim.Wilson(20, 20), 0.8389, 1},
		{sim.Paired(19, 9, 98), -0.0055, 0.2055}, // 0.1 ± 1.96 √(0.29/100)
		{m.Interval(), 3.5184, 6.4816},
	} {
		if math.Abs(c.got.Low-c.low) > 1e-4 || math.Abs(c.got.High-c.high) > 1e-4 {
			t.Errorf("got %v, want %v to %v", c.got, c.low, c.high)
		}
	}
}

func TestAMeanHasNoIntervalUntilItHasTwoValues(t *testing.T) {
	var m sim.Moments
	for count, want := range []string{`{"low":null,"high":null}`, `{"low":null,"high":null}`, `{"low":4,"high":4}`} {
		if got, err := m.Interval().MarshalJSON(); err != nil || string(got) != want {
			t.Errorf("%d values: got %s and %v, want %s", count, got, err, want)
		}
		m.Add(4, 1)
	}
}

func TestFarMoreWorkersThanCoresDoNotStart(t *testing.T) {
	workers, err := sim.Run(t.Context(), sim.Options{Trials: 600, Workers: math.MaxInt}, func() failing { return failing{} })
	if want := min(600, max(runtime.GOMAXPROCS(0), 8)); err != nil || len(workers) != want {
		t.Errorf("got %d workers and %v, want %d", len(workers), err, want)
	}
}
