package encounter

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/majestic"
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
	watched := t.engine()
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

func (x *transaction) checkResolve() error {
	if majestic.FightOf(x.stage.fight) != nil {
		return errors.New("a Majestic fight goes turn by turn, and has no round to resolve: act, step or advance")
	}
	if late := x.awaited(); len(late) > 0 {
		return fmt.Errorf("cannot resolve the round: waiting for %s to declare", someNames(late))
	}
	return nil
}

// maxAdvance is the number of events after which an Advance pauses, so that a
// long stalemate among many cannot fill the memory.
const maxAdvance = 200_000

// advance plays on, a round or a turn at a time, until a person is needed.
func (x *transaction) advance() error {
	for x.waiting == nil && !x.stage.fight.Over() && len(x.awaited()) == 0 {
		if len(x.events) >= maxAdvance {
			x.events = append(x.events, Acknowledged{Command: "advance", Text: "This is a long fight: advance again to go on"})
			break
		}
		if err := x.attempt(Advance{}, nil); err != nil {
			return err
		}
	}
	return nil
}

// awaited returns people's combatants who must declare or act now.
func (t *Table) awaited() (who []string) {
	f := t.stage.fight
	if turns := majestic.FightOf(f); turns != nil {
		if c := turns.Current(); c != nil && t.seats[c.Name()].Player != "" {
			return []string{c.Name()}
		}
		return nil
	}
	for _, c := range undeclared(f) {
		if t.seats[c.Name()].Player != "" && !f.Over() {
			who = append(who, c.Name())
		}
	}
	return who
}

// perform gives f one command of the engine's.
func perform(f *rules.Fight, command Command) error {
	switch c := command.(type) {
	case fightCommand:
		return c.apply(f)
	case Advance:
		if turns := majestic.FightOf(f); turns != nil && f.Round() == 0 {
			return turns.Start() // the first turn may be a person's
		}
		return f.Step()
	case Resolve:
		return f.Step()
	}
	return fmt.Errorf("%q is not a command for the fight", command.CommandType())
}

// try runs one command of the engine's, from where it has waited.
func (x *transaction) try(command Command, w *waiting) (*run, []rules.Event, error) {
	c, isJoin := command.(Join)
	if !isJoin {
		r := x.newRun(x.stage.fight, w)
		events, err := r.play(func() error { return perform(x.stage.fight, command) })
		return r, events, err
	}
	// Newcomers join one by one, and cannot leave again, so they join a copy.
	s := *x.stage
	s.fight, s.taken = s.fight.Clone(), maps.Clone(s.taken)
	r := x.newRun(s.fight, w)
	var joined []member
	events, err := r.play(func() (err error) {
		joined, err = s.join(c)
		return err
	})
	if err == nil && r.asked == nil {
		x.stage, x.plan.Cast = &s, slices.Concat(x.plan.Cast, joined)
		var newcomers []string
		for _, m := range joined {
			newcomers = append(newcomers, m.name())
		}
		x.back.Text = someNames(newcomers) + either(len(joined) == 1, " joins", " join")
	}
	return r, events, err
}
