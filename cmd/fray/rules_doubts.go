package main

import (
	"errors"
	"slices"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
)

// A doubter loads the scripts of one fight, and warns of what is doubtful in
// them. It may give a warning twice.
type doubter struct {
	host lua.Host
	warn func(encounter.Problems)

	system string       // "" until it is known
	early  []*lua.House // that were loaded before then
}

func newDoubter(out *console, host lua.Host) *doubter { return &doubter{host: host, warn: out.warn} }

// load is a [loadFunc]. It warns of the errors that wait in a hook, as play may
// never reach them.
func (d *doubter) load(name, source string) (*lua.House, error) {
	report := d.check(name, source)
	if report.House == nil {
		return nil, report.Err()
	}
	for _, fault := range report.Errors {
		d.tell(fault)
	}
	return report.House, nil
}

func (d *doubter) check(name, source string) lua.Report {
	report := d.host.Check(name, source)
	for _, w := range report.Warnings {
		d.tell(w)
	}
	if d.system == "" {
		d.early = append(d.early, report.House)
	} else {
		d.review(report.House)
	}
	return report
}

// playing warns of what can have no effect in a system, now and from now on.
func (d *doubter) playing(system string) {
	d.system = system
	d.review(lua.Join(d.early...))
}

func (d *doubter) review(house *lua.House) {
	for _, warning := range house.Warnings(d.system) {
		d.tell(warning)
	}
}

func (d *doubter) tell(warning error) {
	if w, ok := errors.AsType[*lua.Error](warning); ok {
		d.warn(encounter.Problems{{File: w.File, Line: w.Line, Message: names.Printable(w.Message), Warning: true}})
	}
}

// distinct returns the problems, each once.
func distinct(problems encounter.Problems) encounter.Problems {
	seen := map[encounter.Problem]bool{}
	return slices.DeleteFunc(problems, func(p encounter.Problem) bool {
		again := seen[p]
		seen[p] = true
		return again
	})
}
