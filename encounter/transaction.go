package encounter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A transaction is a command on its way through a table.
type transaction struct {
	*Table
	back   historyStep   // how things were, in what it has changed
	told   []rules.Event // of the waiting command, before this one
	events []rules.Event

	mayPause bool         // it is an answer, sent by itself
	resumed  *pausedRound // which has come to the next question
}

// transact carries out any command but Undo and Redo, as one step of history.
func (t *Table) transact(c Command) (Reply, error) {
	x, err := t.atomically(c, func(x *transaction) error {
		_, x.mayPause = c.(Answer)
		return x.carryOut(c)
	})
	if err != nil {
		return Reply{}, err
	}
	return x.commit(), nil
}

const warningPrefix = "Warning: "

// carryOut has the table take one command, and say something of it.
func (x *transaction) carryOut(c Command) error {
	switch command := c.(type) {
	case Batch:
		return x.batch(command)
	case Order:
		c = command.at(x.Table)
	}
	built := x.built
	if err := x.dispatch(c); err != nil {
		return err
	}
	if len(x.events) == 0 && x.waiting == nil {
		x.acknowledge(c)
	}
	if x.built != built {
		for _, warning := range x.built.warnings {
			x.events = append(x.events, Acknowledged{Command: c.CommandType(), Text: warningPrefix + warning.Message})
		}
	}
	return nil
}

// begin returns a transaction for c that has yet to change anything.
func (t *Table) begin(c Command) *transaction {
	back := change{Command: c.CommandType(), Text: t.describe(c), By: t.sending.player}
	if t.mayRebuild(c) {
		back.State = combat.Internals(t.built.Fight).State()
	}
	return &transaction{Table: t, back: historyStep{back, t.play}, events: []rules.Event{}}
}

// atomically has work change the table in c's name, all or nothing.
func (t *Table) atomically(c Command, work func(*transaction) error) (*transaction, error) {
	x := t.begin(c)
	planned, built, epoch, lastQuestion := t.plan, t.built, t.epoch, t.lastQuestion
	watched := combat.Internals(t.built.Fight)
	watched.Watch()

	done := false
	defer func() { // so that a hook that panics leaves the table as it was, too
		if !done {
			_ = watched.Revert() // it has only just been in that state
			t.plan, t.built, t.epoch, t.lastQuestion, t.play = planned, built, epoch, lastQuestion, x.back.play
			t.swapSeats(x.back.Seats)
		}
	}()
	if err := work(x); err != nil {
		return nil, err
	}
	done = true

	if changes := watched.Changes(); t.built == built {
		x.back.State = changes
	}
	x.back.Roster = rosterBack(planned.Combatants, t.plan.Combatants)
	return x, nil
}

// commit makes x a step of history, and tells of it.
func (x *transaction) commit() Reply {
	x.history.record(x.back)
	x.forgetSecrets(x.back)
	if x.resumed != nil {
		return x.resumed.reply(x)
	}
	reply := x.reply(x.told, x.events)
	x.updateNarrator(x.back)
	return reply
}

