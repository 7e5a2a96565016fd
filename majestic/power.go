package majestic

import (
	"errors"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

func cannotRide(ranged arm) error {
	return errors.New("it rides on a melee attack, and the " + ranged.Name + " is a missile weapon")
}

// checkUse covers what is particular to a spell or an item.
func (f *Fight) checkUse(c *Combatant, s *step) error {
	if s.power.Delivery == rules.Riding && s.weapon.Ranged {
		return cannotRide(s.weapon)
	}
	targets, err := combat.AppendTargets(make([]*rules.Combatant, 0, combat.FewTargets), f.Fight, s.target.Name(), s.Also)
	if err != nil {
		return err
	}
	if err := combat.CheckTargets(c.Combatant, s.power, targets); err != nil {
		return err
	}
	for _, target := range targets {
		if err := c.checkReach(s, Of(target)); err != nil {
			return err
		}
	}
	return c.state().CheckCost(s.power)
}

// use pays for a power, makes its test if it has one apart from an attack, and
// takes it to each target in turn.
func (f *Fight) use(c *Combatant, s *step) {
	e, p, margin := f.engine, s.power, 0
	c.state().Pay(p)
	if f.tell(c, s); !c.Standing() {
		return
	}
	if p.Skill != "" && (p.Delivery == rules.Ally || p.Delivery == rules.Riding) {
		r := c.newRoll(rules.Test, s.target, p.Skill, c.Rating(p.Skill))
		r.Power = p.Name
		margin = e.Test(r, p.Difficulty)
	}
	if margin < 0 {
		if p.Delivery == rules.Riding && !combat.Lapses(c.Combatant, s.phrase, c.checkDistance(s, s.target)) { // the blow is struck all the same
			f.attack(f.strikes[0].start(c, s.target, s, nil))
		}
		return
	}
	named, _ := combat.AppendTargets(make([]*rules.Combatant, 0, combat.FewTargets), f.Fight, s.target.Name(), s.Also)
	for i, joined := range combat.Caught(c.Combatant, p, named) {
		target := Of(joined)
		one := Action{Verb: Use, Power: p.Name, Target: target.Name()}
		if i < len(named) && combat.Lapses(c.Combatant, one.phrase, c.checkDistance(s, target)) {
			if combat.Bursts(c.Combatant, p) {
				return
			}
			continue
		}
		switch {
		case p.Delivery == rules.Ally:
			e.TakeEffect(p, c.Combatant, target.Combatant, margin)
		case !c.Standing() || !target.Standing() || s.weapon.exists() && c.usable() != s.weapon || c.outOfMelee(s.weapon, target):
			f.lapse(c, one.String(), "the attack before it has left no way to make it")
		default:
			f.attack(f.strikes[0].start(c, target, s, p))
		}
	}
}
