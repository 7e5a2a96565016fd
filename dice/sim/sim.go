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
	"sync"
	"sync/atomic"
	"time"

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

// A Worker plays trials and keeps its own tally of them. Only one goroutine
// calls it, with rising trial numbers. The interface will gain no method.
type Worker interface {
	// Play plays a trial with dice from its seed. If it returns an error, as a
	// long trial should once ctx is done, it leaves the tally as it was.
	Play(ctx context.Context, t Trial) error
}

// Run shares the trials among workers, each made on its own goroutine, and
// returns them so that their tallies can be added up.
//
// If ctx ends first, it returns the workers and ctx's error. If a trial fails
// or panics, it returns no workers and a [*TrialError].
func Run[W Worker](ctx context.Context, o Options, newWorker func() W) ([]W, error) {
	o, err := o.settled()
	if err != nil {
		return nil, err
	}
	r := &run{Options: o}
	r.last.Store(int64(o.Trials))
	workers := make([]W, o.Workers)
	var group sync.WaitGroup
	for i := range workers {
		group.Go(func() {
			workers[i] = newWorker()
			r.work(ctx, workers[i])
		})
	}
	group.Wait()
	switch {
	case r.failure != nil:
		return nil, r.failure
	case r.done < o.Trials:
		return workers, ctx.Err()
	}
	return workers, nil
}

// A run hands out trials in order, so that when one fails all the lower ones
// already belong to some worker, and still get played.
type run struct {
	Options
	claimed atomic.Int64 // the highest trial handed out
	last    atomic.Int64 // the highest trial worth playing

	mu      sync.Mutex
	done    int
	failure *TrialError
}

// batchTime is about how long a worker goes between claims: long enough that
// workers seldom meet, and short enough that they finish together. The clock
// decides only who plays a trial, never how it comes out.
const batchTime = 2 * time.Millisecond

func (r *run) work(ctx context.Context, w Worker) {
	for size := int64(1); ctx.Err() == nil; {
		to := r.claimed.Add(size)
		from := to - size + 1
		if from > r.last.Load() {
			return
		}
		start := time.Now()
		played, failure := r.play(ctx, w, from, to)
		if time.Since(start) < batchTime {
			size *= 2
		} else {
			size = (size + 1) / 2
		}
		if ctx.Err() != nil {
			failure = nil // it was cut short
		}
		r.record(played, failure)
		if failure != nil {
			return
		}
	}
}

// play plays a batch of trials, as far as the first that fails.
func (r *run) play(ctx context.Context, w Worker, from, to int64) (played int, failure *TrialError) {
	var t Trial
	defer func() { // the caller could not recover a panic on this goroutine
		if cause := recover(); cause != nil {
			failure = &TrialError{t, fmt.Errorf("panic: %v", cause)}
		}
	}()
	for n := from; n <= min(to, r.last.Load()) && ctx.Err() == nil; n++ {
		t = Trial{int(n), TrialSeed(r.Seed, int(n))}
		if err := w.Play(ctx, t); err != nil {
			return played, &TrialError{t, err}
		}
		played++
	}
	return played, nil
}

func (r *run) record(played int, failure *TrialError) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if failure != nil && (r.failure == nil || failure.Number < r.failure.Number) {
		r.failure = failure
		r.last.Store(int64(failure.Number))
	}
	r.done += played
	if r.Progress != nil && played > 0 {
		r.Progress(r.done, r.Trials)
	}
}
