package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

// An Effect adds Amount to its bearer's rolls for a time. With no amount, or on
// no kind of roll, it is a mark for rules to read.
type Effect struct {
	Name   string `json:"name"`
	Amount int    `json:"amount"`

	// These narrow the rolls that it falls on, if they are set.
	On     Kinds  `json:"on,omitempty"`
	Skill  string `json:"skill,omitempty"`
	Weapon string `json:"weapon,omitempty"`
	Foe    string `json:"foe,omitempty"` // the other party's name

	Until Expiry `json:"until"`
	// Rounds is how many rounds are left. Giving it implies Until: Rounds.
	Rounds int `json:"rounds,omitempty"`
}

// timed is an effect on a combatant.
type timed struct {
	Effect
	started bool // its round, action or roll is under way
}

func (x *timed) appliesTo(r *Roll) bool {
	return x.On.Has(r.Kind) &&
		(x.Until != NextAction || r.inAction && (x.started || !r.Actor.state.acting)) &&
		(x.Skill == "" || names.Equal(x.Skill, r.Skill)) &&
		(x.Weapon == "" || names.Equal(x.Weapon, r.Weapon)) &&
		(x.Foe == "" || x.Foe == r.Target.Name())
}

// findEffect returns the place of the effect that x would renew, or -1.
func (s *state) findEffect(x Effect) int {
	return slices.IndexFunc(s.effects, func(y timed) bool {
		return x.On == y.On && x.Foe == y.Foe &&
			names.Equal(x.Name, y.Name) && names.Equal(x.Skill, y.Skill) && names.Equal(x.Weapon, y.Weapon)
	})
}

// compareEffects gives effects an order that does not depend on when they began.
func compareEffects(a timed, b Effect) int {
	return cmp.Or(
		strings.Compare(a.Name, b.Name), strings.Compare(a.Foe, b.Foe),
		strings.Compare(a.Weapon, b.Weapon), strings.Compare(a.Skill, b.Skill), cmp.Compare(a.On, b.On),
	)
}

// implied returns x with the Until that its Rounds implies.
func (x Effect) implied() Effect {
	if x.Rounds != 0 && x.Until == Scene {
		x.Until = Rounds
	}
	return x
}

// Check reports what is wrong with x, or nil.
func (x Effect) Check() error {
	x = x.implied()
	if err := names.Check(x.Name); err != nil {
		return fmt.Errorf("an effect: %w", err)
	}
	for _, name := range [...]string{x.Skill, x.Weapon, x.Foe} {
		if name == "" {
			continue
		}
		if err := names.Check(name); err != nil {
			return fmt.Errorf("the effect %q: %w", x.Name, err)
		}
	}
	switch {
	case x.Until == Rounds && (x.Rounds < 1 || x.Rounds > MaxNumber):
		return fmt.Errorf("the effect %q must last 1 to %d rounds, not %d", x.Name, MaxNumber, x.Rounds)
	case x.Until != Rounds && x.Rounds != 0:
		return fmt.Errorf("the effect %q cannot last both for rounds and until %q", x.Name, x.Until)
	}
	return cmp.Or(expiries.Check(x.Until), checkNumber(x.Name, x.Amount))
}

// AddEffect puts an effect on c. It replaces one with the same name that falls
// on the same rolls, so using a power twice renews it and does not stack.
func (c *Combatant) AddEffect(x Effect) error {
	x = x.implied()
	if err := x.Check(); err != nil {
		return err
	}
	if c.state.findEffect(x) < 0 {
		if err := checkRoom(c, "effects", len(c.state.effects)); err != nil {
			return err
		}
	}
	e := engine{c.fight}
	return e.Change(func() error {
		e.SetEffect(c, x)
		if e.Listening() {
			e.Emit(EffectChanged{Who: c.Name(), Effect: x})
		}
		return nil
	})
}

// SetEffect is [Combatant.AddEffect] for a system's own effects. It checks and
// reports nothing.
func (e engine) SetEffect(c *Combatant, x Effect) {
	s := c.edit()
	if old := s.findEffect(x); old >= 0 {
		s.effects = slices.Delete(s.effects, old, old+1)
	}
	i, _ := slices.BinarySearchFunc(s.effects, x, compareEffects)
	s.effects = slices.Insert(s.effects, i, timed{Effect: x})
}

// FindMark returns c's first effect of this name that adds to no roll.
func (e engine) FindMark(c *Combatant, name string) (x Effect, ok bool) {
	for i := range c.state.effects {
		if x := &c.state.effects[i]; (x.Amount == 0 || x.On == Only()) && names.Equal(x.Name, name) {
			return x.Effect, true
		}
	}
	return Effect{}, false
}

// MatchEffect returns the effect of c's that like would renew, if there is one.
func (e engine) MatchEffect(c *Combatant, like Effect) (x Effect, ok bool) {
	if i := c.state.findEffect(like); i >= 0 {
		return c.state.effects[i].Effect, true
	}
	return Effect{}, false
}

// DropEffect ends the effect that [engine.MatchEffect] finds, and reports nothing.
func (e engine) DropEffect(c *Combatant, like Effect) {
	if i := c.state.findEffect(like); i >= 0 {
		s := c.edit()
		s.effects = slices.Delete(s.effects, i, i+1)
	}
}

// RemoveEffect ends every effect of this name that c has.
func (c *Combatant) RemoveEffect(name string) error {
	return c.fight.change(func() error {
		c.endEffects(func(x *timed) bool { return names.Equal(x.Name, name) })
		return nil
	})
}

// Effect returns c's first effect of this name, if it has one.
func (c *Combatant) Effect(name string) (x Effect, ok bool) {
	if i := c.state.effectNamed(name); i >= 0 {
		return c.state.effects[i].Effect, true
	}
	return Effect{}, false
}

// HasEffect reports whether c has an effect of this name.
func (c *Combatant) HasEffect(name string) bool {
	return len(c.state.effects) > 0 && c.state.effectNamed(name) >= 0
}

func (s *state) effectNamed(name string) int {
	for i := range s.effects {
		if names.Equal(s.effects[i].Name, name) {
			return i
		}
	}
	return -1
}

// Effects returns c's effects, in order of name.
func (c *Combatant) Effects() (effects []Effect) {
	for _, x := range c.state.effects {
		effects = append(effects, x.Effect)
	}
	return effects
}
