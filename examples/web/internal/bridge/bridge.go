// Package bridge is what the page asks of Fray, as JSON in and JSON out. It
// holds no rules, and nothing that needs a browser. page/protocol.d.ts has the
// same types for JavaScript.
package bridge

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

// A Session serves one worker, and holds at most one fight. The zero value is
// ready to use.
type Session struct {
	table   *encounter.Table
	printed []string // by house rules, during the command
}

// Call runs a method, and returns {"result": ...} or {"error": "..."}. Long
// work reports to progress.
func (s *Session) Call(method string, request []byte, progress func(done, total int)) []byte {
	switch method {
	case "check":
		return answer(request, check)
	case "odds":
		return answer(request, func(r oddsRequest) (*chart, error) { return chartOdds(r, progress) })
	case "start":
		return answer(request, s.start)
	case "open":
		return answer(request, s.open)
	case "do":
		return answer(request, s.do)
	case "orders":
		return answer(request, s.orders)
	case "forecast":
		return answer(request, s.forecast)
	case "hint":
		return answer(request, s.hint)
	}
	return failure(fmt.Errorf("unknown method %q", method))
}

func answer[Request, Result any](data []byte, method func(Request) (Result, error)) []byte {
	var request Request
	if err := json.Unmarshal(data, &request); err != nil {
		return failure(err)
	}
	result, err := method(request)
	if err != nil {
		return failure(err)
	}
	reply, err := json.Marshal(map[string]Result{"result": result})
	if err != nil {
		return failure(err)
	}
	return reply
}

func failure(err error) []byte {
	reply, _ := json.Marshal(map[string]string{"error": err.Error()}) // strings always encode
	return reply
}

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
