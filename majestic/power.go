package majestic

import (
	"errors"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

func cannotRide(ranged arm) error {
	return errors.New("it rides on a melee attack, and the " + ranged.Name + " is a missile weapon")
}

// checkUse covers what is particular to a spell or an item, and leaves its
// targets in f.targets.
func (f *Fight) checkUse(c *Combatant, s *step) error {
	if s.power.Delivery == rules.Riding && s.weapon.Ranged {
		return cannotRide(s.weapon)
	}
	f.targets = append(f.targets[:0], s.target.Combatant)
	for _, name := range s.Also {
		target, err := f.Fight.Combatant(name)
		if err != nil {
			return err
		}
		f.targets = append(f.targets, target)
	}
	if err := combat.CheckTargets(c.Combatant, s.power, f.targets); err != nil {
		return err
	}
	for _, target := range f.targets {
		if err := c.checkReach(s.weapon, Of(target)); err != nil {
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
		if p.Delivery == rules.Riding { // the blow is struck all the same
			f.attack(f.strikes[0].start(c, s.target, s, nil))
		}
		return
	}
	for i := range 1 + len(s.Also) {
		target := s.target
		if i > 0 {
			target, _ = f.Combatant(s.Also[i-1])
		}
		switch {
		case p.Delivery == rules.Ally:
			e.TakeEffect(p, c.Combatant, target.Combatant, margin)
		case !c.Standing() || !target.Standing() || s.weapon.exists() && c.usable() != s.weapon || c.checkReach(s.weapon, target) != nil:
			f.lapse(c, Action{Verb: Use, Power: p.Name, Target: target.Name()}.String(), "the attack before it has left no way to make it")
		default:
			f.attack(f.strikes[0].start(c, target, s, p))
		}
	}
}
