package engine

import (
	"errors"

	"github.com/frayrpg/fray/rules"
)

// Overrule reports that the plan stands, because the fight as it is now does not
// allow what c's tactic chose. why is the refusal of that choice.
func Overrule(c *rules.Combatant, why error) {
	e := Of(c.Fight())
	if illegal, ok := errors.AsType[*rules.IllegalError](why); ok && e.Listening() {
		e.Emit(rules.Lapsed{Who: c.Name(), Action: illegal.Action, Reason: illegal.Reason})
	}
}

// Consult runs one of the house's tactics for c, as a hook of that name. It is asked
// only while c and a foe stand, and its choice goes to take if c still does.
func Consult[Choice any](c *rules.Combatant, name string, choose func() (Choice, error), take func(Choice) error) {
	Of(c.Fight()).Hook(name, func() error {
		if !c.Standing() || c.Opponent() == nil {
			return nil
		}
		chosen, err := choose()
		if err != nil || !c.Standing() {
			return err
		}
		return take(chosen)
	})
}
