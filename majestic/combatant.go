package majestic

import (
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A Combatant is a [Character] in one fight.
type Combatant struct {
	*rules.Combatant
	*fixedData
}

// fixedData is what never changes about a combatant. Clones of a fight share it.
type fixedData struct {
	character         Character
	traits            Traits
	arms              []fixedArm // bare hands, and then its weapons
	dodging, blocking rules.Part
}

// The counters of a combatant.
const (
	parries rules.Counter = iota // made in this round, as are the next two
	blocks
	dodges
	weaponsTaken // of its own, now in other hands
	initiativeTotal
	nextInOrder       // the place of the one whose turn is next
	nextSetAside      // likewise, in the order setAside
	initiativeGiven   // 1 if the GM's total takes the place of its next roll
	delayedUntil      // the place of the one whom it waits for, or roundsEnd
	combatantCounters // how many there are
)

// Of returns c as a Majestic combatant, or nil if it is not one.
func Of(c *rules.Combatant) *Combatant {
	if c == nil {
		return nil
	}
	r, _ := rules.StateOf(c).Role().(*role)
	return (*Combatant)(r)
}

// role keeps the engine's calls out of Combatant's methods.
type role Combatant

func (r *role) CloneFor(c *rules.Combatant) rules.Role {
	return &role{Combatant: c, fixedData: r.fixedData}
}

func (c *Combatant) state() rules.State { return rules.StateOf(c.Combatant) }

func (c *Combatant) engine() rules.Engine { return rules.EngineOf(c.Fight()) }

// shared returns the engine's side of c, which may be nil.
func (c *Combatant) shared() *rules.Combatant {
	if c == nil {
		return nil
	}
	return c.Combatant
}

func (c *Combatant) count(k rules.Counter) int { return c.state().Count(k) }

func (c *Combatant) setCount(k rules.Counter, n int) { c.state().SetCount(k, n) }

// addCharacter adds a character to the fight, within a command.
func (f *Fight) addCharacter(character Character) (*Combatant, error) {
	if character.Armor.Name == "" && character.Armor.Bonus != 0 {
		character.Armor.Name = "armor"
	}
	if character.Shield.Name == "" && character.Shield.Bonus != 0 {
		character.Shield.Name = "shield"
	}
	if err := character.check(); err != nil {
		return nil, fmt.Errorf("%.80s: %w", character.Name, err)
	}
	c := &Combatant{fixedData: &fixedData{character: character.clone(), traits: character.Traits()}}
	_, err := f.engine.Join(character.profile(f.settings), func(joined *rules.Combatant) rules.Role {
		c.Combatant, c.character.At = joined, combat.PlaceOf(joined)
		c.setCount(initiativeTotal, c.traits.Initiative)
		c.dodging, c.blocking = c.part(acrobatics), c.part(shieldSkill)
		for i, w := range append([]Weapon{f.bareHands}, character.Weapons...) {
			unarmed := i == 0 || names.Equal(w.Name, rules.Unarmed)
			c.arms = append(c.arms, fixedArm{Weapon: w, place: i - 1, unarmed: unarmed, skill: c.part(w.skill()), span: w.reach()})
		}
		if character.Surprised {
			rules.StateOf(joined).SetEffect(mark(Surprised))
		}
		for i, w := range character.Weapons {
			if w.Dents > 0 {
				rules.StateOf(joined).SetEffect(c.arm(i).mark(Dented, w.Dents))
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
	next.Track, next.Wounds = combat.OwnTrack(next.Track, standardTrack), c.Wounds().Record()
	next.Side, next.FatePoints, next.Resources = combat.NextSide(c.Combatant, next.Side), c.FatePoints(), c.Resources()
	next.Aspects, next.Effects = combat.OwnAspects(c.Combatant), combat.LastingEffects(c.Combatant, gearConditions...)
	next.Armor, next.Situations, next.Surprised, next.Weapons, next.At = c.Armor(), nil, false, nil, nil
	for i := range c.character.Weapons {
		if w := c.arm(i).weapon(); w.Dents < dentsToBreak {
			next.Weapons = append(next.Weapons, w)
		}
	}
	return next
}
