package majestic

import (
	"fmt"

	"github.com/frayrpg/fray/internal/engine"
	"github.com/frayrpg/fray/rules"
)

// A Combatant is a [Character] in one fight.
type Combatant struct {
	*rules.Combatant
	*build
}

// build is what never changes about a combatant. Clones of a fight share it.
type build struct {
	character Character
	traits    Traits
	bareHands *Weapon
}

// The counters of a combatant.
const (
	parries engine.Counter = iota // made in this round, as are the next two
	blocks
	dodges
	weaponsTaken // of its own, now in other hands
	initiativeTotal
	follower // the place of the one whose turn is next
)

// Of returns c as a Majestic combatant, or nil if it is not one.
func Of(c *rules.Combatant) *Combatant {
	if c == nil {
		return nil
	}
	r, _ := engine.RoleOf(c).(*role)
	return (*Combatant)(r)
}

// role keeps the engine's calls out of Combatant's methods.
type role Combatant

func (r *role) Twin(c *rules.Combatant) engine.Role { return &role{Combatant: c, build: r.build} }

func (r *role) ArmorBonus() int { return (*Combatant)(r).Armor().Bonus }

func (r *role) Wielding(weapon int) error { return (*Combatant)(r).recover(weapon) }

func (c *Combatant) engine() engine.Engine { return engine.Of(c.Fight()) }

// shared returns the engine's side of c, which may be nil.
func (c *Combatant) shared() *rules.Combatant {
	if c == nil {
		return nil
	}
	return c.Combatant
}

func (c *Combatant) count(k engine.Counter) int { return c.engine().Count(c.Combatant, k) }

func (c *Combatant) setCount(k engine.Counter, n int) { c.engine().SetCount(c.Combatant, k, n) }

// enlist adds a character to the fight, within a command.
func (f *Fight) enlist(character Character) (*Combatant, error) {
	if character.Armor.Name == "" && character.Armor.Bonus != 0 {
		character.Armor.Name = "armor"
	}
	if character.Shield.Name == "" && character.Shield.Bonus != 0 {
		character.Shield.Name = "shield"
	}
	if err := character.check(); err != nil {
		return nil, fmt.Errorf("%.80s: %w", character.Name, err)
	}
	c := &Combatant{build: &build{character: character.clone(), traits: character.Traits(), bareHands: &f.bareHands}}
	_, err := f.engine.Join(character.profile(f.penalties), func(joined *rules.Combatant) engine.Role {
		c.Combatant = joined
		c.setCount(initiativeTotal, c.traits.Initiative)
		if character.Surprised {
			f.engine.SetEffect(joined, mark(Surprised))
		}
		for i, w := range character.Weapons {
			if w.Dents > 0 {
				f.engine.SetEffect(joined, c.arm(i).mark(Dented, w.Dents))
			}
		}
		return (*role)(c)
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Character returns c for its next fight, with the wounds, fate points, resources
// and side that it has now, its own aspects, its effects that last
// [rules.UntilRemoved], and the damage to its gear. A broken weapon is gone; one
// that was dropped or taken is back. Other effects, conditions, situations and
// placed aspects stay behind.
//
// Vars belong to one fight, so they come back as they were given. To carry them
// on, set the result's Vars to c.Vars().All().
func (c *Combatant) Character() Character {
	next := c.character.clone()
	next.Track, next.Wounds = engine.OwnTrack(next.Track, standardTrack), c.Wounds().Record()
	next.Side, next.FatePoints, next.Resources = engine.NextSide(c.Combatant, next.Side), c.FatePoints(), c.Resources()
	next.Aspects, next.Effects = engine.OwnAspects(c.Combatant), engine.LastingEffects(c.Combatant, gearConditions...)
	next.Armor, next.Situations, next.Surprised, next.Weapons = c.Armor(), nil, false, nil
	for i := range c.character.Weapons {
		if w := c.arm(i).weapon(); w.Dents < dentsToBreak {
			next.Weapons = append(next.Weapons, w)
		}
	}
	return next
}
