package encounter

import (
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/rules"
)

// Limits on an encounter. Loading stops at the first that is passed.
// docs/encounters.md lists them all.
const (
	// MaxBytes is the most in all of an encounter's files together.
	MaxBytes = 8 << 20
	// MaxScripts is how many scripts `rules` may list.
	MaxScripts = 64

	// maxValues bounds what the combatants hold, with every count, alias and
	// `from` written out.
	maxValues = 2_000_000
	// maxFromDepth is how long a chain of files `from` may lead through.
	maxFromDepth = 16
)

// admit charges count copies of an entry against the limits.
func (r *reading) admit(e entry, count int) bool {
	r.roster.size += count
	for _, layer := range e {
		r.values += min(layer.node.Size(), maxValues/count+1) * count
	}
	switch {
	case r.roster.size > rules.MaxCombatants:
		r.stop(e.place(), "this makes %d combatants; the limit is %d", r.roster.size, rules.MaxCombatants)
	case r.values > maxValues:
		r.stop(e.place(), "with every count written out, the combatants hold too much; the limit is %d values", maxValues)
	}
	return !r.stopped
}

func (r *reading) stop(at document.Place, format string, args ...any) {
	at.Errorf(format, args...)
	r.stopped = true
}

// withinEntries returns a list's items, or none if there are too many.
func withinEntries(list *document.Node) []*document.Node {
	items := list.Items()
	if len(items) > rules.MaxEntries {
		list.Errorf("this lists %d; the limit is %d", len(items), rules.MaxEntries)
		return nil
	}
	return items
}
