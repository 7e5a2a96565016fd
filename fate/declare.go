package fate

import (
	"github.com/frayrpg/fray/internal/engine"
	"github.com/frayrpg/fray/rules"
)

// MaxActions is the most actions that a combatant may declare for one round,
// and the most in one chain.
const MaxActions = 100

// hasDeclared is 1 from a combatant's declaration until the round is resolved.
const hasDeclared engine.Counter = 0

// Declare says what a combatant will do in the next round, in place of what it
// declared before. With no actions it avoids. Each action after the first costs
// -2 on every roll of the round.
func (f *Fight) Declare(name string, actions ...Action) error {
	return f.redeclare(name, func(c *Combatant) error {
		if err := f.checkActions(c, actions); err != nil {
			return err
		}
		f.engine.Touch(c.Combatant)
		c.declared = copyActions(c.declared, actions)
		c.aim(c.declared)
		if len(actions) == 0 {
			c.declared = append(c.declared, Action{Verb: Avoid})
		}
		f.engine.SetCount(c.Combatant, hasDeclared, 1)
		return nil
	})
}

// Withdraw takes back what a combatant has declared, if anything.
func (f *Fight) Withdraw(name string) error {
	return f.redeclare(name, func(c *Combatant) error {
		f.engine.SetCount(c.Combatant, hasDeclared, 0)
		return nil
	})
}

func (f *Fight) redeclare(name string, change func(*Combatant) error) error {
	return f.engine.Command(func() error {
		c, err := f.Combatant(name)
		switch {
		case err != nil:
			return err
		case f.Over():
			return rules.ErrOver
		}
		return change(c)
	})
}

// Declared returns what a combatant has declared for the next round, or nil.
func (f *Fight) Declared(name string) ([]Action, error) {
	c, err := f.Combatant(name)
	if err != nil || !c.hasDeclared() {
		return nil, err
	}
	return cloneActions(c.declared), nil
}

func (c *Combatant) hasDeclared() bool { return c.engine().Count(c.Combatant, hasDeclared) != 0 }

// Undeclared returns those who stand and have yet to declare.
func (f *Fight) Undeclared() (waiting []*Combatant) {
	for _, c := range f.engine.All() {
		if c.Standing() && !Of(c).hasDeclared() {
			waiting = append(waiting, Of(c))
		}
	}
	return waiting
}

// aim fills in the targets that c's actions leave out.
func (c *Combatant) aim(actions []Action) {
	for i := range actions {
		actions[i].Target = c.targetOf(&actions[i])
		c.aim(actions[i].Chain)
	}
}

// targetOf returns the name of the first target of an action of c's, or "".
func (c *Combatant) targetOf(a *Action) string {
	switch {
	case a.Target != "":
		return a.Target
	case c.attacksBy(a):
		return c.Opponent().Name()
	case a.Verb == FirstAid || a.Verb == Use:
		return c.Name()
	}
	return ""
}

// powerOf returns the power that an action of c's uses, or nil.
func (c *Combatant) powerOf(a *Action) *rules.Power {
	if a.Verb != Use {
		return nil
	}
	p, _ := c.Power(a.Power)
	return p
}

func (c *Combatant) attacksBy(a *Action) bool {
	p := c.powerOf(a)
	return a.Verb == Attack || p != nil && p.Delivery != rules.Ally
}

// isCombat reports whether an action of c's is an attack or a defense.
func (c *Combatant) isCombat(a *Action) bool {
	return c.attacksBy(a) || a.Verb == Avoid || a.Verb == Defend || a.Verb == Dodge
}

// isTested reports whether a non-combat action of c's has a margin of success.
func (c *Combatant) isTested(a *Action) bool {
	p := c.powerOf(a)
	return a.Verb == Test || a.Verb == Sprint || a.Verb == FirstAid || p != nil && p.Skill != ""
}
