package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// workersFlag belongs to every command that uses all cores.
type workersFlag struct {
	Workers *int `placeholder:"W" help:"Use at most this many cores. The results are the same."`
}

func (f workersFlag) checkWorkers() error {
	if f.Workers != nil && *f.Workers < 1 {
		return usageError(fmt.Sprintf("--workers must be 1 or more, not %d", *f.Workers))
	}
	return nil
}

// mostCopies bounds the combatants that all workers hold together, to about 400 MiB.
const mostCopies = 200_000

// workersFor returns how many of the workers, or with 0 of the cores, can each
// have a copy of every fight.
func workersFor(wanted int, fights []*rules.Fight) int {
	cast := 0
	for _, fight := range fights {
		cast += len(fight.Combatants())
	}
	return max(1, min(cmp.Or(wanted, runtime.GOMAXPROCS(0)), mostCopies/max(cast, 1)))
}

// within checks a flag that counts from 1, if it was given.
func within(flag string, n *int, most int) error {
	if n != nil && (*n < 1 || *n > most) {
		return usageError(fmt.Sprintf("%s must be from 1 to %d, not %d", flag, most, *n))
	}
	return nil
}

func given(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}

// trialFlags belong to every command that plays trials.
type trialFlags struct {
	Trials int `short:"n" default:"10000" placeholder:"N" help:"Play this many trials (${default})."`
	seedFlag
	workersFlag
	formatFlags
}

func (f trialFlags) check(out *console) error {
	return cmp.Or(within("--trials", &f.Trials, sim.MaxTrials), f.checkWorkers(), f.formatFlags.check(out))
}

// A trialRun plays trials. It returns the figures of those that it finished,
// and how many they are.
type trialRun func(context.Context, encounter.SimOptions) (result figures, finished int, err error)

// play shows a run's progress, and then its results: all, or those up to Ctrl-C.
func (f trialFlags) play(out *console, fights []*rules.Fight, run trialRun) error {
	ctx, release := end.windDown()
	defer release()
	progress := newMeter(out.stderr, f.Trials)
	options := encounter.SimOptions{
		Trials: f.Trials, Seed: f.seed(), Workers: workersFor(given(f.Workers), fights),
		Progress: func(done, _ int) { progress.set(done) }, Warn: progress.warn,
	}
	result, finished, err := run(ctx, options)
	progress.clear()
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("%w after %d of %s", errInterrupted, finished, trialCount(f.Trials))
	}
	if finished == 0 {
		return err
	}
	result.page.Title += fmt.Sprintf(": %s, seed %v", trialCount(finished), options.Seed)
	if err != nil {
		result.page.Title += " (interrupted)"
	}
	return cmp.Or(f.show(out, result), err)
}

func trialCount(n int) string {
	if n == 1 {
		return "1 trial"
	}
	return fmt.Sprintf("%d trials", n)
}

// withReplay adds to the failure of a trial how to watch it happen.
func withReplay(err error, v variant) error {
	if failed, ok := errors.AsType[*sim.TrialError](err); ok {
		return fmt.Errorf("%w; to watch it, run: %s --seed %v", err, v.command("fight"), failed.Seed)
	}
	return err
}
