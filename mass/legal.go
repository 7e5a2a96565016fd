package mass

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Legal returns the actions that a unit or a character may declare now: attacks
// on foes with each weapon, each power on one target at a time, and the rest. A
// Maneuver is listed once, at Average and with no aspect. On a field it lists only
// what reaches if nobody moves, and the moves toward each foe beyond reach and away
// from each. It is empty if the combatant is out of the fight. Once the battle is over, it has
// those that [Fight.Declare] still takes.
func (f *Fight) Legal(name string) (legal []Action, err error) {
	c, err := f.Combatant(name)
	if err != nil || !c.Standing() {
		return nil, err
	}
	err = combat.Look(f.Fight, func() {
		legal = slices.DeleteFunc(f.offers(c), func(a Action) bool { return f.Over() && !isPeaceful(c, a) || f.check(c, &a) != nil })
	})
	if err != nil {
		return nil, err
	}
	return legal, nil
}

// offers returns the single actions that c might take. Some may be illegal.
func (f *Fight) offers(c *rules.Combatant) (offers []Action) {
	same := map[fate.Verb]Verb{fate.Attack: Attack, fate.Use: Use, fate.FirstAid: FirstAid}
	for _, a := range f.host.TargetedActions(c) {
		offers = append(offers, Action{Verb: same[a.Verb], Target: a.Target, Weapon: a.Weapon, Power: a.Power})
	}
	for _, v := range verbs.Listed {
		if v == Move {
			for _, way := range combat.WaysToOffer(c) {
				offers = append(offers, moveOf(c, way))
			}
		} else if v == Maneuver || !verbs.Rows[v].Takes("target") {
			offers = append(offers, Action{Verb: v})
		}
	}
	for name, target := range combat.HouseOffers(c) {
		offers = append(offers, Action{Verb: Custom, Name: name, Target: target})
	}
	return offers
}

var (
	errNoFoe = errors.New("no foe stands")
	errSelf  = errors.New("an attack needs another as its target")
)

// These are the common reasons for an action to lapse. They make their text
// only when asked, so that a round with no listener allocates nothing.
type (
	outError         struct{ target *rules.Combatant }
	notBleedingError struct{ target *rules.Combatant }
)

func (e outError) Error() string { return e.target.Name() + " is out of the fight" }

func (e notBleedingError) Error() string { return e.target.Name() + " is not bleeding" }

func outOfTheFight(c *rules.Combatant) string {
	return "out of the fight (" + c.Status().String() + ")"
}

// check reports why c cannot take this action as things stand, or nil.
func (f *Fight) check(c *rules.Combatant, a *Action) error { return f.checkFor(c, a, rightNow) }

// checkFor is check for an action that must reach its targets at the given time.
func (f *Fight) checkFor(c *rules.Combatant, a *Action, when timing) error {
	if !c.Standing() {
		return combat.Illegal(c, "act", outOfTheFight(c))
	}
	err := cmp.Or(f.checkFields(a), f.checkFree(a), f.checkMeans(c, a))
	if err == nil && a.Verb == Use {
		err = f.checkUse(c, a, when)
	} else if err == nil {
		_, err = f.target(c, a, when)
	}
	for i := 0; i < len(a.Free) && err == nil; i++ {
		err = f.check(c, &a.Free[i])
	}
	if err == nil && len(a.Free) > 0 {
		err = f.checkCostWithFree(c, a)
	}
	if err == nil {
		err = f.allow(c, a)
	}
	if err != nil { // a.String copies a
		return combat.Refuse(c, a.Phrase, err)
	}
	return nil
}

// checkForm holds an action of c's only to what cannot change in a fight, its
// power aside.
func (f *Fight) checkForm(c *rules.Combatant, a *Action) error {
	err := cmp.Or(f.checkFields(a), f.checkFree(a), f.checkMeans(c, a))
	for _, name := range append([]string{a.Target}, a.Also...) {
		if name != "" && err == nil {
			_, err = f.Combatant(name)
		}
	}
	for i := 0; i < len(a.Free) && err == nil; i++ {
		err = f.checkForm(c, &a.Free[i])
	}
	if err == nil && a.Verb == Attack && a.Target == c.Name() {
		return errSelf
	}
	return err
}

// checkPowerForm is checkForm for the action's power, if it uses one.
func (f *Fight) checkPowerForm(c *rules.Combatant, a *Action) error {
	if a.Verb != Use {
		return nil
	}
	p, _, err := f.powerOf(c, a)
	if err != nil {
		return err
	}
	return combat.CheckTargetCount(c, p, 1+len(a.Also))
}

