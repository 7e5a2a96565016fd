package rules

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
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

func (c *Combatant) cloneFor(f *Fight) *Combatant {
	t := &Combatant{fight: f, profile: c.profile, index: c.index}
	t.state.copyFrom(&c.state)
	if c.role != nil {
		t.role = c.role.CloneFor(t)
	}
	return t
}

// Fight returns the fight that c is in.
func (c *Combatant) Fight() *Fight { return c.fight }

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
		f.setStanding(c, c.edit().status, f.roster.side(side))
		c.report(Changed{What: "side", Name: side})
		if f.nesting == 0 {
			f.resume()
		}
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

// ArmorName returns the name of the armor that c wears, or "" if it has none.
func (c *Combatant) ArmorName() string { return c.profile.armor.Name }

// HasTag reports whether c has a tag. Tags mean nothing until a rule reads them.
func (c *Combatant) HasTag(tag string) bool { return names.Index(c.profile.tags, tag) >= 0 }

// Tags returns c's tags.
func (c *Combatant) Tags() []string { return copyOf(c.profile.tags) }

// Hidden reports whether a table keeps c's numbers from other players. It plays no part in the rules.
func (c *Combatant) Hidden() bool { return c.profile.hidden }

// Meta returns the JSON that the host gave with c. Fray never reads it.
func (c *Combatant) Meta() json.RawMessage { return slices.Clone(c.profile.meta) }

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
