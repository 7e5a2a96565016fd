package fate

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// Strike plays a round for the exact odds of an attack. The target does what it has declared,
// or else attacks back unless its Uses or a tactic say otherwise. The rest avoid.
func (s *system) Strike(attacker, target *rules.Combatant) error {
	f := (*Fight)(s)
	for _, c := range f.engine.All() {
		if c != target {
			rules.StateOf(c).SetCount(hasDeclared, 0)
		}
	}
	if err := f.Declare(attacker.Name(), Attack.On(target.Name())); err != nil {
		return err
	}
	f.striker, f.struck = Of(attacker), Of(target)
	return f.Resolve()
}

// beginGroup tells exact odds, if they are being worked out, that what matters of an attack's
// roll and its defense's is whom they hit, and how hard.
func (f *Fight) beginGroup(attack *pendingAction) bool {
	e := combat.Internals(f.Fight)
	if !e.Grouping() || attack.roll != nil || e.Asks() || e.WatchesMisses() {
		return false
	}
	if f.classOf == nil {
		f.classOf, f.classes = f.rememberedClass, new(classMemo)
	}
	f.classes.known = false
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
	seen := combat.Internals(f.Fight).WatchesAttacks() // nearly every way of an exchange is a hit, so few would be alike
	return a.to-a.from == 1 && t.to-t.from == 1 && k.counter.roll == nil && !seen
}

// A classMemo holds the classes of the contest under way, by the lead of the attack's dice
// and by how far each roll is short of Average. Nothing else tells plain attacks' ways apart.
type classMemo struct {
	known, usable bool
	classes       [17][farShort + 1][farShort + 1]int32 // 1 more than each
}

// farShort is too far short of a total for one invocation to reach it.
const farShort = 3

func shortOf(least int, r *rules.Roll) int { return min(max(least-r.Total(), 0), farShort) }

func (f *Fight) rememberedClass(rolls []*rules.Roll) int {
	m, k := f.classes, &f.contest
	if !m.known {
		plain := k.attack.power == nil && (k.counter == nil || k.counter.power == nil && k.mutual())
		*m = classMemo{known: true, usable: plain && !combat.Internals(f.Fight).WatchesAttacks()}
	}
	if !m.usable {
		return f.contestClass(rolls)
	}
	class := &m.classes[rolls[0].Natural()-rolls[1].Natural()+8][shortOf(int(Average), rolls[0])][shortOf(int(Average), rolls[1])]
	if *class == 0 {
		*class = int32(1 + f.contestClass(rolls))
	}
	return int(*class - 1)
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
		case invokes:
			class += 200 + lead*(farShort+1) + shortOf(d.minTotalToHit(), own)
		case hit && d.power != nil:
			class += 300 + lead
		case hit:
			parts, _ := damageParts(d.target, d.heldWeapon(), nil)
			class += 400 + e.HarmClass(d.target.Combatant, own.Total()-other.Total()+parts[0].Amount+parts[2].Amount)
		}
	}
	return class
}
