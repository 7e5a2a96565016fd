package rules

import "slices"

// CopyFrom gives the fight other's state, and allocates nothing once warm. The
// two must be clones of one fight, or that fight and its clone, and neither may
// have been given a combatant or a declaration since. The roller, the listener
// and the decider stay as they are. It is not for hooks. Any number of
// goroutines may copy from a fight that none of them is changing.
func (e engine) CopyFrom(other *Fight) {
	e.clock = other.clock
	e.roster.copyFrom(&other.roster)
	e.scene.state.copyFrom(&other.scene.state)
	for i, c := range other.combatants {
		e.combatants[i].state.copyFrom(&c.state)
	}
}

// Disposable stops the fight from keeping what it needs to take a command back,
// which makes it faster. After a command that fails, its state and its roller's
// place are of no use until [engine.CopyFrom] and the caller reset them; after
// one that panics, it is of no use at all. Previews still discard what they
// change. A clone is not disposable.
func (e engine) Disposable() { e.disposable = true }

func (r *roster) copyFrom(o *roster) {
	if !slices.EqualFunc(r.sides, o.sides, func(a, b side) bool { return a.name == b.name }) {
		// A rule has founded a side.
		clear(r.sideByName)
		r.sides = r.sides[:0]
		for i := range o.sides {
			r.side(o.sides[i].name)
		}
	}
	refill(&r.standing, o.standing)
	for i := range o.sides {
		refill(&r.sides[i].standing, o.sides[i].standing)
	}
	r.standingSides = o.standingSides
}
