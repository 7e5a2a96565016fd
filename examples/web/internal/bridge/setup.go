package bridge

import (
	"errors"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// A setup is what the page's two editors hold.
type setup struct {
	Encounter source
	Rules     encounter.Script
	// Files are the page's others that the encounter may name, as if in its folder.
	Files []source
}

type source struct{ Name, Source string }

func (s setup) hasRules() bool { return strings.TrimSpace(s.Rules.Source) != "" }

func (s setup) load(load func(name, source string) (*lua.House, error)) (*encounter.Encounter, error) {
	loader := encounter.Loader{Language: encounter.Using(load)}
	if s.hasRules() {
		loader.Rules = []encounter.Script{s.Rules}
	}
	return s.loadWith(loader)
}

// loadWith leaves out the picked script, unless the loader has it.
func (s setup) loadWith(loader encounter.Loader) (*encounter.Encounter, error) {
	folder := fstest.MapFS{}
	for _, file := range append([]source{s.Encounter}, s.Files...) {
		folder[file.Name] = &fstest.MapFile{Data: []byte(file.Source)}
	}
	return loader.Load(folder, s.Encounter.Name)
}

// firstFight returns a fight of an encounter that has loaded, to look at.
func firstFight(enc *encounter.Encounter, err error) (*rules.Fight, error) {
	if err != nil {
		return nil, err
	}
	return enc.NewFight(dice.Seeded(0))
}

// findings are what is wrong in the editors, and what is there if nothing is.
type findings struct {
	Problems   encounter.Problems `json:"problems,omitempty"`
	System     string             `json:"system,omitempty"`
	Sides      []string           `json:"sides,omitempty"`
	Combatants int                `json:"combatants"`
	Registered []lua.Entry        `json:"registered,omitempty"`
}

// check finds what fray check does.
func check(s setup) (f findings, err error) {
	reports := map[string]lua.Report{}
	var houses []*lua.House
	lint := func(name, source string) (*lua.House, error) {
		report, done := reports[name]
		if !done {
			report = lua.Check(name, source)
			reports[name], houses = report, append(houses, report.House)
			f.add(encounter.Script{Name: name}.Problems(report.Err())...)
			for _, w := range report.Warnings {
				f.warn(w)
			}
		}
		if report.House == nil {
			return nil, report.Err()
		}
		return report.House, nil // so that a fault in a hook hides none in the encounter
	}
	if s.hasRules() { // even if the encounter is too broken to load it
		house, _ := lint(s.Rules.Name, s.Rules.Source)
		f.Registered = house.Entries()
	}
	enc, err := s.load(lint)
	fight, err := firstFight(enc, err)
	if problems, ok := errors.AsType[encounter.Problems](err); ok {
		f.add(problems...)
		return f, nil
	} else if err != nil {
		return f, err
	}
	f.add(enc.Warnings()...)
	for _, w := range lua.Join(houses...).Warnings(enc.System()) {
		f.warn(w)
	}
	f.System, f.Sides, f.Combatants = enc.System(), fight.Sides(), len(fight.Combatants())
	return f, nil
}

// add lists each problem once.
func (f *findings) add(problems ...encounter.Problem) {
	for _, p := range problems {
		if !slices.Contains(f.Problems, p) {
			f.Problems = append(f.Problems, p)
		}
	}
}

func (f *findings) warn(warning error) {
	if w, ok := errors.AsType[*lua.Error](warning); ok {
		f.add(encounter.Problem{File: w.File, Line: w.Line, Message: w.Message, Warning: true})
	}
}
