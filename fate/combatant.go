package fate

import (
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Combatant is a [Character] in one fight.
type Combatant struct {
	*rules.Combatant
	*fixedData

	declared []Action // in force while hasDeclared is set
	intent   intent
	footing  footing  // on a field
	approach []Action // room for the built-in tactic's move
}

// fixedData is what never changes about a combatant. Clones of a fight share it.
type fixedData struct {
	character                 Character
	arms                      []arm // bare hands, and then the weapons
	dodge, resolve, alertness ability
}

// Of returns c as a Fate combatant, or nil if it is not one.
func Of(c *rules.Combatant) *Combatant {
	if c == nil {
		return nil
	}
	if r, ok := rules.StateOf(c).Role().(*role); ok {
		return (*Combatant)(r)
	}
	return nil
}

// role keeps the engine's calls out of Combatant's methods.
type role Combatant

func (r *role) CloneFor(c *rules.Combatant) rules.Role {
	return &role{Combatant: c, fixedData: r.fixedData, declared: cloneActions(r.declared)}
}

func (c *Combatant) state() rules.State { return rules.StateOf(c.Combatant) }

func (c *Combatant) engine() rules.Engine { return rules.EngineOf(c.Fight()) }

// Join adds a character to the fight.
func (h host) Join(e rules.Engine, character Character) (*Combatant, error) {
	if character.Armor.Name == "" && character.Armor.worn() {
		character.Armor.Name = plainArmor
	}
	if err := character.check(); err != nil {
		return nil, fmt.Errorf("%.80s: %w", character.Name, err)
	}
	c := &Combatant{fixedData: &fixedData{character: character.clone()}}
	_, err := e.Join(character.profile(&h.bareHands), func(joined *rules.Combatant) rules.Role {
		c.Combatant, c.character.At = joined, combat.PlaceOf(joined)
		c.dodge, c.resolve, c.alertness = c.ability(dodge), c.ability(resolve), c.ability(alertness)
		for _, w := range append([]Weapon{h.bareHands}, character.Weapons...) {
			c.arms = append(c.arms, arm{w, c.ability(w.skill()), w.reach()})
		}
		if character.Unaware {
			rules.StateOf(joined).SetEffect(unawareEffect(character.AlertnessDifficulty))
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
// [rules.UntilRemoved]. Other effects, situations, placed aspects and its place stay behind.
// Unless the next fight is in the same scene, call EndScene or [Fight.Rest] first.
//
// Vars belong to one fight, so they come back as they were given. To carry them
// on, set the result's Vars to c.Vars().All().
func (c *Combatant) Character() Character {
	next := c.character.clone()
	next.Track, next.Wounds = combat.OwnTrack(next.Track, standardTrack), c.Wounds().Record()
	next.Side, next.FatePoints, next.Resources = combat.NextSide(c.Combatant, next.Side), c.FatePoints(), c.Resources()
	next.Aspects, next.Effects = combat.OwnAspects(c.Combatant), combat.LastingEffects(c.Combatant)
	next.Situations, next.Unaware, next.AlertnessDifficulty, next.At = nil, false, 0, nil
	return next
}
