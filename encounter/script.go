package encounter

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

// A Script is a file of house rules.
type Script struct {
	Name   string `json:"name"` // what errors call it
	Source string `json:"source"`
}

// ReadScript reads a file of the operating system. Any error is [Problems].
func ReadScript(path string) (Script, error) {
	data, err := file.ReadScript(path)
	if err != nil {
		return Script{}, Problems{{File: path, Message: err.Error()}}
	}
	return Script{path, string(data)}, nil
}

// Same reports whether two scripts are one file, perhaps reached by two paths.
func (s Script) Same(other Script) bool {
	return s.Source == other.Source && filepath.Base(s.Name) == filepath.Base(other.Name)
}

// Problems places the error of a [Language] in the script.
func (s Script) Problems(err error) (all Problems) {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			all = append(all, s.Problems(each)...)
		}
		if all != nil {
			return all
		}
	}
	p := Problem{File: s.Name, Message: err.Error()}
	if rest, ok := strings.CutPrefix(p.Message, s.Name+":"); ok {
		p.Message = strings.TrimSpace(rest)
		digits, message, _ := strings.Cut(rest, ": ")
		if line, err := strconv.Atoi(digits); err == nil {
			p.Line, p.Message = line, message
		}
	}
	p.Message = names.Printable(p.Message)
	return Problems{p}
}

const noLanguage = "cannot use %q: this program loads no scripts, as its encounter.Loader has no Language"

// loadedScripts gathers the scripts of an encounter as it is read.
type loadedScripts struct {
	language Language
	houses   plan.Houses
	all      []Script
	faults   Problems
}

func (l *loadedScripts) add(script plan.Script, namedAt document.Place) {
	switch s := Script(script); {
	case l.language == nil:
		namedAt.Errorf(noLanguage, s.Name)
	case slices.ContainsFunc(l.all, s.Same):
		namedAt.Warnf("%q is given twice; its rules count once", s.Name)
	default:
		l.all = append(l.all, s)
		if house, err := l.language(s.Name, s.Source); err != nil {
			l.faults = append(l.faults, s.Problems(err)...)
		} else {
			house.addTo(&l.houses)
		}
	}
}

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

// addTo puts a script's rules after those that l has.
func (h House) addTo(l *plan.Houses) {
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
