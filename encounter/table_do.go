package encounter

import (
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A transaction is a command on its way through a table.
type transaction struct {
	*Table
	back   moment        // how things were, in what it has changed
	told   []rules.Event // of the waiting command, before this one
	events []rules.Event
}

// transact carries out any command but Undo and Redo, as one step of history.
func (t *Table) transact(c Command) (Reply, error) {
	stage := t.stage
	x, err := t.atomically(c, func(x *transaction) error { return x.dispatch(c) })
	if err != nil {
		return Reply{}, err
	}
	if len(x.events) == 0 && t.waiting == nil {
		x.acknowledge(c)
	}
	if t.stage != stage {
		for _, warning := range t.stage.warnings {
			x.events = append(x.events, Acknowledged{Command: c.CommandType(), Text: "Warning: " + warning.Message})
		}
	}
	return x.commit(), nil
}

// atomically has work change the table in c's name, all or nothing.
func (t *Table) atomically(c Command, work func(*transaction) error) (*transaction, error) {
	x := &transaction{Table: t, back: moment{change{Command: c.CommandType(), Text: t.describe(c)}, t.play}, events: []rules.Event{}}
	plan, stage, epoch, lastQuestion := t.plan, t.stage, t.epoch, t.lastQuestion
	watched := combat.Internals(t.stage.fight)
	if t.mayRebuild(c) {
		x.back.State = watched.State()
	}
	watched.Watch()

	done := false
	defer func() { // so that a hook that panics leaves the table as it was, too
		if !done {
			_ = watched.Restore(watched.Changes()) // it has only just been in that state
			t.plan, t.stage, t.epoch, t.lastQuestion, t.play = plan, stage, epoch, lastQuestion, x.back.play
			t.swapSeat(x.back.Seat)
		}
	}()
	if err := work(x); err != nil {
		return nil, err
	}
	done = true

	if changes := watched.Changes(); t.stage == stage {
		x.back.State = changes
	}
	if len(t.plan.Cast) != len(plan.Cast) {
		x.back.Cast = &recasting{Keep: len(plan.Cast)}
	}
	return x, nil
}

// commit makes x a step of history, and tells of it.
func (x *transaction) commit() Reply {
	x.history.record(x.back)
	reply := x.reply(x.told, x.events)
	x.meet(x.back)
	return reply
}

// mayRebuild reports whether undoing c could take a new fight, and so the whole state.
func (t *Table) mayRebuild(c Command) bool {
	switch c.(type) {
	case Join, LoadRules, SwitchRule:
		return true
	}
	return t.waiting != nil && t.waiting.Command.isJoin()
}

func (x *transaction) dispatch(command Command) error {
	switch c := command.(type) {
	case Answer:
		return x.answer(c)
	case Cancel:
		return x.cancel()
	case Always:
		return x.adjust(c, x.always(c))
	case Assign:
		return x.adjust(c, x.assign(c))
	case SetDice:
		x.mode = c.Dice
		return x.adjust(c, diceModes.Check(c.Dice))
	case LoadRules:
		return x.loadRules(c)
	case SwitchRule:
		return x.switchRule(c)
	case Modify:
		if x.waiting != nil {
			return x.modify(c)
		}
	}
	if x.waiting != nil {
		return fmt.Errorf("%w for %s: %s", ErrWaiting, x.waiting.Question.addressee(), x.waiting.Question.Prompt)
	}
	switch command.(type) {
	case Resolve:
		if err := x.checkResolve(); err != nil {
			return err
		}
	case Advance:
		if x.stage.fight.Over() {
			return rules.ErrOver
		}
		return x.advance()
	}
	return x.attempt(command, nil)
}

// adjust ends a change to the table itself, made unless it gave err. The change
// may answer the waiting question, or alter it.
func (x *transaction) adjust(c Command, err error) error {
	if err != nil {
		return err
	}
	x.acknowledge(c)
	if x.waiting == nil {
		return nil
	}
	return x.resume(*x.waiting)
}

func (x *transaction) acknowledge(c Command) {
	text := x.back.Text
	if _, idle := c.(Advance); idle {
		text = "Waiting for " + someNames(x.awaited())
	}
	x.events = append(x.events, Acknowledged{Command: c.CommandType(), Text: text})
}
