package majestic

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// compareInitiative puts the higher total first, then the higher Dexterity,
// then the earlier in the encounter.
func compareInitiative(a, b *Combatant) int {
	if lead := b.count(initiativeTotal) - a.count(initiativeTotal); lead != 0 {
		return lead
	}
	return cmp.Or(b.traits.Dexterity-a.traits.Dexterity, a.Index()-b.Index())
}

func (f *Fight) rollsInitiative(c *Combatant) bool {
	return f.order != InitiativeStatic && c.Standing() && c.count(initiativeGiven) == 0
}

// throwInitiative returns nil if c does not roll.
func (f *Fight) throwInitiative(c *Combatant) *rules.Roll {
	if !f.rollsInitiative(c) {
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
	if len(all) != 2 || !f.rollsInitiative(Of(all[0])) || !f.rollsInitiative(Of(all[1])) {
		for _, c := range all {
			Of(c).noteInitiative(f.throwInitiative(Of(c)))
			if Of(c).count(initiativeGiven) != 0 {
				Of(c).setCount(initiativeGiven, 0)
			}
		}
		return
	}
	a, b := Of(all[0]), Of(all[1])
	groupRolls(f.Fight, 2, byHigher)
	first, second := f.throwInitiative(a), f.throwInitiative(b)
	inlined.Internals(f.Fight).EndGroup()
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
		f.link(thisRound, last, c)
		last = c
		if f.order != InitiativeStatic && inlined.Internals(f.Fight).Merging() { // only the GM's commands need rolled totals
			c.setCount(initiativeTotal, 0)
		}
	}
	f.link(thisRound, last, nil)
	f.reportOrder()
}

// takePlace fits a newcomer into the order. Where initiative is rolled, one whom a hook
// brings in comes last.
func (f *Fight) takePlace(c *Combatant) {
	byHook := inlined.Internals(f.Fight).InHook()
	if byHook && f.count(firstInOrder) == 0 { // the order is yet to be found
		return
	}
	last := byHook && f.order != InitiativeStatic
	if !last {
		c.noteInitiative(f.throwInitiative(c))
	}
	if f.byInitiative() == setAside {
		f.fit(setAside, nil, c, c, last)
		from := f.at(f.count(actor))
		if from != nil && !from.hasDelayed() && !last && compareInitiative(c, from) < 0 { // its place has passed
			from = nil
		}
		f.fit(thisRound, from, c, c, last)
	} else {
		f.fit(thisRound, nil, c, c, last)
	}
	f.reportOrder()
}

// fit puts those from c to end into an order somewhere after previous, by c's initiative or
// else last. It parts nobody from the one they wait for, and comes before those who wait for
// the round's end.
func (f *Fight) fit(o order, previous, c, end *Combatant, last bool) {
	for _, next := range f.following(o, previous) {
		until := 0
		if o == thisRound && next.place() != f.count(actor) {
			until = next.count(delayedUntil)
		}
		if until == roundsEnd || until == 0 && !last && compareInitiative(c, next) < 0 {
			break
		}
		previous = next
	}
	f.insert(o, previous, c, end)
}

// SetInitiative gives a combatant exactly this initiative, as the GM says. Before the fight
// it takes the place of the first roll. It lasts for the fight or, under [InitiativeEachRound],
// for the one turn that the combatant has next to begin. The trait stays as it is.
//
// Nobody gains or loses a turn by it. One whose turn has yet to begin in this round moves among
// those still to come, and any other moves when the next round begins. A hook may not call it.
func (f *Fight) SetInitiative(name string, value int) error {
	return f.engine.Command(func() error {
		c, err := f.Combatant(name)
		if err = cmp.Or(err, combat.CheckNumber("the initiative", value)); err != nil {
			return err
		}
		toCome := !c.hasDelayed() && slices.Contains(f.stillToCome(), c)
		c.setCount(initiativeTotal, value)
		if !toCome && f.rollsNextRound() {
			c.setCount(initiativeGiven, 1)
		}
		if !f.engine.Begun() {
			return nil
		}
		f.setOrderAside()
		f.remove(setAside, c, c)
		f.fit(setAside, nil, c, c, false)
		if toCome {
			end := f.lastWaiter(c)
			f.remove(thisRound, c, end)
			f.fit(thisRound, f.at(f.count(actor)), c, end, false)
		}
		f.reportOrder()
		return nil
	})
}

func (f *Fight) reportOrder() {
	if f.engine.Listening() {
		standing := f.standingIn(f.byInitiative())
		event := Ordered{Ties: tiesIn(standing)}
		for _, c := range standing {
			event.Order = append(event.Order, rules.Part{Name: c.Name(), Amount: c.count(initiativeTotal)})
		}
		f.engine.Emit(event)
	}
}

// tiesIn returns each run of neighbors whom one tie-break has put in order.
func tiesIn(sorted []*Combatant) (ties []Tie) {
	previous := ""
	for i := 1; i < len(sorted); i++ {
		a, b, by := sorted[i-1], sorted[i], TieByEncounter
		if a.count(initiativeTotal) != b.count(initiativeTotal) || compareInitiative(a, b) > 0 { // a hook's newcomer is just last
			previous = ""
			continue
		}
		if a.traits.Dexterity != b.traits.Dexterity {
			by = TieByDexterity
		}
		if by != previous {
			ties, previous = append(ties, Tie{Who: []string{a.Name()}, By: by}), by
		}
		tie := &ties[len(ties)-1]
		tie.Who = append(tie.Who, b.Name())
	}
	return ties
}

func (f *Fight) rollsNextRound() bool {
	return f.order == InitiativeEachRound || f.order != InitiativeStatic && !f.engine.Begun()
}

// WillRollInitiative reports whether those now in the fight have an initiative
// roll to come.
func (f *Fight) WillRollInitiative() bool {
	return f.order == InitiativeEachRound ||
		f.rollsNextRound() && slices.ContainsFunc(f.Combatants(), func(c *Combatant) bool { return c.count(initiativeGiven) == 0 })
}
