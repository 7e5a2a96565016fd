package mass

import (
	"cmp"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// weapon returns the named weapon of a checked action, or for "" the one in
// hand. A unit has none.
func (f *Fight) weapon(c *rules.Combatant, name string) (w *fate.Weapon) {
	if hero := fate.Of(c); hero != nil {
		w, _ = f.host.Weapon(hero, name)
	}
	return w
}

// testSkill has a character roll a skill against a difficulty, and returns the margin.
func (f *Fight) testSkill(c, other *rules.Combatant, skill, power string, difficulty int) (margin int) {
	rules.StateOf(c).BeginAction()
	r := f.host.NewRoll(fate.Of(c), rules.Test, skill, other)
	r.Power = power
	margin = f.engine.Test(r, difficulty)
	rules.StateOf(c).EndAction()
	return margin
}

func (f *Fight) giveFirstAid(c, patient *rules.Combatant) {
	if f.testSkill(c, patient, "First Aid", "", int(fate.Average)) >= 0 {
		f.engine.Fail(patient.Treat())
	}
}

// use pays for a power, makes its test if it has one apart from an attack, and
// brings it to bear on each target that it can still reach.
func (f *Fight) use(c *rules.Combatant, a *Action) {
	p, weapon, err := f.readyPower(c, a)
	if combat.Lapses(c, a.Phrase, err) {
		return
	}
	named, err := f.appendTargets(make([]*rules.Combatant, 0, combat.FewTargets), c, a)
	if combat.Lapses(c, a.Phrase, cmp.Or(err, rules.StateOf(c).CheckCost(p))) {
		return
	}
	targets := named[:0]
	for i, t := range named {
		one := Action{Verb: Use, Power: p.Name, Target: t.Name()}
		if !combat.Lapses(c, one.Phrase, f.checkTargets(c, a, p, named[i:i+1], rightNow)) {
			targets = append(targets, t)
		}
	}
	if len(targets) == 0 {
		return
	}
	f.announce(c, a)
	rules.StateOf(c).Pay(p)
	if f.tell(c, a); !c.Standing() {
		return
	}
	margin := 0
	if p.Skill != "" && (p.Delivery == rules.Ally || p.Delivery == rules.Riding) {
		margin = f.testSkill(c, targets[0], p.Skill, p.Name, p.Difficulty)
	}
	if margin < 0 {
		if weapon == nil {
			return
		}
		p, targets = nil, targets[:1] // the blow is struck all the same
	}
	if p != nil {
		targets = combat.Caught(c, p, targets)
	}
	for _, t := range targets {
		switch {
		case !c.Standing():
		case p != nil && p.Delivery == rules.Ally:
			f.engine.TakeEffect(p, c, t, margin)
		case t.Standing():
			f.attack(&blow{actor: c, weapon: weapon, power: p}, t)
		}
	}
}
