package rules

import (
	"maps"
	"slices"
)

// A watch notes how things were before they changed.
type watch struct {
	scene      savedFight
	combatants int // how many there were
	// before holds each combatant from just before its first change, though that
	// may have been taken back. changed holds those whose changes stood.
	before  map[int]savedCombatant
	changed map[int]bool
}

// Watch begins to collect what [internals.Changes] returns, and forgets any earlier
// Watch. It is not for hooks. A clone is not watched, and a fight that is
// watched is no longer [internals.Disposable].
func (e internals) Watch() {
	e.disposable = false
	e.journal.watch = &watch{
		scene: e.stateOfScene(), combatants: len(e.combatants),
		before: map[int]savedCombatant{}, changed: map[int]bool{},
	}
}

// Changes ends a Watch, and returns how things were when it began: the clock,
// the scene, and the combatants that successful commands have touched since, in
// the encounter's order. If any have joined since, it holds all the others. To undo
// the commands, restore it to a fight without the newcomers. With no Watch, nothing has changed.
func (e internals) Changes() (before savedFight) {
	w := e.journal.watch
	if w == nil {
		return e.stateOfScene()
	}
	e.journal.watch, before = nil, w.scene
	if len(e.combatants) > w.combatants {
		for i, c := range e.combatants[:w.combatants] {
			if !w.changed[i] {
				w.changed[i], w.before[i] = true, c.saved()
			}
		}
	}
	for _, i := range slices.Sorted(maps.Keys(w.changed)) {
		before.Combatants = append(before.Combatants, w.before[i])
	}
	return before
}

// Revert ends a Watch, and takes back all that has happened since it began.
func (e internals) Revert() error {
	combatants := e.journal.watch.combatants
	before := e.Changes()
	e.keepFirst(combatants)
	return e.Restore(before)
}

func (w *watch) covers(c *Combatant) bool { return c.index >= 0 && c.index < w.combatants }

// beforeChange comes just before a change to c.
func (w *watch) beforeChange(c *Combatant) {
	if _, noted := w.before[c.index]; !noted && w.covers(c) {
		w.before[c.index] = c.saved()
	}
}

// keep comes after a command that has succeeded.
func (w *watch) keep(touched []entry) {
	for i := range touched {
		if c := touched[i].who; w.covers(c) {
			w.changed[c.index] = true
		}
	}
}
