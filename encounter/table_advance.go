package encounter

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

func (x *transaction) checkResolve() error {
	if x.system().byTurns() {
		return errors.New("a Majestic fight goes turn by turn, and has no round to resolve: act, step or advance")
	}
	if late := x.awaited(); len(late) > 0 {
		return fmt.Errorf("cannot resolve the round: waiting for %s to declare", someNames(late))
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
	meter := combat.Internals(x.stage.fight).Meter()
	meter.Collect() // what earlier commands spent
	for x.waiting == nil && !x.stage.fight.Over() && len(x.awaited()) == 0 {
		if len(x.events) >= maxAdvanceEvents || meter.Owed >= maxAdvanceSteps {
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
	for _, c := range t.system().due(t.stage.fight) {
		if t.seats[c.Name()].Player != "" && !t.stage.fight.Over() {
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
