package fate

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/rules"
)

const (
	combatStep   = 5 // feet that go with any combat action
	sprintFactor = 2 // times the speed
)

// allowance returns the most feet that an action of c's can cover, and the rule that says so.
func (c *Combatant) allowance(a *Action) (feet int, rule string) {
	switch {
	case a.Verb == Move || a.Verb == Flee:
		return c.Speed(), "a move covers"
	case a.Verb == Sprint:
		return sprintFactor * c.Speed(), "a sprint covers"
	case c.isCombat(a):
		return combatStep, "a combat action includes a move of"
	}
	return 0, ""
}

// feetOf returns how far an action of c's that moves it goes, if all goes well.
func (c *Combatant) feetOf(a *Action) int {
	most, _ := c.allowance(a)
	return cmp.Or(a.Feet, most)
}

// checkMove checks how far an action goes, and which way.
func (c *Combatant) checkMove(a *Action) error {
	if a.Feet == 0 && !a.way().Given() {
		return nil
	}
	switch most, rule := c.allowance(a); {
	case rule == "":
		return errors.New("this action takes no distance")
	case a.Feet < 0 || a.Feet > most:
		return fmt.Errorf("%s up to %d ft, not %d", rule, most, a.Feet)
	}
	return a.way().Check(c.Combatant)
}

// move covers an action's distance, and returns the margin of a sprint's test, or 0.
func (f *Fight) move(c *Combatant, a *Action, first bool) (margin int) {
	feet := a.Feet
	if a.Verb == Move || a.Verb == Sprint || a.Verb == Flee && f.HasField() {
		feet = c.feetOf(a)
	}
	if a.Verb == Sprint {
		c.intent.stance, c.intent.stanceIsFirst = sprinting, first
		legs := c.ability(athletics)
		if other := c.ability(run); other.rating+other.hindrance > legs.rating+legs.hindrance {
			legs = other
		}
		if margin = f.engine.Test(c.roundRoll(rules.Test, &legs, nil, first), int(a.Difficulty)); margin < 0 {
			feet = min(feet, c.Speed())
		}
	}
	if !f.HasField() {
		if feet > 0 && f.engine.Listening() {
			f.engine.Emit(Moved{Who: c.Name(), Verb: a.Verb, Feet: feet})
		}
	} else if trip, ok := c.tripOf(a); ok && !c.isCombat(a) && c.Standing() {
		trip.Make(c.Combatant, feet)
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
