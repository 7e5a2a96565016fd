package encounter

import (
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/rules"
)

// A setup is a fight that is being filled from a file.
type setup struct {
	fight *rules.Fight
	// lists are in the encounter's order. A file must have the first.
	lists []list
}

// A list is one of an encounter's lists of those who fight.
type list struct {
	*kind
	// read reads an entry and reports its faults. If it has none, join is
	// called for each of its count.
	read func(e entry, t traits) (join func(name string) error)
}

// systems lists the rule systems. start reads the options, and fails only if
// the house rules are at fault.
var systems = []struct {
	name  string
	start func(l Loader, options *document.Node) (setup, error)
}{
	{"fate", startFate},
	{"majestic", startMajestic},
	{"mass", startMass},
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
	var err error
	if r.setup, err = systems[i].start(r.loader, options); err != nil {
		name.Errorf("the house rules cannot be used: %v", err)
	}
	return err == nil
}

// joining returns a list's join, which adds a copy of data under each name.
// The name is a field of data.
func joining[Data, Joined any](data *Data, name *string, join func(Data) (Joined, error)) func(string) error {
	return func(each string) error {
		*name = each
		_, err := join(*data)
		return err
	}
}
