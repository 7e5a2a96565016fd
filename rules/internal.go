package rules

import (
	"slices"

	"github.com/frayrpg/fray/internal/private"
)

// Internal is Fray's own, and outside its promise of compatibility. It lets saves,
// trials, exact odds and scripts in; no other module has the key.
type Internal[_ private.Key] = savedFight

// internals is a fight with the methods that only those need. They are here, in
// save*.go and in odds*.go.
type internals struct{ Engine }

// Internals returns them. It is a method of [Internal], so that go doc shows just one opening.
func (savedFight) Internals(f *Fight) internals { return internals{Engine{f}} }

// Idle reports why the fight cannot be copied and played on from here, or nil. The
// fight may be nil.
func (e internals) Idle() error {
	switch {
	case e.Fight == nil || e.system == nil:
		return errNoFight
	case e.running:
		return ErrInCommand
	}
	return nil
}

// Stalemate says why nobody has won by the last round, or returns "".
func (e internals) Stalemate() string { return e.stalemateCause() }

// Tentative reports whether the running hook only looks, or what it does will be discarded.
func (e internals) Tentative() bool { return e.previewing || e.readOnly }

// InHook reports whether a hook is running.
func (e internals) InHook() bool { return e.nesting > 0 }

// HasRules reports whether the fight has any house rule or power.
func (e internals) HasRules() bool { return e.hasRules }

// RollsOtherDice reports whether the house has replaced 4dF.
func (e internals) RollsOtherDice() bool { return e.dice != nil }

// CostOf returns a house's action as a power, for [State.CheckCost] and [State.Pay].
func (e internals) CostOf(action string) *Power { return e.findHouseAction(action).power }

// AfterRest runs the Rest hooks, to which [Fight.Combatants] gives those who have rested.
// nil is everyone.
func (e internals) AfterRest(periods int, rested []*Combatant) {
	e.rested = rested
	defer func() { e.rested = nil }()
	for _, hook := range e.hooks.rest {
		Engine{e.Fight}.Hook(hook.rule, nil, func() error { return hook.call(e.Fight, periods) })
	}
}

// ResumeTurn has c's turn, which was broken off, count for the effects that c has gained since.
func (internals) ResumeTurn(c *Combatant) { c.startEffects(Rounds) }

// Meter returns the meter of the running command.
func (e internals) Meter() *private.Meter { return &e.meter }

// Entries counts what is in c's lists, which a question about c may search.
func (e internals) Entries(c *Combatant) int {
	s, p := &c.state, c.profile
	return len(s.effects) + len(s.situations) + len(s.aspects) + len(s.resources) + len(s.vars) +
		len(p.skills) + len(p.weapons) + len(p.powers) + len(p.tags)
}

// CopyFrom gives the fight other's state, and allocates nothing once warm. The
// two must be clones of one fight, or that fight and its clone, and neither may
// have been given a declaration since, nor other a combatant. The roller, the listener
// and the decider stay as they are. It is not for hooks. Any number of
// goroutines may copy from a fight that none of them is changing.
func (e internals) CopyFrom(other *Fight) {
	e.clock, e.index.built = other.clock, false
	e.keepFirst(len(other.combatants))
	e.roster.copyFrom(&other.roster)
	e.scene.state.copyFrom(&other.scene.state)
	for i, c := range other.combatants {
		e.combatants[i].state.copyFrom(&c.state)
	}
}

// CountInto has the fight add its maneuvers, powers, house's actions and invocations to
// counts, but not those of previews. A command that fails leaves counts of no use. A clone
// counts nothing.
func (e internals) CountInto(counts *private.Counts) { e.counts = counts }

// Count counts something that has happened, if the fight is counting.
func (e internals) Count(kind private.CountKind, name string) { e.count(kind, name) }

func (f *Fight) count(kind private.CountKind, name string) {
	if f.counts != nil && !f.previewing {
		f.counts.Add(kind, name, 1)
	}
}

// counted returns how many things have been counted.
func (f *Fight) counted() int {
	if f.counts == nil {
		return 0
	}
	return f.counts.Total
}

// Disposable stops the fight from keeping what it needs to take a command back,
// which makes it faster. After a command that fails, its state and its roller's
// place are of no use until [internals.CopyFrom] and the caller reset them; after
// one that panics, it is of no use at all. Previews still discard what they
// change. A clone is not disposable.
func (e internals) Disposable() { e.disposable = true }

func (r *roster) copyFrom(o *roster) {
	if !slices.EqualFunc(r.sides, o.sides, func(a, b side) bool { return a.name == b.name }) {
		// A rule has made a new side.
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
