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

// Character returns c for its next fight, with the wounds, fate points and
// resources that it has now. Situations, effects, placed aspects and changes to
// its vars stay behind. Unless the next fight is in the same scene, call
// EndScene or [Fight.Rest] first.
func (c *Combatant) Character() Character {
	next := c.character.clone()
	next.Wounds, next.FatePoints, next.Resources = c.Wounds().Record(), c.FatePoints(), c.Resources()
	next.Aspects = nil
	for _, a := range c.Aspects() {
		if !a.Placed {
			next.Aspects = append(next.Aspects, a.Name)
		}
	}
	next.Situations, next.Unaware, next.AlertnessDifficulty = nil, false, 0
	if next.Side != "" || c.Side() != c.Name() {
		next.Side = c.Side()
	}
	return next
}
