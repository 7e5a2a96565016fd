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

// activeEffect is an effect on a combatant.
type activeEffect struct {
	Effect
	started bool // its round, action or roll is under way
}

func (x *activeEffect) appliesTo(r *Roll) bool {
	return x.On.Has(r.Kind) &&
		(x.Until != NextAction || r.inAction && (x.started || !r.Actor.state.acting)) &&
		(x.Skill == "" || names.Equal(x.Skill, r.Skill)) &&
		(x.Weapon == "" || names.Equal(x.Weapon, r.Weapon)) &&
		(x.Foe == "" || x.Foe == r.Target.Name())
}

// findEffect returns the place of the effect that x would renew, or -1.
func (s *state) findEffect(x *Effect) int {
	for i := range s.effects {
		if y := &s.effects[i]; x.On == y.On && !names.Apart(x.Name, y.Name) && x.Foe == y.Foe &&
			names.Equal(x.Name, y.Name) && names.Equal(x.Skill, y.Skill) && names.Equal(x.Weapon, y.Weapon) {
			return i
		}
	}
	return -1
}

// compareEffects gives effects an order that does not depend on when they began.
func compareEffects(a activeEffect, b Effect) int {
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
	if c.state.findEffect(&x) < 0 {
		if err := checkRoom(c, "effects", len(c.state.effects)); err != nil {
			return err
		}
	}
	e := Engine{c.fight}
	return e.Change(func() error {
		StateOf(c).SetEffect(x)
		if e.Listening() {
			e.Emit(EffectChanged{Who: c.Name(), Effect: x})
		}
		return nil
	})
}

// SetEffect is [Combatant.AddEffect] for a system's own effects. It checks and
// reports nothing.
func (s State) SetEffect(x Effect) {
	c := s.c
	edited := c.edit()
	if len(edited.effects) == 0 {
		edited.effects = append(edited.effects, activeEffect{Effect: x})
		return
	}
	if old := edited.findEffect(&x); old >= 0 {
		edited.effects = slices.Delete(edited.effects, old, old+1)
	}
	i, _ := slices.BinarySearchFunc(edited.effects, x, compareEffects)
	edited.effects = slices.Insert(edited.effects, i, activeEffect{Effect: x})
}

// FindMark returns c's first mark of this name. A mark is an effect that adds to no roll.
func (e internals) FindMark(c *Combatant, name string) (x Effect, ok bool) {
	if i := c.state.findMark(name); i >= 0 {
		return c.state.effects[i].Effect, true
	}
	return Effect{}, false
}

// HasMark reports whether FindMark would find one, and is quicker.
func (e internals) HasMark(c *Combatant, name string) bool { return c.state.findMark(name) >= 0 }

// WeaponMark returns the amount of a mark that c bears for one of its weapons.
func (e internals) WeaponMark(c *Combatant, name, weapon string) (amount int, ok bool) {
	for i := range c.state.effects {
		if x := &c.state.effects[i]; x.On == Only() && x.Foe == "" && names.Equal(x.Name, name) && names.Equal(x.Skill, "") && names.Equal(x.Weapon, weapon) {
			return x.Amount, true
		}
	}
	return 0, false
}

// HasEffectWithFoe reports whether any of c's effects names a foe.
func (e internals) HasEffectWithFoe(c *Combatant) bool {
	for i := range c.state.effects {
		if c.state.effects[i].Foe != "" {
			return true
		}
	}
	return false
}

// HasNarrowEffect reports whether c has an effect that falls on rolls of this kind
// only if they are of some skill or weapon.
func (e internals) HasNarrowEffect(c *Combatant, kind Kind) bool {
	for i := range c.state.effects {
		if x := &c.state.effects[i]; x.On.Has(kind) && (x.Skill != "" || x.Weapon != "") {
			return true
		}
	}
	return false
}

// HasEffects reports whether the combatant has any effect at all. Most have none.
func (s State) HasEffects() bool { return len(s.c.state.effects) > 0 }

func (s *state) findMark(name string) int {
	for i := range s.effects {
		if x := &s.effects[i]; !names.Apart(x.Name, name) && (x.Amount == 0 || x.On == Only()) && names.Equal(x.Name, name) {
			return i
		}
	}
	return -1
}

// MatchEffect returns the effect of the combatant's that like would renew, if there is one.
func (s State) MatchEffect(like Effect) (x Effect, ok bool) {
	c := s.c
	if i := c.state.findEffect(&like); i >= 0 {
		return c.state.effects[i].Effect, true
	}
	return Effect{}, false
}

// DropEffect ends the effect that [State.MatchEffect] finds, and reports nothing.
func (s State) DropEffect(like Effect) {
	c := s.c
	if i := c.state.findEffect(&like); i >= 0 {
		edited := c.edit()
		edited.effects = slices.Delete(edited.effects, i, i+1)
	}
}

// RemoveEffect ends every effect of this name that c has.
func (c *Combatant) RemoveEffect(name string) error {
	return c.fight.change(func() error {
		c.endEffects(func(x *activeEffect) bool { return names.Equal(x.Name, name) })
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
		if own := s.effects[i].Name; !names.Apart(own, name) && names.Equal(own, name) {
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
	// ThisRound ends with the round under way or, between rounds, with the next.
	ThisRound
)

var expiries = names.Words[Expiry]{Kind: "expiry", List: []string{"scene", "rounds", "next action", "next roll", "removed", "this round"}}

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
	if len(c.state.effects) == 0 {
		return
	}
	for i := range c.state.effects {
		if x := &c.state.effects[i]; x.Until == Rounds && x.started {
			x = &c.edit().effects[i]
			x.Rounds, x.started = x.Rounds-1, false
		}
	}
	c.endEffects(func(x *activeEffect) bool { return x.Until == Rounds && x.Rounds == 0 })
}

func (c *Combatant) endEffects(ends func(*activeEffect) bool) {
	e := Engine{c.fight}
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
