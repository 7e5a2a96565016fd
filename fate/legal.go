package fate

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Legal returns the single actions that a combatant may declare now: attacks on
// foes with each weapon, each power on one target at a time, and the rest. It
// leaves out Test, which needs a skill and a difficulty. On a field it has
// only what reaches if nobody moves, and moves toward and away from each foe. It is empty if the
// combatant is out of the fight. Once the fight is over, it has those that [Fight.Declare] still takes.
func (f *Fight) Legal(name string) (legal []Action, err error) {
	c, err := f.Combatant(name)
	if err != nil || !c.Standing() {
		return nil, err
	}
	err = combat.Look(f.Fight, func() {
		legal = slices.DeleteFunc(f.offers(c), func(a Action) bool {
			one := []Action{a}
			return f.Over() && !c.arePeaceful(one) || f.checkActions(c, one) != nil || !f.reachesNow(c, &a)
		})
	})
	if err != nil {
		return nil, err
	}
	return legal, nil
}

// offers returns the single actions that c might take. Some may be illegal.
func (f *Fight) offers(c *Combatant) []Action {
	offers := f.host.TargetedActions(c.Combatant)
	for _, v := range verbs.Listed {
		switch row := verbs.Rows[v]; {
		case row.Takes("target"):
		case f.HasField() && (v == Move || v == Sprint):
			for _, way := range combat.WaysToOffer(c.Combatant) {
				offers = append(offers, Action{Verb: v, Toward: way.Toward, AwayFrom: way.AwayFrom})
			}
		case row.Takes("weapon"):
			for _, weapon := range f.host.WeaponChoices(c) {
				offers = append(offers, Action{Verb: v, Weapon: weapon})
			}
		default:
			offers = append(offers, Action{Verb: v})
		}
	}
	for name, target := range combat.HouseOffers(c.Combatant) {
		offers = append(offers, Action{Verb: Custom, Name: name, Target: target})
	}
	return offers
}

// checkTime says for what moment an action is checked.
type checkTime uint8

const (
	now checkTime = iota
	// anyTime holds it only to what cannot change in a fight.
	anyTime
	// earlier is anyTime for one that was declared, and so names its target. If
	// the rest has changed since, it lapses in its round.
	earlier
)

// checkActions reports why c cannot declare these actions for one round, or nil.
func (f *Fight) checkActions(c *Combatant, actions []Action) error {
	if !c.Standing() {
		return combat.Illegal(c.Combatant, "act", "out of the fight ("+c.Status().String()+")")
	}
	if err := f.checkForm(c, actions, now); err != nil {
		return err
	}
	if f.HasField() {
		if err := f.checkOnField(c, actions); err != nil {
			return err
		}
	}
	powers := make([]*rules.Power, 0, 4) // few enough for the stack
	for a := range withChains(actions) {
		if p := c.powerOf(a); p != nil {
			powers = append(powers, p)
		} else if a.Verb == Custom {
			powers = append(powers, combat.Internals(f.Fight).CostOf(a.Name))
		}
	}
	err := c.state().CheckCost(powers...)
	if !f.watched && len(powers) == 0 { // so none is the house's own either
		return err
	}
	for a := range withChains(actions) {
		if err == nil {
			err = f.allow(c, a)
		}
	}
	return err
}

// withChains yields each action, and after it those of its chain.
func withChains(actions []Action) iter.Seq[*Action] {
	return func(yield func(*Action) bool) {
		for i := range actions {
			if !yield(&actions[i]) {
				return
			}
			for j := range actions[i].Chain {
				if !yield(&actions[i].Chain[j]) {
					return
				}
			}
		}
	}
}

// checkForm checks each action, and how they go together.
func (f *Fight) checkForm(c *Combatant, actions []Action, when checkTime) error {
	if err := f.checkEach(c, actions, when); err != nil {
		return err
	}
	return f.checkTogether(c, actions)
}

func (f *Fight) checkEach(c *Combatant, actions []Action, when checkTime) error {
	if len(actions) > MaxActions {
		return combat.Illegal(c.Combatant, fmt.Sprintf("take %d actions", len(actions)), fmt.Sprintf("the limit is %d", MaxActions))
	}
	for i := range actions {
		if err := cmp.Or(f.checkAction(c, &actions[i], when), f.checkChain(c, &actions[i], when)); err != nil {
			return err
		}
	}
	return nil
}

// checkTogether reports why c's actions do not fit in one round, or nil.
func (f *Fight) checkTogether(c *Combatant, actions []Action) error {
	if len(actions) == 1 && len(actions[0].Chain) == 0 {
		return nil
	}
	countNamed := func(v Verb, name string) (n int) {
		for a := range withChains(actions) {
			if a.Verb == v && names.Equal(a.Name, name) {
				n++
			}
		}
		return n
	}
	count := func(v Verb) int { return countNamed(v, "") }
	for a := range withChains(actions) {
		if f.isFree(a) && countNamed(Custom, a.Name) > 1 {
			return c.refuse(a, combat.ErrFreeTwice)
		}
	}
	if count(Move)+count(Sprint) > 1 {
		return c.refuse(&Action{Verb: Move}, errors.New("a round holds at most one move or sprint"))
	}
	counted := f.withoutFree(actions)
	for i := range counted {
		a, reason := &counted[i], ""
		switch {
		case verbs.Rows[a.Verb].WholeRound && len(counted) > 1:
			reason = "it takes the whole round, and cannot go with another action"
		case a.Verb == Defend && slices.ContainsFunc(slices.Concat(counted[:i], counted[i+1:]), func(b Action) bool { return b.Verb != Move }):
			reason = "it takes the whole round but for a move"
		case a.Verb == Dodge && count(Dodge) > 1:
			reason = "one Dodge covers the round"
		case a.Verb == Dodge && count(Sprint) > 0:
			reason = "a sprinter dodges already"
		default:
			continue
		}
		return c.refuse(a, errors.New(reason))
	}
	return nil
}

