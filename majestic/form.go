package majestic

import (
	"errors"
	"fmt"

	"github.com/frayrpg/fray/rules"
)

var (
	errSelf      = errors.New("it needs another as its target")
	errNoWeapon  = errors.New("name the weapon")
	errNotRiding = errors.New("only a power that rides on a melee attack takes a weapon")
)

// checkForm holds an action of c's only to what cannot change in a fight. It
// tells a mistake from an action that is merely not legal now.
func (f *Fight) checkForm(c *Combatant, a *Action) error {
	if field := a.unusedField(); field != "" {
		return fmt.Errorf("this action takes no %s", field)
	}
	for i, name := range append([]string{a.Target}, a.Also...) {
		if name == "" && i == 0 {
			continue
		}
		if _, err := f.Combatant(name); err != nil {
			return err
		}
	}
	weapon := c.inHand()
	if a.Weapon != "" && !weapon.called(a.Weapon) {
		place, err := f.engine.FindWeapon(c.Combatant, a.Weapon)
		if err != nil {
			return err
		}
		weapon = c.arm(place)
	}
	switch {
	case (a.Verb == Attack || a.Verb == Close) && a.Target == c.Name():
		return errSelf
	case a.Verb == Ready && a.Weapon == "":
		return errNoWeapon
	case a.Verb == Use:
		return f.checkPowerForm(c, a, weapon)
	}
	return verbs.Check(a.Verb)
}

func (f *Fight) checkPowerForm(c *Combatant, a *Action, weapon arm) error {
	p, err := c.Power(a.Power)
	switch {
	case err != nil:
		return err
	case p.Delivery != rules.Riding && a.Weapon != "":
		return errNotRiding
	case a.Weapon != "" && weapon.Ranged:
		return cannotRide(weapon)
	}
	return f.engine.CheckAim(c.Combatant, p, a.Target, a.Also)
}