// checkPowerAim is checkPowerForm for a fresh choice, which is also held to the
// weapon and the targets that it names.
func (f *Fight) checkPowerAim(c *rules.Combatant, a *Action) error {
	if a.Verb != Use {
		return nil
	}
	switch p, weapon, err := f.powerOf(c, a); {
	case err != nil:
		return err
	case a.Weapon != "" && weapon.Ranged:
		return cannotRide(weapon)
	default:
		return combat.CheckAim(c, p, a.Target, a.Also)
	}
}

func cannotRide(ranged *fate.Weapon) error {
	return fmt.Errorf("it rides on a melee attack, and %s is ranged", ranged.Name)
}

// checkFields reports what is wrong with a whoever takes it.
func (f *Fight) checkFields(a *Action) error {
	err := verbs.CheckFields(f.Fight, a.Verb, a.Name, new(a.shared()))
	for _, name := range [...]string{a.Skill, a.Aspect} {
		if name != "" {
			err = cmp.Or(err, names.Check(name))
		}
	}
	return err
}

// checkMeans reports whether c has what the action is done with, and can go its way.
func (f *Fight) checkMeans(c *rules.Combatant, a *Action) error {
	if err := checkWay(c, a); err != nil {
		return err
	}
	if hero := fate.Of(c); hero != nil {
		_, err := f.host.Weapon(hero, a.Weapon)
		return err
	}
	switch {
	case a.Verb == FirstAid || a.Verb == Use:
		return errors.New("only a character can; a unit's action is a maneuver or an attack")
	case a.Weapon != "" || a.Skill != "":
		return errors.New("a unit rolls Combat, and has no weapon or skill")
	}
	return nil
}

// target returns the target of an action that is not a power, if it has one, or
// the reason why it is not fit for the action.
func (f *Fight) target(c *rules.Combatant, a *Action, when timing) (*rules.Combatant, error) {
	if f.HasField() {
		if err := f.checkGuide(c, a); err != nil {
			return nil, err
		}
	}
	name := targetOf(c, a)
	if name == "" {
		if a.Verb == Attack {
			return nil, errNoFoe
		}
		return nil, nil
	}
	t, err := f.Combatant(name)
	switch {
	case err != nil:
		return nil, err
	case a.Verb == Attack && t == c:
		return nil, errSelf
	case gone(t) || a.Verb == Attack && !t.Standing():
		return nil, outError{t}
	case a.Verb == FirstAid && t.Bleeding() == 0:
		return nil, notBleedingError{t}
	}
	return t, f.checkReach(c, a, t, when)
}

// gone reports whether c has left the field, as a broken unit has.
func gone(c *rules.Combatant) bool { return !c.Present() || c.Status() == rules.Broken }

func (f *Fight) checkUse(c *rules.Combatant, a *Action, when timing) error {
	p, _, err := f.readyPower(c, a)
	if err != nil {
		return err
	}
	targets, err := f.appendTargets(make([]*rules.Combatant, 0, combat.FewTargets), c, a)
	if err = cmp.Or(err, rules.StateOf(c).CheckCost(p)); err != nil {
		return err
	}
	return f.checkTargets(c, a, p, targets, when)
}

// readyPower returns the power of an action and the weapon that it rides on, if
// that weapon is fit for it.
func (f *Fight) readyPower(c *rules.Combatant, a *Action) (p *rules.Power, weapon *fate.Weapon, err error) {
	if p, weapon, err = f.powerOf(c, a); err != nil {
		return nil, nil, err
	}
	if weapon != nil && weapon.Ranged {
		return nil, nil, cannotRide(weapon)
	}
	return p, weapon, nil
}

// powerOf returns the power of an action, and the weapon that it rides on, if any.
func (f *Fight) powerOf(c *rules.Combatant, a *Action) (*rules.Power, *fate.Weapon, error) {
	switch p, err := c.Power(a.Power); {
	case err != nil:
		return nil, nil, err
	case p.Delivery == rules.Riding:
		return p, f.weapon(c, a.Weapon), nil
	case a.Weapon != "":
		return nil, nil, errors.New("only a power that rides on a melee attack takes a weapon")
	default:
		return p, nil, nil
	}
}

// appendTargets appends those whom c's use of a power names.
func (f *Fight) appendTargets(targets []*rules.Combatant, c *rules.Combatant, a *Action) ([]*rules.Combatant, error) {
	first := targetOf(c, a)
	if first == "" {
		return nil, errNoFoe
	}
	return combat.AppendTargets(targets, f.Fight, first, a.Also)
}

func (f *Fight) checkTargets(c *rules.Combatant, a *Action, p *rules.Power, targets []*rules.Combatant, when timing) error {
	for _, t := range targets {
		if gone(t) || p.Delivery != rules.Ally && !t.Standing() {
			return outError{t}
		}
	}
	err := combat.CheckTargets(c, p, targets)
	for i := 0; i < len(targets) && err == nil; i++ {
		err = f.checkReach(c, a, targets[i], when)
	}
	return err
}
