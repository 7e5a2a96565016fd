package mass

import (
	"errors"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// forHooks returns an action of c's as a hook sees it, with nothing left to a default.
func (f *Fight) forHooks(c *rules.Combatant, a *Action) rules.Action {
	if a.Verb == Move {
		a = new(*a)
		spellOutMove(c, a)
	}
	seen := a.shared()
	seen.Verb, seen.Target = combat.Spelled(f.Fight, seen.Verb, a.Name), targetOf(c, a)
	seen.Also, seen.Meta = slices.Clone(a.Also), slices.Clone(a.Meta)
	var weapon *fate.Weapon
	switch a.Verb {
	case Attack:
		weapon = f.weapon(c, a.Weapon)
	case Use:
		var p *rules.Power
		p, weapon, _ = f.powerOf(c, a)
		seen.Ranged = p != nil && p.Delivery != rules.Ally
	default:
	}
	if weapon != nil {
		seen.Weapon, seen.Ranged = weapon.Name, weapon.Ranged
	}
	if !f.HasField() {
		return seen
	}
	if a.Verb == Attack && weapon == nil {
		target, _ := f.Combatant(seen.Target)
		seen.Ranged = shoots(c, target)
	}
	if trip, ok := f.tripOf(c, a); ok {
		return trip.Fill(seen, c, c.Speed())
	}
	return seen
}

// allow returns the reason why the house forbids an action of c's, or nil. One who may do
// nothing else may always hold.
func (f *Fight) allow(c *rules.Combatant, a *Action) error {
	if !f.watched && a.Verb != Custom {
		return nil
	}
	refusal := rules.StateOf(c).Allow(f.forHooks(c, a))
	if refusal != nil && a.Verb == Hold && f.otherThanHolding(c).Verb == Hold {
		return nil
	}
	return refusal
}

// otherThanHolding returns the first legal way for c to spend its round but holding, if any.
func (f *Fight) otherThanHolding(c *rules.Combatant) Action {
	for _, a := range f.offers(c) {
		if a.Verb != Hold && !combat.IsFree(f.Fight, a.Name) && f.check(c, &a) == nil {
			return a
		}
	}
	return Action{}
}

// tell has the Action hooks see an action that c is taking.
func (f *Fight) tell(c *rules.Combatant, a *Action) {
	if f.watched {
		rules.StateOf(c).Take(f.forHooks(c, a))
	}
}

// withMain returns a as the action of a whole round. If it is a free one, it goes with main.
func (f *Fight) withMain(a, main Action) Action {
	if !combat.IsFree(f.Fight, a.Name) {
		return a
	}
	free := append(slices.Clip(a.Free), a)
	free[len(free)-1].Free = nil
	main.Free = append(slices.DeleteFunc(slices.Clone(main.Free), func(b Action) bool {
		return slices.ContainsFunc(free, func(a Action) bool { return names.Equal(a.Name, b.Name) })
	}), free...)
	return main
}

// checkFree reports what is wrong with the free actions that go with a.
func (f *Fight) checkFree(a *Action) error {
	for i, free := range a.Free {
		same := func(other Action) bool { return names.Equal(other.Name, free.Name) }
		switch err := f.checkFields(&free); {
		case err != nil:
			return err
		case !combat.IsFree(f.Fight, free.Name) || len(free.Free) > 0:
			return errors.New("a round holds one action, and any free ones")
		case same(*a) || slices.ContainsFunc(a.Free[:i], same):
			return combat.ErrFreeTwice
		}
	}
	return nil
}

// checkCostWithFree reports why c cannot pay for both a and its free actions, or nil.
func (f *Fight) checkCostWithFree(c *rules.Combatant, a *Action) error {
	var costs []*rules.Power
	for _, one := range append(slices.Clip(a.Free), *a) {
		if one.Verb == Custom {
			costs = append(costs, combat.Internals(f.Fight).CostOf(one.Name))
		}
		if p, err := c.Power(one.Power); one.Verb == Use && err == nil {
			costs = append(costs, p)
		}
	}
	return rules.StateOf(c).CheckCost(costs...)
}

// attempt rolls for a house's action, and has it take effect.
func (f *Fight) attempt(c *rules.Combatant, a *Action) {
	var acting []*rules.Combatant
	use, ok := rules.StateOf(c).Attempt(f.forHooks(c, a), func(roller, other *rules.Combatant, skill string) *rules.Roll {
		unit, trait := Of(roller), Combat
		// Each roll counts as a character's next action.
		counts := unit == nil || roller == c && !combat.IsFree(f.Fight, a.Name)
		if counts {
			rules.StateOf(roller).BeginAction()
			acting = append(acting, roller)
		}
		if unit == nil {
			return f.host.NewRoll(fate.Of(roller), rules.Test, skill, other)
		}
		if names.Equal(skill, Morale.title()) {
			trait = Morale
		}
		return unit.newRoll(rules.Test, trait, other, counts)
	})
	for _, roller := range acting {
		rules.StateOf(roller).EndAction()
	}
	if ok {
		f.engine.TakeEffect(use.Power, c, use.Target, use.Margin)
	}
}

// comesFirst reports whether an action of c's is taken before everyone's others.
func (f *Fight) comesFirst(c *rules.Combatant, a *Action) bool {
	return f.anyFirst && combat.IsFirst(c, a.Name, a.Power)
}
