package fate

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// beginGroup tells exact odds, if they are being worked out, that what matters of an attack's
// roll and its defense's is whom they hit, and how hard.
func (f *Fight) beginGroup(attack *pendingAction) bool {
	e := combat.Internals(f.Fight)
	if !e.Grouping() || attack.roll != nil || e.Asks() || e.WatchesMisses() {
		return false
	}
	if f.classOf == nil {
		f.classOf = f.contestClass
	}
	e.GroupRolls(2, f.classOf)
	return true
}

// staysGrouped reports whether the contest has a second roll to make, and is all that
// either roll will decide.
func (f *Fight) staysGrouped() bool {
	k := &f.contest
	if k.counter == nil {
		other := f.counter(k.attack)
		return k.Roll != nil && k.Roll.Defense != ByAlertness && (other == nil || other.ranged() || k.attack.ranged())
	}
	a, t := &k.attack.actor.intent, &k.attack.target.intent
	return a.to-a.from == 1 && t.to-t.from == 1 && k.counter.roll == nil
}

// contestClass gives each attack of the contest a digit, which is 0 for a plain miss.
func (f *Fight) contestClass(rolls []*rules.Roll) (class int) {
	const digit, totals = 1 << 10, 9 // of 4dF
	e, k := combat.Internals(f.Fight), &f.contest
	k.Roll = rolls[1]
	invokes, watched := e.WouldInvoke(rolls[0], rolls[1], f.wins), e.WatchesAttacks()
	if k.counter != nil && !k.mutual() { // its roll is needed again
		invokes, watched = true, true
	}
	for i, d := range [...]*pendingAction{k.attack, k.counter} {
		if d == nil {
			break
		}
		own, other := rolls[i], rolls[1-i]
		hit, lead := f.hits(d, other.Total()), own.Natural()-other.Natural()+totals
		switch class *= digit; {
		case watched && (hit || invokes):
			class += lead*totals + own.Natural()
		case invokes: // one +2 must reach the least total, so 3 short is like any more
			class += 200 + lead*4 + min(max(d.least()-own.Total(), 0), 3)
		case hit && d.power != nil:
			class += 300 + lead
		case hit:
			parts, _ := damageParts(d.target, d.heldWeapon(), nil)
			class += 400 + e.HarmClass(d.target.Combatant, own.Total()-other.Total()+parts[0].Amount+parts[2].Amount)
		}
	}
	return class
}
