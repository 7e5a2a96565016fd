package encounter

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

// A Language loads a script. An error that reads "name:12: cause" is placed on
// that line, and each of several joined errors is a problem of its own.
type Language func(name, source string) (House, error)

// A House is what a script adds to each system. Each function returns the rules
// that it is given, unchanged, followed by the script's. A nil one adds nothing.
type House struct {
	Fate     func(before ...fate.House) fate.House
	Majestic func(before ...majestic.House) majestic.House
	Mass     func(before ...mass.House) mass.House
}

// Using makes a Language of a function such as lua.Load or a lua.Host's Load:
//
//	loader := encounter.Loader{Language: encounter.Using(lua.Load)}
func Using[H interface {
	Fate(before ...fate.House) fate.House
	Majestic(before ...majestic.House) majestic.House
	Mass(before ...mass.House) mass.House
}](load func(name, source string) (H, error)) Language {
	return func(name, source string) (House, error) {
		h, err := load(name, source)
		if err != nil || any(h) == nil {
			return House{}, err
		}
		return House{Fate: h.Fate, Majestic: h.Majestic, Mass: h.Mass}, nil
	}
}

// add puts a script's rules after those that l has.
func (l *Loader) add(h House) {
	if h.Fate != nil {
		l.Fate = h.Fate(l.Fate)
	}
	if h.Majestic != nil {
		l.Majestic = h.Majestic(l.Majestic)
	}
	if h.Mass != nil {
		l.Mass = h.Mass(l.Mass)
	}
}