// refuse makes the reason why c cannot do a into an illegal action.
func (c *Combatant) refuse(a *Action, reason error) error {
	if reason == nil { // a.brief copies a
		return nil
	}
	return combat.Refuse(c.Combatant, a.brief, reason)
}

func (f *Fight) checkChain(c *Combatant, lead *Action, when checkTime) error {
	if len(lead.Chain) > MaxActions {
		return c.refuse(lead, fmt.Errorf("a chain holds at most %d actions", MaxActions))
	}
	before := lead
	for i := range lead.Chain {
		next := &lead.Chain[i]
		if err := f.checkAction(c, next, when); err != nil {
			return err
		}
		switch {
		case c.isCombat(before) || !c.isTested(before):
			return c.refuse(next, errors.New("an action follows at no penalty only after a non-combat test, a sprint, first aid or a rolled power"))
		case c.isCombat(next) || verbs.Rows[next.Verb].WholeRound:
			return c.refuse(next, errors.New("only a non-combat action that takes part of a round can follow at no penalty"))
		case f.comesFirst(c, next):
			return c.refuse(next, errors.New("it comes first in the round, and so cannot follow another action"))
		case f.isFree(lead):
			return c.refuse(next, errors.New("a free action earns no follow-up"))
		case len(next.Chain) > 0:
			return c.refuse(next, errors.New("list the whole chain under its first action"))
		}
		before = next
	}
	return nil
}

func (f *Fight) checkAction(c *Combatant, a *Action, when checkTime) error {
	err := verbs.CheckFields(f.Fight, a.Verb, a.Name, new(a.shared()))
	if err == nil && a.Difficulty != 0 && !a.Unseen && (a.Verb == Attack || a.Verb == Use) {
		err = errors.New("this action takes no difficulty, unless it is unseen")
	}
	if err == nil {
		err = cmp.Or(f.checkDetails(c, a, when), c.checkMove(a))
	}
	return c.refuse(a, err)
}

func (f *Fight) checkDetails(c *Combatant, a *Action, when checkTime) error {
	if when == earlier && a.Target == "" && (a.Verb == Attack || a.Verb == FirstAid || a.Verb == Use) {
		return errors.New("it names no target")
	}
	weapon, err := c.arm(a.Weapon)
	if err != nil {
		return err
	}
	if a.Verb == Use {
		return f.checkUse(c, a, weapon, when)
	}
	var target *Combatant
	if name := c.targetOf(a); name != "" {
		if target, err = f.Combatant(name); err != nil {
			return err
		}
	}
	switch {
	case a.Verb == Attack && target == nil:
		return errors.New("no foe stands")
	case a.Verb == Attack && target == c:
		return errors.New("an attack needs another as its target")
	case when == now && target != nil && (!target.Present() || a.Verb == Attack && !target.Standing()):
		return errors.New(target.Name() + " is out of the fight")
	case when == now && a.Verb == FirstAid && target.Bleeding() == 0:
		return errors.New(target.Name() + " is not bleeding")
	case a.Verb == Test && a.Skill == "":
		return errors.New("a test needs a skill")
	case a.Verb == Test && a.Aspect != "":
		return cmp.Or(names.Check(a.Skill), names.Check(a.Aspect))
	case a.Verb == Test:
		return names.Check(a.Skill)
	}
	return nil
}

func (f *Fight) checkUse(c *Combatant, a *Action, weapon *arm, when checkTime) error {
	p, err := c.Power(a.Power)
	switch {
	case err != nil:
		return err
	case p.Delivery == rules.Ally && a.Unseen:
		return errors.New("only an attack can be unseen")
	case p.Delivery != rules.Riding && a.Weapon != "":
		return errors.New("only a power that rides on a melee attack takes a weapon")
	case (when == now || when == anyTime && a.Weapon != "") && p.Delivery == rules.Riding && weapon.Ranged:
		return fmt.Errorf("it rides on a melee attack, and %s is ranged", weapon.Name)
	case c.targetOf(a) == "":
		return errors.New("no foe stands")
	}
	targets, err := combat.AppendTargets(make([]*rules.Combatant, 0, combat.FewTargets), f.Fight, c.targetOf(a), a.Also)
	if err != nil {
		return err
	}
	switch when {
	case anyTime:
		return combat.CheckAim(c.Combatant, p, a.Target, a.Also)
	case earlier:
		return combat.CheckTargetCount(c.Combatant, p, len(targets))
	default:
		return combat.CheckTargets(c.Combatant, p, targets)
	}
}
