package mass

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// usualAction uses one of c's powers, or attacks or approaches its Opponent, and holds if no foe is left.
// A hook that only looks gets it without the house being asked, as that may be who asks.
func (f *Fight) usualAction(c *rules.Combatant) Action {
	e := combat.Internals(f.Fight)
	foe := e.DrawFoe(c)
	if foe == nil {
		return Action{}
	}
	useOf := func(a rules.Action) Action { return Action{Verb: Use, Power: a.Power, Target: a.Target, Also: a.Also} }
	use, ok := e.ChoosePower(c, func(use rules.Action) bool {
		a := useOf(use)
		return f.checkUse(c, &a, rightNow) == nil && (e.Tentative() || f.allow(c, &a) == nil)
	})
	if ok {
		return useOf(use)
	}
	if outranges(foe, c) {
		return approach(c, foe)
	}
	return Attack.On(foe.Name())
}

// approach returns the action of one who cannot attack foe from where it stands.
func approach(c, foe *rules.Combatant) Action {
	if c.Speed() == 0 {
		return Action{}
	}
	return moveOf(c, combat.Way{Toward: foe.Name()})
}

// outdated reports whether the tactics should choose again: their plan for c is no longer
// legal, or it is to approach or wait though a foe has come within reach.
func (f *Fight) outdated(c *rules.Combatant, plan *Action) bool {
	if f.HasField() && (plan.Toward != "" || plan.Verb == Hold && c.Speed() == 0) {
		if foe := c.NearestFoe(); foe != nil && !outranges(foe, c) {
			return true
		}
	}
	return f.check(c, plan) != nil
}

// onlyAttacks reports whether the tactics have nothing to choose for c but a foe.
func (f *Fight) onlyAttacks(c *rules.Combatant) bool {
	return len(f.house.Tactics) == 0 && len(combat.Internals(f.Fight).Uses(c)) == 0
}

// builtInAction is the usual one, unless the house refuses that. It is then an attack on
// another foe or with another weapon, a move toward another foe, holding, or else whatever is left.
func (f *Fight) builtInAction(c *rules.Combatant) (a Action, refusal error) {
	a = f.usualAction(c)
	if refusal = f.allow(c, &a); refusal == nil && (a.Toward == "" || f.allow(c, new(Attack.On(a.Toward))) == nil) {
		return a, nil
	}
	usual := a
	refusal = combat.Refuse(c, a.Phrase, refusal)
	for _, weapon := range f.host.WeaponChoices(fate.Of(c)) {
		on := func(foe *rules.Combatant) *Action { return &Action{Verb: Attack, Target: foe.Name(), Weapon: weapon} }
		allowed := func(foe *rules.Combatant) bool {
			return f.checkReach(c, on(foe), foe, rightNow) == nil && f.allow(c, on(foe)) == nil
		}
		if foe := combat.Internals(f.Fight).ChooseFoe(c, allowed); foe != nil {
			return *on(foe), refusal
		}
	}
	if f.HasField() && c.Speed() > 0 {
		if move, ok := f.towardAllowedAttack(c); ok {
			return move, refusal
		} else if refusal == nil {
			return usual, nil
		}
		allowed := func(foe *rules.Combatant) bool { return outranges(foe, c) && f.allow(c, new(approach(c, foe))) == nil }
		if foe := combat.Internals(f.Fight).ChooseFoe(c, allowed); foe != nil {
			return approach(c, foe), refusal
		}
	}
	if f.allow(c, &Action{}) == nil {
		return Action{}, refusal
	}
	return f.otherThanHolding(c), refusal
}

// towardAllowedAttack returns a move that the house allows c, toward an attack that it allows.
func (f *Fight) towardAllowedAttack(c *rules.Combatant) (move Action, ok bool) {
	for _, weapon := range f.host.WeaponChoices(fate.Of(c)) {
		reach := combat.Feet(f.reachOf(c, &Action{Verb: Attack, Weapon: weapon}))
		toward := func(foe *rules.Combatant) Action { return moveOf(c, combat.WayToReach(c, foe, reach, c.Speed())) }
		foe := combat.Internals(f.Fight).ChooseFoe(c, func(foe *rules.Combatant) bool {
			return c.DistanceTo(foe) > reach && f.allow(c, new(toward(foe))) == nil &&
				f.allow(c, &Action{Verb: Attack, Target: foe.Name(), Weapon: weapon}) == nil
		})
		if foe != nil {
			return toward(foe), true
		}
	}
	return move, false
}

// roomFor returns where c's action is kept while a round is played.
func (f *Fight) roomFor(c *rules.Combatant) *Action {
	for len(f.chosen) <= c.Index() {
		f.chosen = append(f.chosen, new(Action))
	}
	return f.chosen[c.Index()]
}

// followTactics chooses c's action for the round, as the house's tactics would have it.
func (f *Fight) followTactics(c *rules.Combatant) *Action {
	planned := f.roomFor(c)
	var refusal error
	*planned, refusal = f.builtInAction(c)
	f.turns[c.Index()].action, f.turns[c.Index()].byTactics = planned, true
	for _, t := range f.house.Tactics {
		choose := func() (Action, error) { return t.Choose(c, planned.clone()) }
		combat.Consult(c, t.Name, choose, func(chosen Action) error {
			given := chosen
			chosen.Target = targetOf(c, &chosen)
			if barred := f.check(c, &chosen); barred != nil {
				combat.Overrule(c, barred)
				if err := f.checkForm(c, &chosen); err != nil {
					return combat.Refuse(c, chosen.Phrase, err)
				}
				return combat.Refuse(c, chosen.Phrase, f.checkPowerAim(c, &given))
			}
			*planned = f.withMain(chosen.clone(), *planned)
			return nil
		})
	}
	if refusal != nil && planned.Verb == Hold {
		combat.Overrule(c, refusal)
	}
	return planned
}

// Plans begins the next round, and returns what the tactics choose for everyone before
// anyone has acted. The fight is of no use afterwards, so it is for a copy.
func (s *system) Plans() (map[string][]Action, error) {
	f, plans := (*Fight)(s), map[string][]Action{}
	return plans, f.engine.Command(func() error {
		f.beginRound(byTactics)
		f.takeDeclarations()
		f.inOrder(func(c *rules.Combatant) {
			if f.turns[c.Index()].action == nil {
				a := f.followTactics(c).clone()
				free := a.Free
				a.Free = nil
				plans[c.Name()] = append(free, a)
			}
		})
		return nil
	})
}
