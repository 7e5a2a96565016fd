package fate

import (
	"fmt"

	"github.com/frayrpg/fray/internal/engine"
	"github.com/frayrpg/fray/rules"
)

// A Combatant is a [Character] in one fight.
type Combatant struct {
	*rules.Combatant
	*build

	declared []Action // in force while hasDeclared is set
	intent   intent
}

// build is what never changes about a combatant. Clones of a fight share it.
type build struct {
	character                 Character
	arms                      []arm // bare hands, and then the weapons
	dodge, resolve, alertness ability
}

// Of returns c as a Fate combatant, or nil if it is not one.
func Of(c *rules.Combatant) *Combatant {
	if c == nil {
		return nil
	}
	if r, ok := engine.RoleOf(c).(*role); ok {
		return (*Combatant)(r)
	}
	return nil
}

// role keeps the engine's calls out of Combatant's methods.
type role Combatant

func (r *role) Twin(c *rules.Combatant) engine.Role {
	return &role{Combatant: c, build: r.build, declared: cloneActions(r.declared)}
}

func (c *Combatant) engine() engine.Engine { return engine.Of(c.Fight()) }

// enlist adds a character to the fight, within a command.
func enlist(e engine.Engine, character Character, bareHands Weapon) (*Combatant, error) {
	if character.Armor.Name == "" && character.Armor.worn() {
		character.Armor.Name = plainArmor
	}
	if err := character.check(); err != nil {
		return nil, fmt.Errorf("%.80s: %w", character.Name, err)
	}
	c := &Combatant{build: &build{character: character.clone()}}
	_, err := e.Join(character.profile(), func(joined *rules.Combatant) engine.Role {
		c.Combatant = joined
		c.dodge, c.resolve, c.alertness = c.ability(dodge), c.ability(resolve), c.ability(alertness)
		for _, w := range append([]Weapon{bareHands}, character.Weapons...) {
			c.arms = append(c.arms, arm{w, c.ability(w.skill())})
		}
		if character.Unaware {
			e.SetEffect(joined, unawareEffect(character.AlertnessDifficulty))
		}
		return (*role)(c)
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Armor returns what c wears.
func (c *Combatant) Armor() Armor { return c.character.Armor.clone() }

// HasShield reports whether c carries a shield.
func (c *Combatant) HasShield() bool { return c.character.Shield }

// Character returns c for its next fight, with the wounds, fate points, resources
// and side that it has now, its own aspects, and its effects that last
// [rules.UntilRemoved]. Other effects, situations and placed aspects stay behind.
// Unless the next fight is in the same scene, call EndScene or [Fight.Rest] first.
//
// Vars belong to one fight, so they come back as they were given. To carry them
// on, set the result's Vars to c.Vars().All().
func (c *Combatant) Character() Character {
	next := c.character.clone()
	next.Track, next.Wounds = engine.OwnTrack(next.Track, standardTrack), c.Wounds().Record()
	next.Side, next.FatePoints, next.Resources = engine.NextSide(c.Combatant, next.Side), c.FatePoints(), c.Resources()
	next.Aspects, next.Effects = engine.OwnAspects(c.Combatant), engine.LastingEffects(c.Combatant)
	next.Situations, next.Unaware, next.AlertnessDifficulty = nil, false, 0
	return next
}
