package fate

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/rules"
)

// Distances, in feet.
const (
	combatStep = 5
	baseMove   = 30
	fullSprint = 60
)

func (c *Combatant) checkFeet(a *Action) error {
	reach, rule := 0, ""
	switch {
	case a.Feet == 0:
		return nil
	case a.Verb == Move:
		reach, rule = baseMove, "a move covers"
	case a.Verb == Sprint:
		reach, rule = fullSprint, "a sprint covers"
	case c.isCombat(a):
		reach, rule = combatStep, "a combat action includes a move of"
	default:
		return errors.New("this action takes no distance")
	}
	if a.Feet < 0 || a.Feet > reach {
		return fmt.Errorf("%s up to %d ft, not %d", rule, reach, a.Feet)
	}
	return nil
}

// move reports the distance that an action covers, and returns the margin of a
// sprint's test, or 0.
func (f *Fight) move(c *Combatant, a *Action, first bool) (margin int) {
	feet := a.Feet
	switch a.Verb {
	case Move:
		feet = cmp.Or(feet, baseMove)
	case Sprint:
		c.intent.stance, c.intent.stanceIsFirst = sprinting, first
		feet = cmp.Or(feet, fullSprint)
		legs := c.ability(athletics)
		if other := c.ability(run); other.rating+other.hindrance > legs.rating+legs.hindrance {
			legs = other
		}
		if margin = f.engine.Test(c.roundRoll(rules.Test, &legs, nil, first), int(a.Difficulty)); margin < 0 {
			feet = min(feet, baseMove)
		}
	default:
	}
	if feet > 0 && f.engine.Listening() {
		f.engine.Emit(Moved{Who: c.Name(), Verb: a.Verb, Feet: feet})
	}
	return margin
}

// escape takes out of the fight those who fled and were not hit.
func (f *Fight) escape() {
	for _, c := range f.active {
		switch {
		case !c.intent.fleeing || !c.Standing():
		case c.intent.wasHit:
			f.lapse(c, &Action{Verb: Flee}, "hit while fleeing")
		default:
			c.state().SetStatus(rules.Escaped)
		}
	}
}
