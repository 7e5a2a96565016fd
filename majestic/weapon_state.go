package majestic

import (
	"errors"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// An arm is one weapon in the fight, or someone's bare hands. What has happened
// to it is kept among its owner's effects, whoever holds it.
type arm struct {
	*fixedArm
	owner *Combatant
}

// fixedArm is what never changes about an arm.
type fixedArm struct {
	Weapon
	place   int // among the owner's weapons, or -1
	unarmed bool
	skill   rules.Part // with the owner's rating
	span    rules.Reach
}

func (c *Combatant) arm(place int) arm { return arm{&c.arms[place+1], c} }

// skillWith returns c's skill with a weapon, which may be another's.
func (c *Combatant) skillWith(a arm) rules.Part {
	if a.owner != c {
		return c.part(a.skill.Name)
	}
	return a.skill
}

// exists reports whether a is a weapon: not bare hands, nor the zero value.
func (a arm) exists() bool { return a.fixedArm != nil && !a.unarmed }

func (a arm) mark(name string, n int) rules.Effect {
	x := counted(name, n)
	x.Weapon = a.Name
	if name == Dented || name == Taken {
		x.Until = rules.UntilRemoved
	}
	return x
}

func (a arm) state(name string) (amount int, ok bool) {
	if !a.owner.state().HasEffects() {
		return 0, false
	}
	return inlined.Internals(a.owner.Fight()).WeaponMark(a.owner.Combatant, name, a.Name)
}

func (a arm) dents() int {
	n, _ := a.state(Dented)
	return max(0, min(n, dentsToBreak))
}

func (a arm) weapon() Weapon {
	w := a.Weapon
	w.Dents = a.dents()
	return w
}

// holder returns the one who has taken a from its owner, or nil.
func (a arm) holder() *Combatant {
	if a.owner.count(weaponsTaken) > 0 {
		for _, c := range a.owner.engine().All() {
			if other := Of(c); other != a.owner && other.inHand() == a {
				return other
			}
		}
	}
	return nil
}

// whereabouts is where a weapon is, as its owner sees it.
type whereabouts uint8

const (
	atHand whereabouts = iota
	onTheGround
	withFoe
	broken
)

var whereaboutsErrors = [...]error{
	onTheGround: errors.New("it lies on the ground, and two actions fetch it"),
	withFoe:     errors.New("a foe has taken it"),
	broken:      errors.New("it is broken"),
}

func (a arm) whereabouts() whereabouts {
	_, dropped := a.state(Dropped)
	switch holder := a.holder(); {
	case a.dents() == dentsToBreak:
		return broken
	case holder != nil && (holder.Standing() || !holder.Present()):
		return withFoe
	case dropped || holder != nil:
		return onTheGround
	}
	return atHand
}

func (c *Combatant) inHand() arm {
	owner, place := c.state().Weapon()
	if owner != c.Combatant {
		c = Of(owner)
	}
	return c.arm(place)
}

// usable returns the weapon in hand or, while that is pinned, bare hands.
func (c *Combatant) usable() arm {
	if c.is(Pinned) {
		return c.arm(-1)
	}
	return c.inHand()
}

// meleeWeapon returns the weapon in hand, or bare hands if that is no use in melee.
func (c *Combatant) meleeWeapon() arm {
	if weapon := c.usable(); !weapon.Ranged {
		return weapon
	}
	return c.arm(-1)
}

// Weapon returns the weapon that c has in hand.
func (c *Combatant) Weapon() Weapon { return c.inHand().weapon() }

// Armed reports whether c has a weapon in hand.
func (c *Combatant) Armed() bool { return c.inHand().exists() }

// release empties c's hand, and returns what was in it.
func (c *Combatant) release() arm {
	weapon := c.inHand()
	c.end(Pinned)
	if owner := weapon.owner; owner != c {
		owner.state().DropEffect(weapon.mark(Taken, 0))
		owner.setCount(weaponsTaken, owner.count(weaponsTaken)-1)
	}
	c.state().SetWeapon(c.Combatant, -1)
	return weapon
}

func (c *Combatant) drop() {
	if c.Armed() {
		weapon := c.release()
		weapon.owner.begin(weapon.mark(Dropped, actionsToFetch))
	}
}

func (c *Combatant) dent() {
	if weapon := c.inHand(); weapon.exists() {
		dents := weapon.dents() + 1
		if dents >= dentsToBreak {
			c.release()
		}
		weapon.owner.begin(weapon.mark(Dented, dents))
	}
}

// seize takes the weapon from foe's hand into c's.
func (c *Combatant) seize(foe *Combatant) {
	weapon := foe.release()
	c.state().SetWeapon(weapon.owner.Combatant, weapon.place)
	if weapon.owner != c {
		weapon.owner.setCount(weaponsTaken, weapon.owner.count(weaponsTaken)+1)
		weapon.owner.begin(weapon.mark(Taken, 0))
	}
	if e := c.engine(); e.Listening() {
		e.Emit(rules.Changed{Who: c.Name(), What: "weapon", Name: weapon.Name})
	}
}

// prepareToWield makes way for one of c's weapons to come to hand, from wherever it
// lies. A weapon that c has pinned or has taken from another is let fall.
func (c *Combatant) prepareToWield(place int) error {
	weapon := c.arm(place)
	if where := weapon.whereabouts(); where == withFoe || where == broken {
		return whereaboutsErrors[where]
	}
	if holder := weapon.holder(); holder != nil {
		holder.release()
	}
	if held := c.inHand(); held != weapon && (held.owner != c || c.is(Pinned)) {
		c.drop()
	}
	c.state().DropEffect(weapon.mark(Dropped, 0))
	return nil
}

// fetch spends one action on getting a weapon back.
func (c *Combatant) fetch(weapon arm) {
	left, dropped := weapon.state(Dropped)
	if !dropped { // its taker has fallen
		weapon.holder().release()
		left = actionsToFetch
	}
	if left > 1 {
		c.begin(weapon.mark(Dropped, left-1))
	} else {
		c.engine().Fail(c.Wield(weapon.Name))
	}
}

func (a arm) called(name string) bool { return names.Equal(a.Name, name) }
