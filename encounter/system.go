package encounter

import (
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/rules"
)

// A system reads the part of an encounter that depends on its rules, and sets
// up the fight.
type system interface {
	// keys lists what a combatant may have besides commonKeys.
	keys() []string
	// combatant reads an entry and reports its faults. If it has none, join is
	// called for each of its count.
	combatant(e entry, t traits) (join func(name string) error)
	// opening returns the fight with all who have joined.
	opening() *rules.Fight
}

// systems lists the rule systems. start reads the options, and returns nil if
// it has reported that no fight can be set up.
var systems = []struct {
	name  string
	start func(l Loader, at document.Place, options *document.Node) system
}{
	{"fate", startFate},
	{"majestic", nil},
	{"mass", nil},
}

// systemOf returns the place in systems of the one that n names.
func systemOf(n *document.Node) (int, bool) {
	known := make([]string, len(systems))
	for i, s := range systems {
		known[i] = s.name
	}
	return n.Choice("system", known)
}

func (r *reading) chooseSystem(name, options *document.Node) bool {
	i, ok := systemOf(name)
	if !ok {
		return false
	}
	chosen := systems[i]
	if chosen.start == nil {
		name.Errorf("the %s system is not supported", chosen.name)
		return false
	}
	r.systemName, r.system = chosen.name, chosen.start(r.loader, name.Place, options)
	return r.system != nil
}
