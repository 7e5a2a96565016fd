// Package sim runs seeded trials of anything that rolls dice, on all cores.
//
// A trial's dice depend only on the run's seed and the trial's number, so a run
// that is tallied in whole numbers comes out the same for any number of
// workers, and any one trial can be played again from its [TrialSeed].
package sim

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/markov"
)

// The default and the limit of [Options.Trials].
const (
	DefaultTrials = 10_000
	MaxTrials     = 1_000_000_000
)

// Options shape a run. The zero value is [DefaultTrials] from seed 0, on all cores.
type Options struct {
	Trials int
	Seed   dice.Seed
	// Workers is the most trials to run at once; 0 is one for each core. Each
	// takes memory, so no more start than there are cores, or 8 if that is more.
	Workers int
	// Progress, if set, is told every few milliseconds how many trials are
	// done. Calls come from the workers, one at a time.
	Progress func(done, total int)
}

func (o Options) settled() (Options, error) {
	if o.Trials < 0 || o.Trials > MaxTrials {
		return o, fmt.Errorf("a run has 1 to %d trials, not %d", MaxTrials, o.Trials)
	}
	if o.Workers < 0 {
		return o, fmt.Errorf("a run needs at least 1 worker, not %d", o.Workers)
	}
	o.Trials = cmp.Or(o.Trials, DefaultTrials)
	o.Workers = min(markov.Workers(o.Workers), o.Trials)
	return o, nil
}

// A Trial is one try of whatever is being simulated.
type Trial struct {
	Number int       `json:"trial"` // from 1
	Seed   dice.Seed `json:"seed"`  // of the roller that gives its dice
}

// TrialSeed returns the seed of trial n in a run from the given seed. No two
// trials of a run share one. It is below 2⁵³, so JavaScript and Lua hold it exactly.
func TrialSeed(seed dice.Seed, n int) dice.Seed {
	const stream, exact = 0x66726179, 1 << 53
	return dice.Seed((rand.NewPCG(uint64(seed), stream).Uint64() + uint64(n)) % exact)
}

// A TrialError is the failure of the lowest-numbered trial that fails.
type TrialError struct {
	Trial
	Err error
}

func (e *TrialError) Error() string {
	return fmt.Sprintf("trial %d (seed %s): %v", e.Number, e.Seed, e.Err)
}

// Unwrap returns what the trial returned.
func (e *TrialError) Unwrap() error { return e.Err }

// Count plays the trials and returns how often each result came up. Several
// goroutines call play at once, each with its own roller. Errors are as for [Run].
func Count[Result comparable](ctx context.Context, o Options, play func(*dice.Roller) (Result, error)) (map[Result]int, error) {
	counters, err := Run(ctx, o, func() *counter[Result] { return &counter[Result]{play: play, counts: map[Result]int{}} })
	if counters == nil {
		return nil, err
	}
	counts := map[Result]int{}
	for _, c := range counters {
		for result, n := range c.counts {
			counts[result] += n
		}
	}
	return counts, err
}

type counter[R comparable] struct {
	play   func(*dice.Roller) (R, error)
	roller dice.Roller
	counts map[R]int
}

func (c *counter[R]) Play(_ context.Context, t Trial) error {
	c.roller.MoveTo(dice.Position{Seed: t.Seed})
	result, err := c.play(&c.roller)
	if err = cmp.Or(err, c.roller.Err()); err == nil {
		c.counts[result]++
	}
	return err
}
