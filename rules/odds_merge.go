package rules

import (
	"encoding/binary"
	"errors"

	"github.com/frayrpg/fray/dice"
)

// A rollGroup is some rolls whose dice fall together, for exact odds.
type rollGroup struct {
	class   func([]*Roll) int // nil if no group is open
	size    int
	nesting int
	rolls   []*Roll // those that wait for their dice
}

// Grouping reports whether exact odds are being worked out and nobody sees dice
// as they fall, so that [internals.GroupRolls] is worth calling.
func (e internals) Grouping() bool {
	u := e.clock.cursor
	return u != nil && u.pick != nil && u.rollGroup.class == nil && len(e.hooks.rolled) == 0 && e.dice == nil && !e.previewing && !e.Listening()
}

// GroupRolls says that the rest of the step depends on the dice of the next n rolls
// only by their class, such as who won. Exact odds then go on just once for
// each class. None of the rolls has dice until the last is thrown.
func (e internals) GroupRolls(n int, class func([]*Roll) int) {
	if e.Grouping() {
		u := e.clock.cursor
		u.rollGroup = rollGroup{class, n, e.nesting, u.rollGroup.rolls[:0]}
	}
}

// EndGroup gives rolls their dice if fewer were thrown than [internals.GroupRolls] said.
func (e internals) EndGroup() {
	if u := e.clock.cursor; u != nil && u.gathering() {
		u.rollEach()
	}
}

// WatchesDamage reports whether a house rule sees a [Hit] once it has damage.
func (e internals) WatchesDamage() bool {
	return len(e.hooks.damage)+len(e.hooks.wounding)+len(e.hooks.wounded) > 0
}

// WatchesAttacks reports whether a house rule sees any [Hit].
func (e internals) WatchesAttacks() bool {
	return len(e.hooks.hit)+len(e.hooks.miss) > 0 || e.WatchesDamage()
}

// gathering reports whether a roll thrown now is one of the group, and not a hook's own.
func (u *cursor) gathering() bool {
	return u.rollGroup.class != nil && u.rollGroup.nesting == u.fight.nesting && !u.fight.previewing
}

// gather adds r to the group, whose dice fall if it is the last.
func (u *cursor) gather(r *Roll) {
	h := &u.rollGroup
	r.thrown, r.pluses = true, r.maximized
	if h.rolls = append(h.rolls, r); len(h.rolls) < h.size {
		return
	}
	ways := 1
	for _, r := range h.rolls {
		ways *= len(diceTotals[4-r.pluses])
	}
	if u.fight.err == nil {
		if way, ok := u.pick(ways, u.classOf); ok {
			h.setDice(way)
			h.class = nil
			return
		}
	}
	u.rollEach()
}

func (u *cursor) rollEach() {
	for _, r := range u.rollGroup.rolls {
		u.fight.rollDice(r)
	}
	u.rollGroup.class = nil
}

// setDice sets the dice to one of the ways in which they can fall, and returns its chance.
func (h *rollGroup) setDice(way int) (chance float64) {
	chance = 1
	rest := uint32(way)
	for _, r := range h.rolls {
		totals := diceTotals[4-r.pluses]
		n := uint32(len(totals))
		total := &totals[rest%n]
		r.dice, chance, rest = total.dice, chance*total.p, rest/n
	}
	return chance
}

func (h *rollGroup) classOf(way int) (class int, chance float64) {
	chance = h.setDice(way)
	return h.class(h.rolls), chance
}

// A diceTotal is one total of some dice, and its chance.
type diceTotal struct {
	dice dice.Fudge
	p    float64
}

// diceTotals[n] lists the totals of n dice, from the lowest.
var diceTotals = func() (all [5][]diceTotal) {
	all[0] = []diceTotal{{p: 1}}
	for n := 1; n < len(all); n++ {
		all[n] = make([]diceTotal, 2*n+1)
		for i := range all[n] {
			all[n][i].dice, _ = dice.FudgeTotal(n, i-n)
			for _, fewer := range all[n-1][max(0, i-2):min(i+1, 2*n-1)] {
				all[n][i].p += fewer.p / 3
			}
		}
	}
	return all
}()

var errMerged = errors.New("exact odds take this step up again from here")

// Merging reports whether exact odds are being worked out, so that
// [internals.MergePoint] is worth calling.
func (e internals) Merging() bool { return e.clock.cursor != nil }

// MergePoint marks a point in a step from which the rest of it depends only on
// the engine's state and on local, which says where the step is and what the
// system holds besides. Exact odds go on from there just once, however many
// falls of the dice lead to it; the others fail the command.
func (e internals) MergePoint(local ...byte) {
	if u := e.clock.cursor; u != nil && e.err == nil && e.nesting == 0 && !e.previewing {
		if u.local = append(u.local[:0], local...); !u.merge(u.mergeKey) {
			e.fail(errMerged)
		}
	}
}

func (u *cursor) keyAtMergePoint() []byte {
	f := u.fight
	u.key = appendNumber(append(u.Key(), bit(f.clock.over), byte(f.clock.reason)), f.clock.round)
	if f.clock.over {
		u.key = appendText(u.key, f.roster.sides[f.clock.winner].name)
	}
	u.key = binary.LittleEndian.AppendUint32(append(u.key, u.local...), uint32(len(f.combatants)))
	return u.key
}
