package rules

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// A Combatant is a character or a unit in one fight, as every system sees it.
// Its system's Of function, such as fate.Of, gives the rest.
//
// Skills, tags, aspects, situations, resources, weapons, powers and effects
// are found by name in any case, and with underscores for spaces.
type Combatant struct {
	fight   *Fight
	profile *profile
	role    Role
	index   int
	stamp   uint64 // the checkpoint for which state was last saved
	state   state
}

// state is all that can change about a combatant.
type state struct {
	flat
	effects    []timed // sorted
	vars       []variable
	aspects    []Aspect
	situations []Part
	resources  []Part
}

// flat is the part of a state that assignment copies.
type flat struct {
	wounds     track.Wounds
	held       track.Wounds // as they were when the action under way began
	stress     track.Stress
	counters   [MaxCounters]int32
	side       int32
	weapon     int32
	fatePoints int32
	status     Status
	acting     bool
}

func (s *state) copyFrom(o *state) {
	s.flat = o.flat
	refill(&s.effects, o.effects)
	refill(&s.vars, o.vars)
	refill(&s.aspects, o.aspects)
	refill(&s.situations, o.situations)
	refill(&s.resources, o.resources)
}

func refill[T any](to *[]T, from []T) {
	if len(*to)+len(from) > 0 {
		*to = append((*to)[:0], from...)
	}
}

func (c *Combatant) twin(f *Fight) *Combatant {
	t := &Combatant{fight: f, profile: c.profile, index: c.index}
	t.state.copyFrom(&c.state)
	if c.role != nil {
		t.role = c.role.Twin(t)
	}
	return t
}

// Fight returns the fight that c is in.
func (c *Combatant) Fight() *Fight { return c.fight }

// Role returns the system's side of c, for the system's Of function.
func (c *Combatant) Role() Role { return c.role }

// Name returns c's name, which is unique in its fight, or "" if c is nil.
func (c *Combatant) Name() string {
	if c == nil {
		return ""
	}
	return c.profile.name
}

// Index returns c's place in the encounter's order, from 0.
func (c *Combatant) Index() int { return c.index }

// Side returns the name of c's side.
func (c *Combatant) Side() string { return c.fight.roster.sides[c.state.side].name }

// SetSide moves c to another side, which may be new.
func (c *Combatant) SetSide(side string) error {
	if err := names.Check(side); err != nil {
		return fmt.Errorf("a side: %w", err)
	}
	f := c.fight
	if _, known := f.roster.sideByName[side]; !known && len(f.roster.sides) >= 2*MaxCombatants {
		return fmt.Errorf("the fight has had %d sides, which is the limit", len(f.roster.sides))
	}
	return f.change(func() error {
		f.place(c, c.edit().status, f.roster.side(side))
		c.report(Changed{What: "side", Name: side})
		f.resume()
		return nil
	})
}

// Skill returns the rating that c was given in a skill, if any.
func (c *Combatant) Skill(name string) (rating int, listed bool) {
	if i := findPart(c.profile.skills, name); i >= 0 {
		return c.profile.skills[i].Amount, true
	}
	return 0, false
}

// Skills returns the skills that c was given, in order of name.
func (c *Combatant) Skills() []Part { return copyOf(c.profile.skills) }

// HasTag reports whether c has a tag. Tags mean nothing until a rule reads them.
func (c *Combatant) HasTag(tag string) bool { return names.Index(c.profile.tags, tag) >= 0 }

// Tags returns c's tags.
func (c *Combatant) Tags() []string { return copyOf(c.profile.tags) }

// Meta returns the JSON that the host gave with c. Fray never reads it.
func (c *Combatant) Meta() json.RawMessage { return slices.Clone(c.profile.meta) }

// Unarmed is the name under which anyone may fight with no weapon.
const Unarmed = "unarmed"

// WeaponName returns the name of the weapon that c has in hand, or [Unarmed].
func (c *Combatant) WeaponName() string {
	if c.state.weapon < 0 {
		return Unarmed
	}
	return c.profile.weapons[c.state.weapon]
}

// Wield puts one of c's weapons in its hand, at no cost in actions.
func (c *Combatant) Wield(weapon string) error {
	e := Engine{c.fight}
	i, err := e.FindWeapon(c, weapon)
	if err != nil {
		return Illegal(c, "wield "+weapon, err.Error())
	}
	return e.Change(func() error {
		e.SetInHand(c, i)
		c.report(Changed{What: "weapon", Name: c.WeaponName()})
		return nil
	})
}

// FindWeapon returns the place of a weapon among c's, or -1 for [Unarmed].
func (e Engine) FindWeapon(c *Combatant, name string) (int, error) {
	i := names.Index(c.profile.weapons, name)
	if i < 0 && !names.Equal(name, Unarmed) {
		return 0, names.Unknown("weapon", name, append(slices.Clip(c.profile.weapons), Unarmed))
	}
	return i, nil
}

// InHand returns the place of the weapon that c holds, or -1.
func (e Engine) InHand(c *Combatant) int { return int(c.state.weapon) }

// SetInHand changes what [Engine.InHand] returns, and reports nothing.
func (e Engine) SetInHand(c *Combatant, weapon int) { c.edit().weapon = int32(weapon) }

// report records a change to c.
func (c *Combatant) report(change Changed) {
	if e := (Engine{c.fight}); e.Listening() {
		if c != e.scene {
			change.Who = c.Name()
		}
		change.Rule = e.runningRule()
		e.Emit(change)
	}
}
