package rules

import (
	"reflect"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/private"
)

// A contest is a system's side of an attack's roll and the roll that meets it.
type contest interface {
	// AppendTerms appends all that AppendOutcome goes by, other than the fields and totals
	// of the rolls, what their makers can invoke, and what never changes in a fight.
	AppendTerms(b []byte) []byte
	// AppendOutcome plays the contest on from its dice, in a preview, and appends all that the
	// rest of the step depends on, other than what was invoked. That is never nothing.
	// ok is false if it cannot tell.
	AppendOutcome(b []byte, rolls []*Roll) (_ []byte, ok bool)
}

// GroupContest is [internals.GroupRolls] for two rolls whose classes are found by playing
// out each way. That is done once for all the states in which they meet on the same terms.
func (e internals) GroupContest(k contest) {
	if e.Grouping() {
		e.GroupRolls(2, nil)
		e.clock.cursor.rollGroup.contest = k
	}
}

// contestWays is how many pairs of totals two rolls can have.
const contestWays = 9 * 9

// A sortedContest is the classes of a contest.
type sortedContest struct {
	classOf [contestWays]uint8 // for each way, the first of its class
	classes []private.Class    // nil until they are asked for
	round   int                // the only one in which they hold, if a rule read it, or else 0
}

// contests are those that a cursor has sorted.
type contests struct {
	byTerms map[string]sortedContest
	keys    strings.Builder // of byTerms, so that a trial need not allocate one

	terms, outcomes []byte
}

// forgetContests starts afresh, with room for n.
func (k *contests) forgetContests(n int) {
	const keySize = 64
	k.byTerms = make(map[string]sortedContest, n)
	k.keys.Reset()
	k.keys.Grow(n * keySize)
}

// keep remembers the contest whose terms were last written.
func (k *contests) keep(sorted sortedContest) {
	if len(k.byTerms) == maxKnown || k.keys.Len() > maxKeyBytes {
		k.forgetContests(0)
	}
	from := k.keys.Len()
	k.keys.Write(k.terms)
	k.byTerms[k.keys.String()[from:]] = sorted
}

const maxKeyBytes = 1 << 20

func (u *cursor) contestClasses() []private.Class {
	h, sorted := &u.rollGroup, u.sortContest()
	if sorted.classes == nil {
		sorted.classes = private.ClassesOf(h.ways, func(way int) (int, float64) { return int(sorted.classOf[way]), h.setDice(way) })
		u.keep(sorted)
	}
	return sorted.classes
}

func (u *cursor) sortContest() sortedContest {
	h, round := &u.rollGroup, u.fight.clock.round
	u.terms = u.appendInvocable(h.contest.AppendTerms(u.terms[:0]))
	for _, r := range h.rolls {
		u.terms = appendNumber(u.terms, u.identity(r.Actor), u.identity(r.Target), int(r.Kind), r.total, r.pluses)
		u.terms = append(appendText(u.terms, r.Skill, r.Weapon, r.Power, r.Defense), bit(r.Ranged))
	}
	sorted, ok := u.byTerms[string(u.terms)]
	if !ok || sorted.round != 0 && sorted.round != round {
		sorted = u.playEachWay()
		u.keep(sorted)
	}
	u.roundRead = u.roundRead || sorted.round != 0
	return sorted
}

// identity tells combatants apart. Different newcomers may have the same index in different states.
func (u *cursor) identity(c *Combatant) int {
	if u.isNewcomer(c) {
		return ^int(u.numberOf(c))
	}
	return c.index
}

// appendInvocable appends what the tactics can invoke for the open group, and pay with.
func (u *cursor) appendInvocable(b []byte) []byte {
	if u.fight.tactics == TacticsPlain {
		return b
	}
	attack := u.rollGroup.rolls[0]
	for _, c := range [...]*Combatant{attack.Actor, attack.Target} {
		b = append(c.state.appendAspects(appendNumber(appendText(b, c.Side()), c.FatePoints())), 0)
	}
	return append(u.fight.scene.state.appendAspects(b), 0)
}

func (u *cursor) playEachWay() (sorted sortedContest) {
	f, h := u.fight, &u.rollGroup
	before, hits, steps, bytes := u.timing, f.hits.used, f.meter.Steps, f.meter.Bytes
	u.roundRead, u.outcomes = false, u.outcomes[:0]
	var outcomes [contestWays][]byte // of the first way of each class that has one
	for way := range h.ways {
		h.setDice(way)
		attack, defense, from := *h.rolls[0], *h.rolls[1], len(u.outcomes)
		sorted.classOf[way] = uint8(way)
		f.preview(func() {
			b, ok := h.contest.AppendOutcome(u.outcomes, h.rolls)
			if !ok || f.err != nil {
				return // it is a class of its own, and any error comes up when it is played
			}
			b = u.appendInvocable(b)
			if first := slices.IndexFunc(outcomes[:way], func(o []byte) bool { return slices.Equal(o, b[from:]) }); first >= 0 {
				sorted.classOf[way] = uint8(first)
			} else {
				u.outcomes, outcomes[way] = b, b[from:]
			}
		})
		*h.rolls[0], *h.rolls[1] = attack, defense
		f.err, f.hits.used, f.meter.Steps, f.meter.Bytes = nil, hits, steps, bytes
	}
	if u.roundRead {
		sorted.round = f.clock.round
	}
	u.timing = before
	return sorted
}

// AppendHit is for a contest's outcome. It runs the hooks that [Engine.AfterAttack] and
// [Engine.Deal] would, and appends what h then does. ok is false unless every hook that
// would see h is stateless, as [private.Meter] has it.
func (e internals) AppendHit(b []byte, h *Hit, hit bool) (_ []byte, ok bool) {
	stateless := func(call any) bool {
		reported := e.meter.Stateless
		e.meter.Stateless = 0
		return reported == reflect.ValueOf(call).Pointer()
	}
	e.meter.Stateless = 0
	list := e.attackHooks(h, hit)
	for i := range list {
		if fire(e.Fight, list[i:i+1], h.Attacker, h); !stateless(list[i].call) {
			return b, false
		}
	}
	if !hit {
		return append(b, 0), true
	}
	for _, hook := range e.hooks.damage {
		if e.changeDamage(hook, h); !stateless(hook.call) {
			return b, false
		}
	}
	return appendNumber(append(b, 1), h.Target.harmClass(h.total)), len(e.hooks.wounding)+len(e.hooks.wounded) == 0
}
