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
	if a.Weapon != "" && !c.inHand().called(a.Weapon) {
		if _, err := f.engine.FindWeapon(c.Combatant, a.Weapon); err != nil {
			return err
		}
	}
	switch {
	case (a.Verb == Attack || a.Verb == Close) && a.Target == c.Name():
		return errSelf
	case a.Verb == Ready && a.Weapon == "":
		return errNoWeapon
	case a.Verb == Use:
		return f.checkPowerForm(c, a)
	}
	return verbs.Check(a.Verb)
}

func (f *Fight) checkPowerForm(c *Combatant, a *Action) error {
	p, err := c.Power(a.Power)
	switch {
	case err != nil:
		return err
	case p.Delivery != rules.Riding && a.Weapon != "":
		return errNotRiding
	}
	return f.engine.CheckReach(c.Combatant, p, 1+len(a.Also))
}
