package fate

import (
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// followTactics starts from c's usual plan. It chooses another if the house forbids that,
// and the house's tactics may then choose otherwise.
func (f *Fight) followTactics(c *Combatant) {
	plan := &c.intent
	if len(f.house.Tactics) == 0 && !f.watched {
		return
	}
	plan.foe, plan.actions = nil, plan.list()
	refusal := f.allow(c, &plan.actions[0])
	if far := plan.actions[0].Toward; refusal != nil || far != "" && f.allow(c, new(Attack.On(far))) != nil {
		plan.actions = f.nextBest(c)
	}
	for _, t := range f.house.Tactics {
		choose := func() ([]Action, error) { return t.Choose(c, plan.list()) }
		combat.Consult(c.Combatant, t.Name, choose, func(chosen []Action) error {
			if len(chosen) == 0 {
				chosen = avoiding
			} else if len(f.withoutFree(chosen)) == 0 {
				chosen = f.withFree(plan.list(), chosen)
			}
			if barred := f.checkActions(c, chosen); barred != nil {
				combat.Overrule(c.Combatant, barred)
				return f.checkForm(c, chosen, anyTime)
			}
			plan.actions = cloneActions(chosen)
			c.aim(plan.actions)
			return nil
		})
	}
	if refusal != nil && plan.list()[0].Verb == Avoid {
		combat.Overrule(c.Combatant, refusal)
	}
}

// planAsUsual gives plan the use of one of c's powers, or else an attack on its Opponent or a move toward it.
// A hook that only looks gets the plan without the house being asked, as that may be who asks.
func (f *Fight) planAsUsual(c *Combatant, plan *intent) {
	e := combat.Internals(f.Fight)
	plan.foe = Of(e.DrawFoe(c.Combatant))
	foe := plan.foe
	if f.HasField() && foe != nil && c.DistanceTo(foe.Combatant) > c.Reach()+combatStep {
		plan.foe, plan.actions = nil, c.approachOf(foe)
	}
	if len(e.Uses(c.Combatant)) == 0 || foe == nil {
		return
	}
	use, ok := e.ChoosePower(c.Combatant, func(use rules.Action) bool {
		a := useOf(use)
		return f.checkAction(c, &a, now) == nil && f.reachesNow(c, &a) && (e.Tentative() || f.allow(c, &a) == nil)
	})
	if ok {
		plan.foe, plan.actions = nil, []Action{useOf(use)}
	}
}

func useOf(a rules.Action) Action {
	return Action{Verb: Use, Power: a.Power, Target: a.Target, Also: a.Also}
}

// withFree returns a plan with some free actions added, after any that it has.
func (f *Fight) withFree(plan, free []Action) []Action {
	rest := slices.Clone(f.withoutFree(plan))
	plan = slices.DeleteFunc(plan, func(a Action) bool {
		return !f.isFree(&a) || slices.ContainsFunc(free, func(b Action) bool { return names.Equal(a.Name, b.Name) })
	})
	return slices.Concat(plan, free, rest)
}

// nextBest is the plan of one whom the house forbids its usual attack: another foe,
// another weapon, closing in, avoiding, or else whatever is left.
func (f *Fight) nextBest(c *Combatant) []Action {
	for _, weapon := range f.host.WeaponChoices(c) {
		on := func(foe *rules.Combatant) *Action { return &Action{Verb: Attack, Target: foe.Name(), Weapon: weapon} }
		allowed := func(foe *rules.Combatant) bool { return f.reachesNow(c, on(foe)) && f.allow(c, on(foe)) == nil }
		if foe := combat.Internals(f.Fight).ChooseFoe(c.Combatant, allowed); foe != nil {
			return []Action{*on(foe)}
		}
	}
	if a, ok := f.allowedApproach(c); ok {
		return []Action{a}
	}
	if f.allow(c, &avoiding[0]) == nil {
		return avoiding
	}
	return f.otherThanAvoiding(c)
}

// bestDice is the most that 4dF can add.
const bestDice = 4

// stalemate says so if nobody's attack can reach Average.
func (f *Fight) stalemate() string {
	if combat.Internals(f.Fight).RollsOtherDice() {
		return ""
	}
	for _, joined := range f.engine.All() {
		if c := Of(joined); c.Standing() {
			weapon := c.inHand()
			r := c.newRoll(rules.Attack, &weapon.ability, c.Opponent(), false)
			r.Weapon, r.Ranged = weapon.Name, weapon.Ranged
			if Rating(f.engine.Preview(r)+bestDice) >= Average {
				return ""
			}
		}
	}
	return "nobody's attack can reach Average, so nobody can hit"
}

// Repeats tells trials that a round depends only on the state and the totals rolled, unless
// a house's tactic has a say.
func (s *system) Repeats() bool { return len(s.house.Tactics) == 0 }

// Plans begins the next round, and returns what everyone does in it by the tactics. The
// fight is of no use afterwards, so it is for a copy.
func (s *system) Plans() (map[string][]Action, error) {
	f, plans := (*Fight)(s), map[string][]Action{}
	return plans, f.engine.Command(func() error {
		f.plan(byTactics)
		for _, c := range f.active {
			plans[c.Name()] = c.intent.list()
		}
		return nil
	})
}
