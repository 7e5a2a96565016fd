package fate

import (
	"encoding/binary"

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
	a := Attack.On(target.Name())
	if err := f.checkReach(Of(attacker), &a, 0, false); err != nil {
		return err
	}
	if err := f.Declare(attacker.Name(), a); err != nil {
		return err
	}
	f.striker, f.struck = Of(attacker), Of(target)
	return f.Resolve()
}

// beginGroup tells exact odds, if they are being worked out, that what matters of an attack's
// roll and its defense's is whom they hit, and how hard.
func (f *Fight) beginGroup(attack *pendingAction) bool {
	e := combat.Internals(f.Fight)
	if !e.Grouping() || attack.roll != nil || e.Asks() {
		return false
	}
	e.GroupContest((*groupedContest)(f))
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
	return a.to-a.from == 1 && t.to-t.from == 1 && k.counter.roll == nil && k.mutual()
}

// A groupedContest is the contest under way, as exact odds see it.
type groupedContest Fight

// attacks returns the attack, and its counter or nil.
func (k *contest) attacks() [2]*pendingAction { return [...]*pendingAction{k.attack, k.counter} }

func (g *groupedContest) AppendTerms(b []byte) []byte {
	for _, d := range g.contest.attacks() {
		if d == nil || d.weapon == nil {
			b = append(b, 0)
		} else {
			b = binary.AppendVarint(append(b, 1), int64(d.weapon.Bonus))
		}
	}
	return b
}

func (g *groupedContest) AppendOutcome(b []byte, rolls []*rules.Roll) (_ []byte, ok bool) {
	f, e := (*Fight)(g), combat.Internals(g.Fight)
	f.contest.Roll, ok = rolls[1], true
	f.decideContest()
	for _, d := range f.contest.attacks() {
		switch {
		case d == nil:
			continue
		case !ok:
		case !d.hit:
			b, ok = e.AppendHit(b, f.newMiss(d), false)
		case d.power != nil: // its effect goes by the margin
			b, ok = binary.AppendVarint(append(b, 1), int64(d.margin)), !e.WatchesAttacks()
		default:
			h, _ := newHit(d.roll, d.causeName(), d.metBy, d.margin, d.heldWeapon(), nil)
			b, ok = e.AppendHit(b, h, true)
		}
		d.decided = false
	}
	return b, ok
}
