package rules

import (
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// Unarmed is the name under which anyone may fight with no weapon.
const Unarmed = "unarmed"

// WeaponName returns the name of the weapon that c has in hand, or [Unarmed].
func (c *Combatant) WeaponName() string {
	if c.state.weapon < 0 {
		return Unarmed
	}
	return engine{c.fight}.WeaponOwner(c).profile.weapons[c.state.weapon]
}

// Wield puts one of c's weapons in its hand, at no cost in actions.
func (c *Combatant) Wield(weapon string) error {
	e := engine{c.fight}
	i, err := e.FindWeapon(c, weapon)
	if err != nil {
		return illegal(c, "wield "+weapon, err.Error())
	}
	return e.Change(func() error {
		if role, ok := c.role.(wielder); ok {
			if err := role.Wielding(i); err != nil {
				return illegal(c, "wield "+weapon, err.Error())
			}
		}
		e.SetInHand(c, i)
		c.report(Changed{What: "weapon", Name: c.WeaponName()})
		return nil
	})
}

// FindWeapon returns the place of a weapon among c's, or -1 for [Unarmed].
func (e engine) FindWeapon(c *Combatant, name string) (int, error) {
	i := names.Index(c.profile.weapons, name)
	if i < 0 && !names.Equal(name, Unarmed) {
		return 0, names.Unknown("weapon", name, append(slices.Clip(c.profile.weapons), Unarmed))
	}
	return i, nil
}

// InHand returns the place of the weapon that c holds among its owner's, or -1.
func (e engine) InHand(c *Combatant) int { return int(c.state.weapon) }

// SetInHand has c hold one of its own weapons, or -1, and reports nothing.
func (e engine) SetInHand(c *Combatant, weapon int) { e.SetInHandFrom(c, c, weapon) }

// SetInHandFrom is [engine.SetInHand] for a weapon that may be another's.
func (e engine) SetInHandFrom(c, owner *Combatant, weapon int) {
	s := c.edit()
	s.weapon, s.lender = int32(weapon), 0
	if owner != c {
		s.lender = int32(owner.index) + 1
	}
}

// WeaponOwner returns the one to whom the weapon in c's hand belongs.
func (e engine) WeaponOwner(c *Combatant) *Combatant {
	if c.state.lender == 0 {
		return c
	}
	return e.combatants[c.state.lender-1]
}

// A wielder is a [systemRole] that has a say in [Combatant.Wield].
type wielder interface {
	// Wielding runs just before one of its own weapons, or -1, comes to hand.
	// To refuse, it returns the reason and changes nothing.
	Wielding(weapon int) error
}
