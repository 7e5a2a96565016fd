package fate

import (
	"cmp"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// use pays for a power, makes its test if it has one apart from an attack, and
// lines up what it does to each target that it can still reach.
func (f *Fight) use(c *Combatant, a *Action, first bool) (margin int) {
	p := c.powerOf(a)
	targets, err := combat.AppendTargets(make([]*rules.Combatant, 0, combat.FewTargets), f.Fight, c.targetOf(a), a.Also)
	f.engine.Fail(err)
	targets = f.reachable(c, a, p, targets)
	if len(targets) == 0 || combat.Lapses(c.Combatant, a.brief, c.state().CheckCost(p)) {
		return failed
	}
	var weapon *arm
	if p.Delivery == rules.Riding {
		if weapon, _ = c.arm(a.Weapon); weapon.Ranged {
			f.lapse(c, a, "it rides on a melee attack, and "+weapon.Name+" is ranged")
			return failed
		}
	}
	if c.state().Pay(p); f.watched {
		if c.state().Take(c.forHooks(a)); !c.Standing() {
			return failed
		}
	}
	if p.Skill != "" && (p.Delivery == rules.Ally || p.Delivery == rules.Riding) {
		skill := c.ability(p.Skill)
		r := c.roundRoll(rules.Test, &skill, targets[0], first)
		r.Power = p.Name
		margin = f.engine.Test(r, p.Difficulty)
	}
	if margin < 0 {
		if p.Delivery == rules.Riding { // the blow is struck all the same
			f.addAttack(c, Of(targets[0]), a, weapon, nil, first)
		}
		return margin
	}
	for _, target := range targets {
		if p.Delivery == rules.Ally {
			f.pending = append(f.pending, pendingAction{actor: c, target: Of(target), power: p, margin: margin})
		} else {
			f.addAttack(c, Of(target), a, weapon, p, first)
		}
	}
	return margin
}

// reachable returns those of a power's targets that are still fit for it.
func (f *Fight) reachable(c *Combatant, a *Action, p *rules.Power, targets []*rules.Combatant) []*rules.Combatant {
	fit := targets[:0]
	for i, target := range targets {
		one := Action{Verb: Use, Power: p.Name, Target: target.Name()}
		reason := cmp.Or(combat.CheckTargets(c.Combatant, p, targets[i:i+1]), f.tooFarInRound(c, a, Of(target)))
		if !combat.Lapses(c.Combatant, one.brief, reason) {
			fit = append(fit, target)
		}
	}
	return combat.Caught(c.Combatant, p, fit)
}
