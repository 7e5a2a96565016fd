package majestic

import (
	"slices"

	"github.com/frayrpg/fray/rules"
)

// An order is a list of everyone, linked through counters so that it is copied and rolled
// back with the fight. A place is 1 more than a combatant's index, and 0 is nobody.
type order struct{ first, next rules.Counter }

var (
	thisRound = order{firstInOrder, nextInOrder}
	// setAside holds the order by initiative while a delay or the GM has changed this
	// round's. At other times it is empty.
	setAside = order{firstSetAside, nextSetAside}
)

func (f *Fight) at(place int) *Combatant {
	if place == 0 {
		return nil
	}
	return Of(f.engine.All()[place-1])
}

func (c *Combatant) place() int {
	if c == nil {
		return 0
	}
	return c.Index() + 1
}

// after returns who follows c, or for nil the first.
func (f *Fight) after(o order, c *Combatant) *Combatant {
	if c == nil {
		return f.at(f.count(o.first))
	}
	return f.at(c.count(o.next))
}

// before returns whom c follows, which is nil for the first. For nil it returns the last.
func (f *Fight) before(o order, c *Combatant) (previous *Combatant) {
	for next := f.after(o, nil); next != c; next = f.after(o, next) {
		previous = next
	}
	return previous
}

// following returns all who follow c, or for nil everyone.
func (f *Fight) following(o order, c *Combatant) (rest []*Combatant) {
	for c = f.after(o, c); c != nil; c = f.after(o, c) {
		rest = append(rest, c)
	}
	return rest
}

func (f *Fight) link(o order, c, next *Combatant) {
	if c == nil {
		f.setCount(o.first, next.place())
	} else {
		c.setCount(o.next, next.place())
	}
}

// remove takes out those from first to last, who stay linked to each other.
func (f *Fight) remove(o order, first, last *Combatant) {
	f.link(o, f.before(o, first), f.after(o, last))
}

// insert puts those from first to last after previous.
func (f *Fight) insert(o order, previous, first, last *Combatant) {
	f.link(o, last, f.after(o, previous))
	f.link(o, previous, first)
}

// byInitiative returns the order that initiative gives.
func (f *Fight) byInitiative() order {
	if f.count(firstSetAside) != 0 {
		return setAside
	}
	return thisRound
}

// setOrderAside lets this round's order change without changing that of the next.
func (f *Fight) setOrderAside() {
	if f.byInitiative() == thisRound {
		f.link(setAside, nil, f.after(thisRound, nil))
		for _, c := range f.engine.All() {
			Of(c).setCount(nextSetAside, Of(c).count(nextInOrder))
		}
	}
}

// takeOrderBack undoes setOrderAside.
func (f *Fight) takeOrderBack() {
	f.link(thisRound, nil, f.after(setAside, nil))
	f.link(setAside, nil, nil)
	for _, joined := range f.engine.All() {
		c := Of(joined)
		c.setCount(nextInOrder, c.count(nextSetAside))
		c.setCount(nextSetAside, 0)
	}
}

// stillToCome returns those whose place in the round under way has yet to come.
func (f *Fight) stillToCome() []*Combatant {
	if f.count(phase) == betweenRounds {
		return nil
	}
	return f.following(thisRound, f.at(f.count(actor)))
}

func (f *Fight) standingIn(o order) []*Combatant {
	return slices.DeleteFunc(f.following(o, nil), func(c *Combatant) bool { return !c.Standing() })
}

// Order returns those who stand, in the order of their turns in this round. It is empty
// until the fight has begun.
func (f *Fight) Order() []*Combatant { return f.standingIn(thisRound) }
