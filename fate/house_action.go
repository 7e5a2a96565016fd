package fate

import (
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// forHooks returns an action of c's as a hook sees it, with nothing left to a default. On a
// field, the step of an attack or a defense is put to hooks apart, as a move.
func (c *Combatant) forHooks(a *Action) rules.Action {
	seen := a.shared()
	seen.Verb, seen.Target = combat.Spelled(c.Fight(), seen.Verb, a.Name), c.targetOf(a)
	seen.Also, seen.Meta = slices.Clone(a.Also), slices.Clone(a.Meta)
	if weapon := c.armOf(a); weapon != nil {
		seen.Weapon, seen.Ranged = weapon.Name, weapon.Ranged && c.attacksBy(a)
	} else {
		seen.Ranged = c.attacksBy(a)
	}
	if seen.To, seen.Toward, seen.AwayFrom = nil, "", ""; c.Fight().HasField() && a.moves() && !c.isCombat(a) {
		if trip, ok := c.tripOf(a); ok {
			return trip.Fill(seen, c.Combatant, c.feetOf(a))
		}
	}
	return seen
}

// armOf returns the weapon that an action of c's is done with, or nil.
func (c *Combatant) armOf(a *Action) (weapon *arm) {
	if p := c.powerOf(a); a.Verb == Attack || a.Verb == Defend || p != nil && p.Delivery == rules.Riding {
		weapon, _ = c.arm(a.Weapon)
	}
	return weapon
}

// allow returns the reason why the house forbids an action of c's, or nil. One who may do
// nothing else may always avoid.
func (f *Fight) allow(c *Combatant, a *Action) error {
	if !f.watched && a.Verb != Custom {
		return nil
	}
	refusal := c.state().Allow(c.forHooks(a))
	if refusal != nil && a.Verb == Avoid && f.otherThanAvoiding(c) == nil {
		return nil
	}
	return c.refuse(a, refusal)
}

// otherThanAvoiding returns the first legal way for c to spend its round but avoiding, or nil.
func (f *Fight) otherThanAvoiding(c *Combatant) []Action {
	for _, a := range f.offers(c) {
		if one := []Action{a}; a.Verb != Avoid && !f.isFree(&a) && f.checkActions(c, one) == nil && f.reachesNow(c, &a) {
			return one
		}
	}
	return nil
}

// begin asks the house about an action whose time has come, and reports whether it goes on.
func (f *Fight) begin(c *Combatant, a *Action) bool {
	if !c.Standing() {
		return false
	}
	if combat.Lapses(c.Combatant, a.brief, f.allow(c, a)) {
		if a.Verb == Defend || a.Verb == Avoid || a.Verb == Dodge || a.Verb == Flee {
			c.intent.stance, c.intent.fleeing = busy, false
		}
		return false
	}
	// What has a cost is taken when it is paid for.
	if a.Verb != Use && a.Verb != Custom && f.checkDetails(c, a, now) == nil {
		c.state().Take(c.forHooks(a))
	}
	return c.Standing()
}

// attempt rolls for a house's action, and lines up its effect.
func (f *Fight) attempt(c *Combatant, a *Action, first bool) (margin int) {
	use, ok := c.state().Attempt(c.forHooks(a), func(roller, other *rules.Combatant, name string) *rules.Roll {
		skill := Of(roller).ability(name)
		return Of(roller).roundRoll(rules.Test, &skill, other, first && roller == c.Combatant)
	})
	if !ok {
		return failed
	}
	f.pending = append(f.pending, pendingAction{actor: c, target: Of(use.Target), power: use.Power, margin: use.Margin})
	return use.Margin
}

func (f *Fight) isFree(a *Action) bool { return a.Verb == Custom && combat.IsFree(f.Fight, a.Name) }

// withoutFree returns the actions that count against the round. It may return actions itself.
func (f *Fight) withoutFree(actions []Action) []Action {
	for i := range actions {
		if f.isFree(&actions[i]) {
			return slices.DeleteFunc(slices.Clone(actions), func(a Action) bool { return f.isFree(&a) })
		}
	}
	return actions
}

// comesFirst reports whether an action of c's takes effect before the rest are rolled.
func (f *Fight) comesFirst(c *Combatant, a *Action) bool {
	return f.anyFirst && combat.IsFirst(c.Combatant, a.Name, a.Power)
}

// strikesApart reports whether c attacks foe with a weapon in the other part of the round:
// after the actions that come first, or among them.
func (f *Fight) strikesApart(c, foe *Combatant) bool {
	if c.intent.foe != nil {
		return f.firstPart && c.intent.foe == foe
	}
	return slices.ContainsFunc(c.intent.actions, func(a Action) bool {
		return a.Target == foe.Name() && c.armOf(&a) != nil && f.comesFirst(c, &a) != f.firstPart
	})
}
