package study

import (
	"context"
	"fmt"
	"sync"

	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Version is one of the fights that [Trials] plays on the same seeds.
type Version struct {
	Start
	// Warn, if set, is told of the first trial that reaches the round limit.
	Warn func(message string)
	// Wrap, if set, says in the error of a trial that it is this version's.
	Wrap func(error) error
}

// Results are how the trials of some versions of a fight came out.
type Results struct {
	Tallies     []*Tally      // of each version
	Differences []*Difference // of each later version from the first
}

// Trials plays one or more versions of a fight, each with the same dice. A trial
// counts once all have finished it. Progress and each Warn are called one at a
// time. Errors are as for [sim.Run], so if ctx ends there are results too.
func Trials(ctx context.Context, o sim.Options, versions ...Version) (*Results, error) {
	var calls sync.Mutex
	if progress := o.Progress; progress != nil {
		o.Progress = func(done, total int) {
			calls.Lock()
			defer calls.Unlock()
			progress(done, total)
		}
	}
	warnings := make([]func(rules.Engine), len(versions))
	for i, v := range versions {
		if err := combat.Internals(v.Fight).Idle(); err != nil {
			return nil, err
		}
		var once sync.Once
		warnings[i] = func(e rules.Engine) {
			once.Do(func() {
				calls.Lock()
				defer calls.Unlock()
				if v.Warn != nil {
					v.Warn(stalemateWarning(e))
				}
			})
		}
	}
	workers, err := sim.Run(ctx, o, func() *worker { return newWorker(versions, warnings) })
	if workers == nil {
		return nil, err
	}
	sum := &workers[0].Results
	for _, w := range workers[1:] {
		for i, t := range sum.Tallies {
			t.merge(w.Tallies[i])
		}
		for i, d := range sum.Differences {
			d.merge(w.Differences[i])
		}
	}
	for _, t := range sum.Tallies {
		if err := t.joined.check(); err != nil {
			return nil, err
		}
	}
	sum.listNewcomers()
	return sum, err
}

func stalemateWarning(e rules.Engine) string {
	outcome, _ := e.Outcome()
	message := fmt.Sprintf("a trial has no winner by round %d, the last that max_rounds allows, and counts as a draw", outcome.Rounds)
	var cause string
	if err := e.Inspect(func() { cause = combat.Internals(e.Fight).Stalemate() }); err == nil && cause != "" {
		message += ": " + cause
	}
	return message
}

// A worker plays every version over and over, on copies of its own.
type worker struct {
	Results
	versions []Version
	warnings []func(rules.Engine) // of each version's first stalemate
}

func newWorker(versions []Version, warnings []func(rules.Engine)) *worker {
	w := &worker{versions: versions, warnings: warnings}
	for _, v := range versions {
		fight := v.Fight.Clone()
		combat.Internals(fight).Disposable()
		w.Tallies = append(w.Tallies, newTally(fight))
	}
	for _, other := range w.Tallies[1:] {
		w.Differences = append(w.Differences, newDifference(w.Tallies[0], other))
	}
	return w
}

// Play implements [sim.Worker].
func (w *worker) Play(ctx context.Context, trial sim.Trial) error {
	for i, v := range w.versions {
		fight := rules.EngineOf(w.Tallies[i].fight)
		w.Tallies[i].counted.Reset()
		if err := v.playOut(ctx, fight.Fight, trial.Seed); err != nil {
			if v.Wrap != nil {
				err = v.Wrap(err)
			}
			return err
		}
		if outcome, _ := fight.Outcome(); outcome.Reason == rules.RoundLimit {
			w.warnings[i](fight)
		}
	}
	for _, t := range w.Tallies {
		t.add(trial.Number)
		if err := t.joined.check(); err != nil {
			return err
		}
	}
	for _, d := range w.Differences {
		d.add()
	}
	return nil
}
