package mass

import (
	"github.com/frayrpg/fray/rules"
)

// hasDeclared is 1 from a combatant's declaration until the round is resolved.
const hasDeclared rules.Counter = 0

// Declare says what a unit or a character will do in the next round, in place
// of what it declared before. A unit does it only if it passes its Morale test.
func (f *Fight) Declare(name string, action Action) error {
	return f.engine.Command(func() error {
		c, err := f.declarer(name)
		if err != nil {
			return err
		}
		if err := f.check(c, &action); err != nil {
			return err
		}
		f.declare(c, action)
		return nil
	})
}

func (f *Fight) declare(c *rules.Combatant, action Action) {
	rules.StateOf(c).Touch()
	for len(f.declared) <= c.Index() {
		f.declared = append(f.declared, Action{})
	}
	kept := &f.declared[c.Index()]
	action.Also = append(kept.Also[:0], action.Also...)
	*kept = action
	rules.StateOf(c).SetCount(hasDeclared, 1)
}

// Withdraw takes back what a unit or a character has declared, if anything.
func (f *Fight) Withdraw(name string) error {
	return f.engine.Command(func() error {
		c, err := f.declarer(name)
		if err == nil {
			rules.StateOf(c).SetCount(hasDeclared, 0)
		}
		return err
	})
}

func (f *Fight) declarer(name string) (*rules.Combatant, error) {
	c, err := f.Combatant(name)
	if err == nil && f.Over() {
		return nil, rules.ErrOver
	}
	return c, err
}

// Declared returns what a unit or a character has declared for the next round,
// or nil.
func (f *Fight) Declared(name string) (*Action, error) {
	c, err := f.Combatant(name)
	if err != nil || f.declaration(c) == nil {
		return nil, err
	}
	return new(f.declaration(c).clone()), nil
}

func (f *Fight) declaration(c *rules.Combatant) *Action {
	if rules.StateOf(c).Count(hasDeclared) == 0 || c.Index() >= len(f.declared) {
		return nil
	}
	return &f.declared[c.Index()]
}

// Undeclared returns the units and characters who stand and have yet to declare.
func (f *Fight) Undeclared() (waiting []*rules.Combatant) {
	for _, c := range f.engine.All() {
		if c.Standing() && f.declaration(c) == nil {
			waiting = append(waiting, c)
		}
	}
	return waiting
}

// targetOf returns the name of the first target of an action of c's, or "".
func targetOf(c *rules.Combatant, a *Action) string {
	if a.Target != "" {
		return a.Target
	}
	switch a.Verb {
	case Attack:
		return c.Opponent().Name()
	case Use:
		if p, err := c.Power(a.Power); err == nil && p.Delivery != rules.Ally {
			return c.Opponent().Name()
		}
		return c.Name()
	case FirstAid:
		return c.Name()
	default:
		return ""
	}
}
