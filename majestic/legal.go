package majestic

import (
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A step is a legal action, with what it names looked up and what it leaves
// out filled in.
type step struct {
	Action
	target *Combatant
	weapon arm // the zero value for a power that needs none
	power  *rules.Power
}

func (s *step) isAttack() bool {
	return s.Verb == Attack || s.power != nil && s.power.Delivery != rules.Ally
}

// plan returns the step for an action of c's, or says why it is illegal.
func (f *Fight) plan(c *Combatant, a Action) (s step, _ error) {
	s.Action = a
	if err := f.check(c, &s); err != nil { // s.String copies s
		return s, combat.Refuse(c.Combatant, s.phrase, err)
	}
	return s, nil
}

// check fills s in, and returns the reason why c cannot take it, or nil.
func (f *Fight) check(c *Combatant, s *step) error {
	f.preferHouseDelay(&s.Action)
	if err := f.checkTurn(c, s); err != nil {
		return err
	}
	return f.checkInTurn(c, s)
}

// checkInTurn is check for a well-formed action of one who has an action left.
func (f *Fight) checkInTurn(c *Combatant, s *step) error {
	if s.Verb == Pass {
		return nil
	}
	if err := f.checkStep(c, s); err != nil {
		return err
	}
	return f.allow(c, s)
}

func (f *Fight) checkTurn(c *Combatant, s *step) error {
	current := f.Current()
	switch err := verbs.CheckFields(f.Fight, s.Verb, s.Name, new(s.shared())); {
	case err != nil:
		return err
	case !c.Standing():
		return fmt.Errorf("out of the fight (%s)", c.Status())
	case f.Over() && c.isPeaceful(s.Action):
	case current != c && c.hasDelayed():
		return errors.New("the turn is delayed")
	case current == nil:
		return errors.New("it is nobody's turn")
	case current != c:
		return fmt.Errorf("it is %s's turn", current.Name())
	case s.Verb == Custom && f.count(freeTaken)&f.freeBit(s.Name) != 0:
		return combat.ErrFreeTwice
	case f.count(actionsLeft) == 0 && s.Verb != Pass && f.freeBit(s.Name) == 0:
		return errors.New("a turn has two actions, and both are spent")
	}
	return nil
}

// isPeaceful reports whether an action of c's can follow a fight.
func (c *Combatant) isPeaceful(a Action) bool {
	return slices.Contains([]Verb{Bind, Move, Stand, Struggle, Ready, Fetch, Other}, a.Verb) ||
		a.Verb == Use && combat.IsForAllies(c.Combatant, a.Power) ||
		a.Verb == Custom && combat.IsOnAlly(c.Combatant, a.Name, a.Target)
}

// arePeaceful reports whether c has actions, and each can follow a fight.
func (c *Combatant) arePeaceful(actions []Action) bool {
	for _, a := range actions {
		if !c.isPeaceful(a) {
			return false
		}
	}
	return len(actions) > 0
}

func (f *Fight) checkStep(c *Combatant, s *step) (err error) {
	if (s.Verb == Move || s.Verb == Close || s.Verb == Fetch || s.Verb == Flee) && c.immobilizedBy() != "" {
		return errors.New("one who is " + c.immobilizedBy() + " cannot move")
	}
	if s.Verb == Delay {
		return f.checkDelay(c, s)
	}
	if s.Verb == Use {
		if s.power, err = c.Power(s.Power); err != nil {
			return err
		}
	}
	if err := f.findTarget(c, s); err != nil {
		return err
	}
	switch {
	case s.Verb == Attack || s.Verb == Use:
		return f.checkAttackOrUse(c, s)
	case s.Verb == Ready || s.Verb == Fetch:
		return c.checkWeaponChange(s)
	case s.Verb == Move:
		return f.checkMove(c, s)
	case s.Verb == Close && c.inMeleeWith(s.target):
		return errors.New("they are already in melee")
	case s.Verb == Stand && !c.is(Prone):
		return errors.New("only one who is prone can stand up")
	case s.Verb == Struggle && !c.is(Held) && !c.is(Pinned):
		return errors.New("only one who is held or pinned can struggle")
	case s.Verb == Bind && s.target.Bleeding() == 0:
		return errors.New(s.Target + " is not bleeding")
	case s.Verb == Bind:
		return c.checkDistance(s, s.target)
	case s.Verb == Flee && !c.is(Away) && f.count(actionsLeft) < actionsPerTurn:
		return errors.New("fleeing from melee takes the whole turn")
	}
	return nil
}

func (f *Fight) findTarget(c *Combatant, s *step) (err error) {
	hostile := s.isAttack() || s.Verb == Close
	if s.Verb == Custom && s.Target == "" {
		s.Target = combat.DefaultTarget(c.Combatant, s.Name)
	}
	switch {
	case s.Target != "":
		s.target, err = f.Combatant(s.Target)
	case hostile:
		s.target = Of(c.Opponent())
	case s.Verb == Bind || s.Verb == Use:
		s.target = c
	default:
		return nil
	}
	switch {
	case err != nil:
		return err
	case s.target == nil:
		return errNoFoe
	case hostile && s.target == c:
		return errSelf
	case !s.target.Present() || hostile && !s.target.Standing():
		return errors.New(s.target.Name() + " is out of the fight")
	}
	s.Target = s.target.Name()
	return nil
}

func (f *Fight) checkAttackOrUse(c *Combatant, s *step) (err error) {
	if s.isAttack() && f.attacksLeft(c) <= 0 {
		switch lost := c.attackLost(); lost {
		case "":
			return errors.New("a turn has at most one attack")
		case Riposted:
			return errors.New("this turn's attack was spent on a riposte")
		default:
			return errors.New("one who is " + lost + " has no attack in this turn")
		}
	}
	if s.power == nil || s.power.Delivery == rules.Riding {
		if s.weapon, err = c.attackingWeapon(s.Weapon); err != nil {
			return err
		}
	} else if s.Weapon != "" {
		return errNotRiding
	}
	if s.power != nil {
		return f.checkUse(c, s)
	}
	return c.checkReach(s, s.target)
}

// attackingWeapon returns the weapon in hand, or bare hands if they are named.
func (c *Combatant) attackingWeapon(name string) (arm, error) {
	weapon := c.inHand()
	if name != "" && !weapon.called(name) {
		place, err := c.state().FindWeapon(name)
		if err != nil {
			return arm{}, err
		}
		if weapon = c.arm(place); weapon.exists() {
			return arm{}, errors.New("it is not in hand, and changing weapons is an action")
		}
	}
	if weapon.exists() && c.is(Pinned) {
		return arm{}, errors.New("the " + weapon.Name + " is pinned")
	}
	return weapon, nil
}

// outOfMelee reports whether a weapon needs melee, and c or target is away.
func (c *Combatant) outOfMelee(weapon arm, target *Combatant) bool {
	return weapon.fixedArm != nil && !weapon.Ranged && !c.inMeleeWith(target)
}

// checkReach reports why an attack or a power of c's cannot get at target now, or nil.
func (c *Combatant) checkReach(s *step, target *Combatant) error {
	if c.outOfMelee(s.weapon, target) {
		return errors.New(target.Name() + " is out of melee: close first")
	}
	return c.checkDistance(s, target)
}

func (c *Combatant) checkWeaponChange(s *step) error {
	if s.Weapon == "" && s.Verb == Ready {
		return errNoWeapon
	}
	if s.Weapon == "" {
		if s.weapon = c.firstOnTheGround(); !s.weapon.exists() {
			return errors.New("no weapon has been dropped")
		}
		s.Weapon = s.weapon.Name
		return nil
	}
	place, err := c.state().FindWeapon(s.Weapon)
	if err != nil {
		return err
	}
	s.weapon = c.arm(place)
	switch where := s.weapon.whereabouts(); {
	case s.weapon == c.inHand():
		return errors.New("it is already in hand")
	case s.Verb == Fetch && where == atHand:
		return errors.New("it has not been dropped")
	case s.Verb == Fetch && where == onTheGround:
		return nil
	default:
		return whereaboutsErrors[where]
	}
}

func (c *Combatant) firstOnTheGround() arm {
	for i := range c.character.Weapons {
		if weapon := c.arm(i); weapon.whereabouts() == onTheGround {
			return weapon
		}
	}
	return c.arm(-1)
}

// Legal returns the actions that a combatant may take now, each power with one
// target at a time. Of the moves on a field it has those toward each foe beyond reach,
// and away from each. It is empty unless the combatant is [Fight.Current], and so
// before [Fight.Start]. Once the fight is over, it has those that [Fight.Act] still takes.
func (f *Fight) Legal(name string) (legal []Action, err error) {
	c, err := f.Combatant(name)
	if err != nil || c != f.Current() && (!f.Over() || !c.Standing()) {
		return nil, err
	}
	err = combat.Look(f.Fight, func() {
		legal = slices.DeleteFunc(f.offers(c), func(a Action) bool { return f.check(c, &step{Action: a}) != nil })
	})
	if err != nil {
		return nil, err
	}
	return legal, nil
}

// offers returns the actions that c might take. Some may be illegal.
func (f *Fight) offers(c *Combatant) (offers []Action) {
	offer := func(a Action) { offers = append(offers, a) }
	for _, other := range f.engine.All() {
		name, foe := other.Name(), other.Side() != c.Side()
		if foe {
			offer(Attack.On(name))
			if c.Armed() {
				offer(Action{Verb: Attack, Target: name, Weapon: rules.Unarmed})
			}
			offer(Close.On(name))
		}
		for _, power := range c.Powers() {
			if p, _ := c.Power(power); foe != (p.Delivery == rules.Ally) {
				offer(Action{Verb: Use, Power: power, Target: name})
			}
		}
		offer(Bind.On(name))
	}
	for _, w := range c.character.Weapons {
		offer(Action{Verb: Ready, Weapon: w.Name})
		offer(Action{Verb: Fetch, Weapon: w.Name})
	}
	for _, v := range verbs.Listed {
		if row := verbs.Rows[v]; v == Move && f.HasField() {
			for _, way := range combat.WaysToOffer(c.Combatant) {
				offer(Action{Verb: Move, Toward: way.Toward, AwayFrom: way.AwayFrom})
			}
		} else if v == Delay && f.houseDelay == nil {
			offer(Action{Verb: Delay})
			for _, later := range f.stillToCome() {
				offer(Delay.On(later.Name()))
			}
		} else if !row.Takes("target") && !row.Takes("weapon") {
			offer(Action{Verb: v})
		}
	}
	for name, target := range combat.HouseOffers(c.Combatant) {
		offer(Action{Verb: Custom, Name: name, Target: target})
	}
	return offers
}

var (
	errSelf      = errors.New("it needs another as its target")
	errNoFoe     = errors.New("no foe stands")
	errNoWeapon  = errors.New("name the weapon")
	errNotRiding = errors.New("only a power that rides on a melee attack takes a weapon")
)

// checkForm holds an action of c's only to what cannot change in a fight. It
// tells a mistake from an action that is merely not legal now.
func (f *Fight) checkForm(c *Combatant, a *Action) error {
	f.preferHouseDelay(a)
	if err := verbs.CheckFields(f.Fight, a.Verb, a.Name, new(a.shared())); err != nil {
		return err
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
		place, err := c.state().FindWeapon(a.Weapon)
		if err != nil {
			return err
		}
		weapon = c.arm(place)
	}
	switch {
	case (a.Verb == Attack || a.Verb == Close || a.Verb == Delay) && a.Target == c.Name():
		return errSelf
	case a.Verb == Ready && a.Weapon == "":
		return errNoWeapon
	case a.Verb == Use:
		return f.checkPowerForm(c, a, weapon)
	}
	return a.way().Check(c.Combatant)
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
	return combat.CheckAim(c.Combatant, p, a.Target, a.Also)
}
