package encounter

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A setup is an empty fight under its house rules, and the means to fill it.
type setup struct {
	fight *rules.Fight
	// lists are in the encounter's order. A file must have the first.
	lists []list
	// armory is the gear of the house alone.
	armory armory
	// powers are the names of the house's.
	powers []string
}

// A list is one of an encounter's lists of those who fight.
type list struct {
	*kind
	// read reads an entry and reports its faults. The member has no name yet.
	read func(e entry, t traits) member
}

// A ruleSystem is Fate, Majestic or mass combat.
type ruleSystem struct {
	name string
	// options reads a file's, and fills in the defaults.
	options func(*document.Node) tableRules
	start   func(Loader, tableRules) (setup, error)
}

var fileSystems = []ruleSystem{
	{fate.System, readFateOptions, startFate},
	{majestic.System, readMajesticOptions, startMajestic},
	{mass.System, readMassOptions, startMass},
}

// systemNamed returns the place in fileSystems of the one that n names.
func systemNamed(n *document.Node) (int, bool) { return n.Choice("system", systemNames) }

func (r *reading) chooseSystem(name, options *document.Node) bool {
	i, ok := systemNamed(name)
	if !ok {
		return false
	}
	var err error
	r.options = fileSystems[i].options(options)
	if r.setup, err = fileSystems[i].start(r.loader, r.options); err != nil {
		name.Errorf("the house rules cannot be used: %v", err)
	}
	return err == nil
}

var systemNames = []string{fate.System, majestic.System, mass.System}
