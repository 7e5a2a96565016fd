package rules

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/private"
)

// A rollGroup is some rolls whose dice fall together, for exact odds.
type rollGroup struct {
	open    bool
	class   func([]*Roll) int
	contest contest // in place of class
	size    int
	ways    int
	nesting int
	rolls   []*Roll // those that wait for their dice
	byLead  bool
	leads   []lead // in place of all the ways, if byLead
}

// Grouping reports whether exact odds are being worked out and nobody sees dice
// as they fall, so that [internals.GroupRolls] is worth calling.
func (e internals) Grouping() bool {
	u := e.clock.cursor
	return u != nil && u.Pick != nil && !u.rollGroup.open && len(e.hooks.rolled) == 0 && e.dice == nil && !e.previewing && !e.Listening() && e.decider == nil
}

// GroupRolls says that the rest of the step depends on the dice of the next n rolls
// only by their class, such as who won. Exact odds then go on just once for
// each class. None of the rolls has dice until the last is thrown.
func (e internals) GroupRolls(n int, class func([]*Roll) int) {
	if e.Grouping() {
		u := e.clock.cursor
		u.rollGroup = rollGroup{open: true, class: class, size: n, nesting: e.nesting, rolls: u.rollGroup.rolls[:0]}
	}
}

// GroupByLead is [internals.GroupRolls] for a class that depends only on how far the best
// of the other rolls is above the last. It is asked once for each such lead.
func (e internals) GroupByLead(n int, class func([]*Roll) int) {
	if e.Grouping() {
		e.GroupRolls(n, class)
		e.clock.cursor.rollGroup.byLead = true
	}
}

// EndGroup gives rolls their dice if fewer were thrown than [internals.GroupRolls] said.
func (e internals) EndGroup() {
	if u := e.clock.cursor; u != nil && u.inRollGroup() {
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

// HarmClass returns the same number for amounts of damage that do the same to c.
func (e internals) HarmClass(c *Combatant, amount int) int {
	if e.WatchesDamage() {
		return amount
	}
	return c.harmClass(amount)
}

func (c *Combatant) harmClass(amount int) int {
	if c.profile.takeDamage != nil {
		return amount
	}
	if row, ok := c.state.wounds.Track().Band(amount); ok || c.profile.grazes {
		return row
	}
	return -1
}

// WouldInvoke reports whether the tactics would invoke for either of two rolls as they
// stand. It takes what [Engine.Invoke] does, and is of use only if nobody is asked.
func (e internals) WouldInvoke(a, b *Roll, wins func(*Roll) bool) bool {
	return e.invocations && (e.boldChoice(a, wins).bearer != nil || b != nil && e.boldChoice(b, wins).bearer != nil)
}

// inRollGroup reports whether a roll thrown now is one of the group, and not a hook's own.
func (u *cursor) inRollGroup() bool {
	return u.rollGroup.open && u.rollGroup.nesting == u.fight.nesting && !u.fight.previewing
}

// gather adds r to the group, whose dice fall if it is the last.
func (u *cursor) gather(r *Roll) {
	h := &u.rollGroup
	r.thrown, r.pluses = true, r.maximized
	if h.rolls = append(h.rolls, r); len(h.rolls) < h.size {
		return
	}
	h.ways = 1
	for _, r := range h.rolls {
		h.ways *= len(diceTotals[4-r.pluses])
	}
	if h.byLead {
		h.leads = u.leadsOf(h.ways)
		h.ways = len(h.leads)
	}
	if u.fight.err == nil {
		if way, ok := u.Pick(h.ways, u.classes); ok {
			h.setDice(way)
			h.open = false
			return
		}
	}
	u.rollEach()
}

func (u *cursor) rollEach() {
	for _, r := range u.rollGroup.rolls {
		u.fight.rollDice(r)
	}
	u.rollGroup.open = false
}

// setDice sets the dice to one of the ways in which they can fall, and returns its chance.
func (h *rollGroup) setDice(way int) (chance float64) {
	if h.leads != nil {
		l := &h.leads[way]
		for i, r := range h.rolls {
			r.dice = l.dice[i]
		}
		return l.p
	}
	return h.setEach(way)
}

func (h *rollGroup) setEach(way int) (chance float64) {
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

// sortGroup sorts the ways of the open group into classes.
func (u *cursor) sortGroup() []private.Class {
	h := &u.rollGroup
	if h.contest != nil {
		return u.contestClasses()
	}
	return private.ClassesOf(h.ways, func(way int) (int, float64) {
		chance := h.setDice(way)
		return h.class(h.rolls), chance
	})
}

// A lead is one way for a group's dice to give some lead, and the chance of all that do.
type lead struct {
	amount int
	dice   [len(groupShape{})]dice.Fudge
	p      float64
}

// A groupShape is what the leads of a group depend on: for each roll but the last, how
// it stands to the first before the dice, and for each, how many of its dice are set.
type groupShape [3]struct{ offset, ways int }

func (u *cursor) leadsOf(ways int) []lead {
	var shape groupShape
	h := &u.rollGroup
	others, last := h.rolls[:h.size-1], h.rolls[h.size-1]
	for i, r := range h.rolls {
		if shape[i].ways = len(diceTotals[4-r.pluses]); r != last {
			shape[i].offset = r.total - h.rolls[0].total
		}
	}
	leads, ok := u.leads[shape]
	for way := 0; way < ways && !ok; way++ {
		p := h.setEach(way)
		best := slices.MaxFunc(others, func(a, b *Roll) int { return a.Total() - b.Total() })
		amount := best.Total() - last.Total()
		if i := slices.IndexFunc(leads, func(l lead) bool { return l.amount == amount }); i >= 0 {
			leads[i].p += p
		} else {
			leads = append(leads, lead{amount: amount, p: p})
			for i, r := range h.rolls {
				leads[len(leads)-1].dice[i] = r.dice
			}
		}
	}
	if !ok && len(u.leads) < maxKnown {
		u.leads[shape] = leads
	}
	return leads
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
	if u := e.clock.cursor; u != nil && u.Merge != nil && e.err == nil && e.nesting == 0 && !e.previewing {
		if u.local = append(u.local[:0], local...); !u.Merge(u.mergeKey) {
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
