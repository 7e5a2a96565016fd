package engine

import (
	"slices"

	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// OwnAspects returns the aspects that c takes to its next fight.
func OwnAspects(c *rules.Combatant) (own []string) {
	for _, a := range c.Aspects() {
		if !a.Placed {
			own = append(own, a.Name)
		}
	}
	return own
}

// LastingEffects returns the effects that c takes to its next fight. marks names
// those of its system, which it carries in another form.
func LastingEffects(c *rules.Combatant, marks ...string) (lasting []rules.Effect) {
	for _, x := range c.Effects() {
		if x.Until == rules.UntilRemoved && !isMark(x, marks) {
			lasting = append(lasting, x)
		}
	}
	return lasting
}

// isMark reports whether x has one of these names and adds to no roll.
func isMark(x rules.Effect, marks []string) bool {
	return x.On == rules.Only() && slices.Contains(marks, x.Name)
}

// NextSide returns the side that c takes to its next fight. It stays "" if c was
// given none and has not changed sides.
func NextSide(c *rules.Combatant, given string) string {
	if given == "" && c.Side() == c.Name() {
		return ""
	}
	return c.Side()
}

// OwnTrack returns t, or nil if it is the standard one.
func OwnTrack(t, standard *track.Track) *track.Track {
	if t.Equal(standard) {
		return nil
	}
	return t
}
