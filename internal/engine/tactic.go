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
