package rules

import (
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// Expiry says when an effect ends.
type Expiry uint8

// The ways in which an effect ends. The scene's end ends all but UntilRemoved.
const (
	// Scene lasts until the scene ends.
	Scene Expiry = iota
	// Rounds lasts through the next Effect.Rounds rounds that begin or, in a
	// system with turns, that many of the bearer's turns.
	Rounds
	// NextAction falls on every roll of the bearer's next action.
	NextAction
	// NextRoll falls on the next roll that it applies to.
	NextRoll
	// UntilRemoved outlasts the scene, and goes with a character or a unit to
	// its next fight.
	UntilRemoved
)

var expiries = names.Words[Expiry]{Kind: "expiry", List: []string{"scene", "rounds", "next action", "next roll", "removed"}}

// String returns the expiry in lower-case words.
func (x Expiry) String() string { return expiries.String(x) }

// MarshalText implements [encoding.TextMarshaler].
func (x Expiry) MarshalText() ([]byte, error) { return expiries.Marshal(x) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (x *Expiry) UnmarshalText(text []byte) error { return expiries.Unmarshal(x, text) }

func (c *Combatant) startEffects(until Expiry) {
	for i := range c.state.effects {
		if c.state.effects[i].Until == until {
			c.edit().effects[i].started = true
		}
	}
}

// startEffects notes the effects that r will use up, and reports whether there
// are any. One that a hook adds during r is thus kept for the roll after.
func (r *Roll) startEffects() (some bool) {
	c := r.Actor
	for i := range c.state.effects {
		if x := &c.state.effects[i]; x.Until == NextRoll && x.appliesTo(r) {
			c.edit().effects[i].started, some = true, true
		}
	}
	return some
}

func (c *Combatant) countDownEffects() {
	for i := range c.state.effects {
		if x := &c.state.effects[i]; x.Until == Rounds && x.started {
			x = &c.edit().effects[i]
			x.Rounds, x.started = x.Rounds-1, false
		}
	}
	c.endEffects(func(x *timed) bool { return x.Until == Rounds && x.Rounds == 0 })
}

func (c *Combatant) endEffects(ends func(*timed) bool) {
	e := engine{c.fight}
	for i := 0; i < len(c.state.effects); {
		if !ends(&c.state.effects[i]) {
			i++
			continue
		}
		s := c.edit()
		if e.Listening() {
			e.Emit(EffectChanged{Who: c.Name(), Effect: s.effects[i].Effect, Ended: true})
		}
		s.effects = slices.Delete(s.effects, i, i+1)
	}
}
