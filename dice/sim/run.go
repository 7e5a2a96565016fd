package sim

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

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
// are already in some worker's hands, and still get played.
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
