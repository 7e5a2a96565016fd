package majestic

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/rules"
)

// The order of turns is a list linked through counters, so that it is copied
// and rolled back with the fight. A place is 1 more than a combatant's index,
// and 0 is nobody.

func (f *Fight) at(place int) *Combatant {
	if place == 0 {
		return nil
	}
	return Of(f.engine.All()[place-1])
}

// after returns whose turn follows c's in the round, or for nil the first.
func (f *Fight) after(c *Combatant) *Combatant {
	if c == nil {
		return f.at(f.count(firstInOrder))
	}
	return f.at(c.count(nextInOrder))
}

func (f *Fight) link(c, next *Combatant) {
	place := 0
	if next != nil {
		place = next.Index() + 1
	}
	if c == nil {
		f.setCount(firstInOrder, place)
	} else {
		c.setCount(nextInOrder, place)
	}
}

// compareInitiative puts the higher total first, then the higher Dexterity,
// then the earlier in the encounter.
func compareInitiative(a, b *Combatant) int {
	if lead := b.count(initiativeTotal) - a.count(initiativeTotal); lead != 0 {
		return lead
	}
	return cmp.Or(b.traits.Dexterity-a.traits.Dexterity, a.Index()-b.Index())
}

// throwInitiative returns nil if c does not roll.
func (f *Fight) throwInitiative(c *Combatant) *rules.Roll {
	if f.order == InitiativeStatic || !c.Standing() {
		return nil
	}
	r := c.newRoll(rules.Initiative, nil, initiative, c.traits.Initiative)
	f.engine.Throw(r)
	return r
}

func (c *Combatant) noteInitiative(r *rules.Roll) {
	if r != nil {
		c.setCount(initiativeTotal, r.Total())
	}
}

// rollInitiative rolls for everyone. Of a duel, exact odds need only the order.
func (f *Fight) rollInitiative() {
	all := f.engine.All()
	if len(all) != 2 || f.order == InitiativeStatic || !all[0].Standing() || !all[1].Standing() {
		for _, c := range all {
			Of(c).noteInitiative(f.throwInitiative(Of(c)))
		}
		return
	}
	a, b := Of(all[0]), Of(all[1])
	groupRolls(f.Fight, 2, byHigher)
	first, second := f.throwInitiative(a), f.throwInitiative(b)
	hidden.Internals(f.Fight).EndGroup()
	a.noteInitiative(first)
	b.noteInitiative(second)
}

func (f *Fight) findOrder() {
	f.rollInitiative()
	f.sorting = f.sorting[:0]
	for _, c := range f.engine.All() {
		f.sorting = append(f.sorting, Of(c))
	}
	slices.SortFunc(f.sorting, compareInitiative)
	var last *Combatant
	for _, c := range f.sorting {
		f.link(last, c)
		last = c
		if f.order != InitiativeStatic && hidden.Internals(f.Fight).Merging() { // only the GM's newcomers need rolled totals
			c.setCount(initiativeTotal, 0)
		}
	}
	f.link(last, nil)
	f.reportOrder()
}

// takePlace fits a newcomer into the order. Where initiative is rolled, one whom a hook
// brings in comes last.
func (f *Fight) takePlace(c *Combatant) {
	byHook := hidden.Internals(f.Fight).InHook()
	if byHook && f.count(firstInOrder) == 0 { // the order is yet to be found
		return
	}
	last := byHook && f.order != InitiativeStatic
	if !last {
		c.noteInitiative(f.throwInitiative(c))
	}
	var before *Combatant
	for next := f.after(nil); next != nil && (last || compareInitiative(next, c) < 0); next = f.after(next) {
		before = next
	}
	f.link(c, f.after(before))
	f.link(before, c)
	f.reportOrder()
}

func (f *Fight) reportOrder() {
	if f.engine.Listening() {
		var event Ordered
		for _, c := range f.Order() {
			event.Order = append(event.Order, rules.Part{Name: c.Name(), Amount: c.count(initiativeTotal)})
		}
		f.engine.Emit(event)
	}
}

// WillRollInitiative reports whether those now in the fight have an initiative
// roll to come.
func (f *Fight) WillRollInitiative() bool {
	return f.order == InitiativeEachRound || f.order != InitiativeStatic && !f.engine.Begun()
}

// Order returns those who stand, in the order of their turns. It is empty until
// the fight has begun.
func (f *Fight) Order() (order []*Combatant) {
	for c := f.after(nil); c != nil; c = f.after(c) {
		if c.Standing() {
			order = append(order, c)
		}
	}
	return order
}