// mayRebuild reports whether undoing c could take a new fight, and so the whole state.
func (t *Table) mayRebuild(c Command) bool {
	switch c := c.(type) {
	case Join, Amend, LoadRules, SwitchRule:
		return true
	case Batch:
		return slices.ContainsFunc(c.Commands, t.mayRebuild)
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
	switch c := command.(type) {
	case Amend:
		return x.amend(c)
	case Resolve:
		if err := x.checkResolve(); err != nil {
			return err
		}
	case Advance:
		if x.built.Fight.Over() {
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
	event := Acknowledged{Command: c.CommandType(), Text: x.back.Text}
	if who := reflect.ValueOf(c).FieldByName("Who"); who.Kind() == reflect.String {
		event.Who = who.String()
	}
	if _, idle := c.(Advance); idle {
		event.Text = "Waiting for " + someNames(x.awaited())
	}
	x.events = append(x.events, event)
}

func (x *transaction) checkResolve() error {
	if x.system().byTurns() {
		return errors.New("a Majestic fight goes turn by turn, and has no round to resolve: act, step or advance")
	}
	if late := x.awaited(); len(late) > 0 {
		return fmt.Errorf("%w: waiting for %s to declare", ErrUndeclared, someNames(late))
	}
	return nil
}

// An Advance pauses after this many events, or steps of scripts, so that a long
// stalemate can neither fill the memory nor hold up the table.
const (
	maxAdvanceEvents = 200_000
	maxAdvanceSteps  = 10_000_000
)

// advance plays on, a round or a turn at a time, until a person is needed.
func (x *transaction) advance() error {
	meter := combat.Internals(x.built.Fight).Meter()
	meter.Collect() // what earlier commands spent
	for x.waiting == nil && !x.built.Fight.Over() && len(x.awaited()) == 0 {
		if len(x.events) >= maxAdvanceEvents || meter.Owed >= maxAdvanceSteps {
			x.events = append(x.events, Acknowledged{Command: "advance", Text: "This is a long fight: advance again to go on"})
			break
		}
		if err := cmp.Or(x.attempt(Advance{}, nil), x.context().Err()); err != nil {
			return err
		}
	}
	return nil
}

// awaited returns people's combatants who must declare or act now.
func (t *Table) awaited() (who []string) {
	for _, c := range t.system().due(t.built.Fight) {
		if t.seats[c.Name()].Player != "" && !t.built.Fight.Over() {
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
	case Advance, Resolve:
		return systemOf(f).step(f)
	}
	return fmt.Errorf("%q is not a command for the fight", command.CommandType())
}

// try runs one command of the engine's, from where it has waited.
func (x *transaction) try(command Command, w *waiting) (*run, []rules.Event, error) {
	if x.resumed = x.resumeRound(command, w); x.resumed != nil {
		return x.resumed.run, x.resumed.events, nil
	}
	c, isJoin := command.(Join)
	if !isJoin {
		r := x.newRun(x.built.Fight, w)
		events, err := r.play(func() error { return perform(x.built.Fight, command) })
		return r, events, cmp.Or(err, x.enroll(nil))
	}
	// Newcomers join one by one, and cannot leave again, so they join a copy.
	s := x.builtOn(x.built.Fight.Clone())
	r := x.newRun(s.Fight, w)
	var joined []plan.Combatant
	events, err := r.play(func() (err error) {
		joined, err = s.join(c)
		return err
	})
	if err == nil && r.asked == nil {
		x.built = s
		err = x.enroll(joined)
		x.back.Text = someNames(mapped(joined, plan.Combatant.Name)) + either(len(joined) == 1, " joins", " join")
	}
	return r, events, err
}

// builtOn returns the table's setup around a copy of its fight, which others may join.
func (t *Table) builtOn(f *rules.Fight) *builtFight {
	s := *t.built
	s.Fight, s.Taken = f, map[string]bool{}
	for _, c := range t.plan.Combatants {
		s.Taken[plan.Composed(c.Name())] = true
	}
	return &s
}

// enroll adds to the plan all who have joined the fight: those of an entry as it
// gave them, and those whom a house rule brought in as their system has them.
func (x *transaction) enroll(entered []plan.Combatant) error {
	e := x.engine()
	system, _ := e.RuleSystem().(combat.Saver) // every system is one
	x.plan.Combatants = slices.Clip(x.plan.Combatants)
	for _, c := range e.All()[len(x.plan.Combatants):] {
		var newcomer plan.Combatant
		if len(entered) > 0 && entered[0].Name() == c.Name() {
			newcomer, entered = entered[0], entered[1:]
		} else if err := json.Unmarshal(system.SaveFixed(c), &newcomer); err != nil {
			return fmt.Errorf("%s cannot be saved, and so cannot join: %w", c.Name(), err)
		}
		x.plan.Combatants = append(x.plan.Combatants, newcomer)
	}
	return nil
}
