package rules

import (
	"cmp"
	"errors"

	"github.com/frayrpg/fray/dice"
)

// journal keeps what is needed to take a command back: a copy of each
// combatant's state from just before its first change. A command thus costs in
// line with what it touches.
type journal struct {
	entries []entry
	used    int
	stamp   uint64 // names the innermost checkpoint; 0 while there is none
	stamps  uint64
	watch   *watch // nil unless changes are being collected
}

type entry struct {
	who   *Combatant
	stamp uint64
	state state
}

// A checkpoint is a point to which a fight can be rolled back.
type checkpoint struct {
	entries, combatants int
	stamp               uint64
	clock               clock
}

// edit returns c's state for changing. Every change goes through it.
func (c *Combatant) edit() *state {
	if c.stamp != c.fight.journal.stamp {
		c.fight.journal.save(c)
	}
	return &c.state
}

// Counters returns c's counters, to set several at less cost than by [State.SetCount].
// They must not be kept past a call that may run a hook.
func (e internals) Counters(c *Combatant) *[MaxCounters]int32 { return &c.edit().counters }

func (j *journal) save(c *Combatant) {
	if j.stamp != 0 {
		if j.watch != nil {
			j.watch.beforeChange(c)
		}
		if j.used == len(j.entries) {
			j.entries = append(j.entries, entry{})
		}
		saved := &j.entries[j.used]
		j.used++
		saved.who, saved.stamp = c, c.stamp
		saved.state.copyFrom(&c.state)
	}
	c.stamp = j.stamp
}

func (f *Fight) checkpoint() checkpoint {
	j := &f.journal
	at := checkpoint{entries: j.used, combatants: len(f.combatants), stamp: j.stamp, clock: f.clock}
	j.stamps++
	j.stamp = j.stamps
	return at
}

func (f *Fight) rollBack(to checkpoint) {
	j := &f.journal
	for ; j.used > to.entries; j.used-- {
		saved := &j.entries[j.used-1]
		c := saved.who
		f.setStanding(c, saved.state.status, saved.state.side)
		c.state.copyFrom(&saved.state)
		f.index.update(c)
		c.stamp = saved.stamp
	}
	f.keepFirst(to.combatants)
	j.stamp, f.clock = to.stamp, to.clock
}

// Command runs one of a system's commands, all or nothing.
func (e Engine) Command(run func() error) error {
	if e.running {
		return ErrInCommand
	}
	var err error
	if e.disposable {
		err = e.execute(run, true)
	} else {
		err = e.attempt(run, true)
	}
	if len(e.outbox) > 0 {
		e.deliver()
	}
	return err
}

// Inspect runs something that only looks, such as the previews on a sheet, and
// discards whatever it changed. Unlike a command, it may be called by a hook.
func (e Engine) Inspect(look func()) error {
	run := func() error {
		explaining := e.explaining
		e.explaining = true
		e.preview(look)
		e.explaining = explaining
		return e.err
	}
	if e.running {
		return run()
	}
	return e.attempt(run, false)
}

// Change runs a change that both the GM and a hook may make. From a hook it is
// part of the running command, so run must do its checking before it changes
// anything. Otherwise it is a command.
func (e Engine) Change(run func() error) error { return e.change(run) }

func (f *Fight) change(run func() error) error {
	switch {
	case f.system == nil:
		return errNoFight
	case !f.running:
		return Engine{f}.Command(run)
	case f.readOnly:
		return cmp.Or(f.err, errReadOnly)
	}
	if err := run(); err != nil {
		return err
	}
	return f.err
}

// Fail fails the running command with err, unless that is nil or the command
// has already failed.
func (e Engine) Fail(err error) {
	if err != nil {
		e.fail(err)
	}
}

// Failed reports whether the running command has failed. A resolver may go on
// regardless, but a loop that waits for the dice to end it must stop.
func (e Engine) Failed() bool { return e.err != nil }

// attempt runs a command, and takes it back unless it succeeds.
func (f *Fight) attempt(run func() error, judge bool) error {
	start, draws, roller, queued := f.checkpoint(), f.roller.Mark(), f.roller, len(f.outbox)
	done := false
	defer func() { // so that a hook that panics leaves the fight as it was, too
		if done {
			if j := &f.journal; j.watch != nil {
				j.watch.keep(j.entries[:j.used])
			}
			f.journal.used, f.journal.stamp = 0, 0
			roller.Keep(draws)
			return
		}
		f.rollBack(start)
		roller.Rewind(draws)
		f.abandon(queued)
		f.roller = roller
	}()
	err := f.execute(run, judge)
	done = err == nil
	return err
}

// execute runs a command. If it fails, its changes stay but its events do not.
func (f *Fight) execute(run func() error, judge bool) error {
	f.running, f.explaining = true, f.listener != nil || f.decider != nil || f.hasRules
	f.rolls.used, f.hits.used, f.uses.used, f.asked = 0, 0, 0, 0
	f.meter.Steps, f.meter.Bytes = 0, 0
	f.failedBefore = f.roller.Err() != nil
	queued := len(f.outbox)

	if err := run(); err != nil {
		f.fail(err)
	}
	if len(f.drew) > 0 {
		f.forgetDraws()
	}
	if judge && f.clock.round > 0 {
		if f.settle != nil {
			f.settle(f)
		}
		Engine{f}.Judge()
	}
	f.failIfRollerFailed()
	err := f.err
	if err == nil {
		f.running = false
		return nil
	}
	if errors.Is(err, ErrWait) {
		err = &Pending{Question: f.waiting, Events: eventsOf(f.outbox[queued:])}
	}
	f.abandon(queued)
	return err
}

// rollerFailed reports whether the roller has failed in this command. A hook that
// rolls for itself then goes on with blank dice, and nothing that it makes of
// them may be seen: no event, no question and no error.
func (f *Fight) rollerFailed() bool { return f.roller.Err() != nil && !f.failedBefore }

func (f *Fight) failIfRollerFailed() {
	if f.rollerFailed() {
		f.fail(f.roller.Err())
	}
}

// abandon forgets a failed command, before which the outbox held this many items.
func (f *Fight) abandon(queued int) {
	clear(f.outbox[queued:])
	f.outbox, f.waiting = f.outbox[:queued], Question{}
	f.running, f.previewing, f.err, f.nesting, f.throwing = false, false, nil, 0, nil
	f.hook, f.readOnly, f.deciding = runningHook{}, false, false
	f.drawing = drawing{}
}

// preview runs a preview. It has dice of its own, so that it neither shows
// the real ones to come nor asks a player to roll.
func (f *Fight) preview(run func()) {
	f.failIfRollerFailed()
	start, roller, previewing, readOnly := f.checkpoint(), f.roller, f.previewing, f.readOnly
	if !previewing {
		f.spare.MoveTo(dice.Position{})
	}
	f.roller, f.previewing, f.readOnly = &f.spare, true, false
	run()
	f.rollBack(start)
	f.roller, f.previewing, f.readOnly = roller, previewing, readOnly
}

// pool lends values that hooks may point to, so that none is allocated once
// it is warm.
type pool[T any] struct {
	all  []*T
	used int
}

func (p *pool[T]) take() *T {
	if p.used == len(p.all) {
		p.all = append(p.all, new(T))
	}
	p.used++
	return p.all[p.used-1]
}
