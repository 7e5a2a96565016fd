package encounter

import (
	"context"
	"fmt"
	"sync"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// SimOptions shape a simulation. The zero value is [sim.DefaultTrials] from
// seed 0, on all cores. Progress and Warn may be nil. They are called from the
// workers, one call at a time.
type SimOptions struct {
	Trials  int
	Seed    dice.Seed
	Workers int // the result is the same for any number
	// Progress is told every few milliseconds how many trials are done.
	Progress func(done, total int)
	// Warn is told as soon as a trial reaches the round limit, once for a fight.
	Warn func(message string)
	// Names are what the warnings and errors of [Compare] call its fights, in
	// order. A fight with none is "version 1", "version 2" and so on.
	Names []string
}

// Simulate plays a fight out by its tactics many times, from where it stands.
// The fight is not changed, and its roller, listener and decider are not used.
// Its hooks run on several goroutines at once.
//
// If ctx ends first, Simulate returns the report of the trials that were
// finished, and ctx's error. If a rule fails, the error is a [*sim.TrialError].
func Simulate(ctx context.Context, fight *rules.Fight, o SimOptions) (*Report, error) {
	if err := combat.Internals(fight).Idle(); err != nil {
		return nil, err
	}
	var calls sync.Mutex
	warn := o.warnOnce(&calls, "")
	arenas, err := sim.Run(ctx, o.forRun(&calls), func() *arena { return newArena(fight, warn) })
	if arenas == nil {
		return nil, err
	}
	for _, a := range arenas[1:] {
		arenas[0].tally.merge(a.tally)
	}
	return arenas[0].tally.report(o.Seed), err
}

func (o SimOptions) forRun(calls *sync.Mutex) sim.Options {
	run := sim.Options{Trials: o.Trials, Seed: o.Seed, Workers: o.Workers}
	if o.Progress != nil {
		run.Progress = func(done, total int) {
			calls.Lock()
			defer calls.Unlock()
			o.Progress(done, total)
		}
	}
	return run
}

// warnOnce returns a function that warns of the first stalemate it is shown.
func (o SimOptions) warnOnce(calls *sync.Mutex, prefix string) func(rules.Engine) {
	var once sync.Once
	return func(e rules.Engine) {
		if o.Warn == nil {
			return
		}
		once.Do(func() {
			message := prefix + stalemateWarning(e)
			calls.Lock()
			defer calls.Unlock()
			o.Warn(message)
		})
	}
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

// An arena is where one worker plays one fight over and over.
type arena struct {
	opening *rules.Fight
	fight   rules.Engine
	outcome rules.Outcome // of the last trial
	tally   *trialTally
	warn    func(rules.Engine)
}

func newArena(opening *rules.Fight, warn func(rules.Engine)) *arena {
	fight := rules.EngineOf(opening.Clone())
	combat.Internals(fight.Fight).Disposable()
	return &arena{opening: opening, fight: fight, tally: newTrialTally(fight.Fight), warn: warn}
}

// Play implements [sim.Worker].
func (a *arena) Play(ctx context.Context, t sim.Trial) error {
	if err := a.fightOut(ctx, t); err != nil {
		return err
	}
	a.tally.add(t.Number, a.outcome)
	return nil
}

func (a *arena) fightOut(ctx context.Context, t sim.Trial) error {
	combat.Internals(a.fight.Fight).CopyFrom(a.opening)
	a.fight.Roller().MoveTo(dice.Position{Seed: t.Seed}) // the clone's own
	for !a.fight.Over() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := a.fight.Step(); err != nil {
			return err
		}
	}
	if a.outcome, _ = a.fight.Outcome(); a.outcome.Reason == rules.RoundLimit {
		a.warn(a.fight)
	}
	return nil
}
