package bridge

import (
	"errors"
	"slices"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

// A setup is what the page's two editors hold.
type setup struct {
	Encounter struct{ Name, Source string }
	Rules     encounter.Script
}

func (s setup) hasRules() bool { return strings.TrimSpace(s.Rules.Source) != "" }

func (s setup) withoutRules() setup { return setup{Encounter: s.Encounter} }

func (s setup) load(load func(name, source string) (*lua.House, error)) (*encounter.Encounter, error) {
	loader := encounter.Loader{Language: encounter.Using(load)}
	if s.hasRules() {
		loader.Rules = []encounter.Script{s.Rules}
	}
	return loader.Parse(s.Encounter.Name, []byte(s.Encounter.Source))
}

// findings are what is wrong in the editors, and what is there if nothing is.
type findings struct {
	Problems   encounter.Problems `json:"problems,omitempty"`
	System     string             `json:"system,omitempty"`
	Sides      []string           `json:"sides,omitempty"`
	Combatants int                `json:"combatants"`
	Registered []lua.Entry        `json:"registered,omitempty"`
}

func check(s setup) (f findings, err error) {
	var report lua.Report
	if s.hasRules() {
		report = lua.Check(s.Rules.Name, s.Rules.Source)
		f.Problems = s.Rules.Problems(report.Err())
		for _, w := range report.Warnings {
			f.Problems = append(f.Problems, encounter.Problem{File: w.File, Line: w.Line, Message: w.Message, Warning: true})
		}
		if report.House == nil {
			s = s.withoutRules() // so that the encounter's own problems show too
		}
		f.Registered = report.House.Entries()
	}

	enc, err := s.load(func(string, string) (*lua.House, error) { return report.House, nil })
	if problems, ok := errors.AsType[encounter.Problems](err); ok {
		f.Problems = slices.Concat(problems, f.Problems)
		return f, nil
	} else if err != nil {
		return f, err
	}
	fight, err := enc.NewFight(dice.Seeded(0))
	if err != nil {
		return f, err
	}
	f.Problems = slices.Concat(enc.Warnings(), f.Problems)
	f.System, f.Sides, f.Combatants = enc.System(), fight.Sides(), len(fight.Combatants())
	return f, nil
}
