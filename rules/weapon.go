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
	owner, place := StateOf(c).Weapon()
	return owner.profile.weapons[place]
}

// Wield puts one of c's weapons in its hand, at no cost in actions.
func (c *Combatant) Wield(weapon string) error {
	e := Engine{c.fight}
	i, err := StateOf(c).FindWeapon(weapon)
	if err != nil {
		return illegal(c, "wield "+weapon, err.Error())
	}
	return e.Change(func() error {
		if c.profile.wielding != nil {
			if err := c.profile.wielding(c, i); err != nil {
				return illegal(c, "wield "+weapon, err.Error())
			}
		}
		StateOf(c).SetWeapon(c, i)
		c.report(Changed{What: "weapon", Name: c.WeaponName()})
		return nil
	})
}

// FindWeapon returns the place of a weapon among the combatant's, or -1 for [Unarmed].
func (s State) FindWeapon(name string) (int, error) {
	c := s.c
	i := names.Index(c.profile.weapons, name)
	if i < 0 && !names.Equal(name, Unarmed) {
		return 0, names.Unknown("weapon", name, append(slices.Clip(c.profile.weapons), Unarmed))
	}
	return i, nil
}

// Weapon returns the owner of the weapon in hand, and its place among the owner's
// weapons, or -1 for none.
func (s State) Weapon() (owner *Combatant, place int) {
	if owner = s.c; owner.state.weaponOwner != 0 {
		owner = owner.fight.combatants[owner.state.weaponOwner-1]
	}
	return owner, int(s.c.state.weapon)
}

// SetWeapon puts one of owner's weapons, or with -1 none, in hand.
func (s State) SetWeapon(owner *Combatant, place int) {
	edited := s.c.edit()
	edited.weapon, edited.weaponOwner = int32(place), 0
	if owner != s.c {
		edited.weaponOwner = int32(owner.index) + 1
	}
	s.c.fight.index.update(s.c)
}
