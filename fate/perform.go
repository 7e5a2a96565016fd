package fate

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// firstFollowUp is the margin that earns the first action of a chain. Each
// later one needs 1 more.
const firstFollowUp = 2

// A pendingAction is what an action will do to one target when the round's rolls are
// in: an attack, or else the effect of a power or a house's action, or else first aid.
type pendingAction struct {
	actor, target *Combatant
	power         *rules.Power
	margin        int
	metBy         string // the defense, once it is decided

	attack  bool
	first   bool    // of the actor's first action
	weapon  *arm    // nil if the power is the attack
	action  *Action // nil for the built-in tactic's attack
	roll    *rules.Roll
	decided bool
	hit     bool
}

// perform makes c's non-combat rolls and lines up its attacks.
func (f *Fight) perform(c *Combatant) {
	if foe := c.intent.foe; foe != nil {
		if f.firstPart {
			return
		}
		if f.placed && c.distanceInRound(foe) > c.Reach()+c.footing.step { // a hook has moved one of them
			a := Attack.On(foe.Name())
			combat.Lapses(c.Combatant, a.brief, f.tooFarInRound(c, &a, foe))
		} else {
			f.addAttack(c, foe, nil, c.inHand(), nil, true)
		}
		return
	}
	counted := 0
	for i := range c.intent.actions {
		lead := &c.intent.actions[i]
		free := f.isFree(lead)
		if !free {
			counted++
		}
		if lead.Verb == Surrender || f.comesFirst(c, lead) != f.firstPart {
			continue
		}
		from, until, margin := 0, 1+len(lead.Chain), 0
		if k := &c.footing; f.placed && lead == k.lead {
			from, margin = k.taken, k.margin
		}
		f.takeLinks(c, lead, counted == 1 && !free, from, until, margin)
	}
}

// takeLinks takes some of an action, which is link 0, and its chain. margin is that of the link
// before them, and it returns that of the last.
func (f *Fight) takeLinks(c *Combatant, lead *Action, first bool, from, until, margin int) int {
	for i := from; i < until; i++ {
		if i == 0 || margin >= firstFollowUp+i-1 {
			margin = f.act(c, lead.link(i), first && i == 0)
		} else {
			margin = failed
			f.lapse(c, lead.link(i), "the action before it did not succeed by enough")
		}
	}
	return margin
}

// failed stands for the margin of an action that did not come about.
const failed = -1

// act carries out one action as far as its own rolls go, and returns the margin
// of its test, or 0 if it has none.
func (f *Fight) act(c *Combatant, a *Action, first bool) (margin int) {
	target := f.named(a.Target)
	if f.placed && a.Verb != Use && combat.Lapses(c.Combatant, a.brief, f.tooFarInRound(c, a, target)) ||
		(f.watched || a.Verb == Custom) && !f.begin(c, a) {
		return failed
	}
	margin = f.move(c, a, first)
	switch a.Verb {
	case Attack:
		weapon, _ := c.arm(a.Weapon)
		f.addAttack(c, target, a, weapon, nil, first)
	case FirstAid:
		return f.giveFirstAid(c, a, target, first)
	case Test:
		return f.test(c, a, target, first)
	case Use:
		return f.use(c, a, first)
	case Custom:
		return f.attempt(c, a, first)
	default:
	}
	return margin
}

// named returns a combatant that a checked action names, or nil for "".
func (f *Fight) named(name string) *Combatant {
	if name == "" {
		return nil
	}
	c, _ := f.Combatant(name)
	return c
}

// addAttack adds an attack with a weapon, a power or both to what is pending.
func (f *Fight) addAttack(c, target *Combatant, action *Action, weapon *arm, power *rules.Power, first bool) {
	if !target.Standing() {
		a := Attack.On(target.Name())
		f.lapse(c, &a, a.Target+" is out of the fight")
		return
	}
	f.pending = append(f.pending, pendingAction{})
	d := &f.pending[len(f.pending)-1] // filled in place, which is quicker than a copy
	d.actor, d.target, d.action, d.weapon, d.power, d.first, d.attack = c, target, action, weapon, power, first, true
}

func (f *Fight) lapse(c *Combatant, a *Action, reason string) {
	if f.engine.Listening() {
		f.engine.Emit(rules.Lapsed{Who: c.Name(), Action: a.brief(f.Ladder()), Reason: reason})
	}
}

func (f *Fight) giveFirstAid(c *Combatant, a *Action, patient *Combatant, first bool) (margin int) {
	if combat.Lapses(c.Combatant, a.brief, f.checkDetails(c, a, now)) {
		return failed
	}
	skill := c.ability(firstAid)
	margin = f.engine.Test(c.roundRoll(rules.Test, &skill, patient.Combatant, first), int(Average))
	if margin >= 0 {
		f.pending = append(f.pending, pendingAction{actor: c, target: patient})
	}
	return margin
}

// test rolls a skill. One that places an aspect is a maneuver, and the aspect
// is there at once, for the attacks of the same round.
func (f *Fight) test(c *Combatant, a *Action, target *Combatant, first bool) (margin int) {
	if combat.Lapses(c.Combatant, a.brief, f.checkDetails(c, a, now)) {
		return failed
	}
	kind, skill := rules.Test, c.ability(a.Skill)
	if a.Aspect != "" {
		kind = rules.Maneuver
		combat.Internals(f.Fight).Count(private.Maneuver, a.Aspect)
	}
	var other *rules.Combatant
	if target != nil {
		other = target.Combatant
	}
	margin = f.engine.Test(c.roundRoll(kind, &skill, other, first), int(a.Difficulty))
	switch {
	case margin < 0 || a.Aspect == "":
	case target != nil:
		f.engine.Fail(target.PlaceAspect(a.Aspect, c.Combatant))
	default:
		f.engine.Fail(f.PlaceAspect(a.Aspect, c.Combatant))
	}
	return margin
}
