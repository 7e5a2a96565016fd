package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
)

// RulesFlag belongs to every command that sets up fights.
type RulesFlag struct {
	Rules []string `placeholder:"FILE" sep:"none" help:"Add the house rules of this Lua script. It may be repeated."`
}

// RulesHost serves house rules, whose prints stay out of a command's results.
func RulesHost(ctx context.Context, out *Console) lua.Host {
	return lua.Host{Context: ctx, Print: out.Aside}
}

// ReadScripts returns the scripts that can be read, and why the others cannot.
func ReadScripts(files []string) (scripts []encounter.Script, problems encounter.Problems) {
	for _, file := range files {
		script, err := encounter.ReadScript(file)
		if unread, failed := errors.AsType[encounter.Problems](err); failed {
			problems = append(problems, unread...)
		} else {
			scripts = append(scripts, script)
		}
	}
	return scripts, problems
}

// A LoadFunc loads house rules, as [lua.Load] does.
type LoadFunc = func(name, source string) (*lua.House, error)

// LoadRules loads scripts without an encounter. One given twice counts once.
// Any error is [encounter.Problems].
func LoadRules(files []string, load LoadFunc) (*lua.House, error) {
	scripts, problems := ReadScripts(files)
	var houses []*lua.House
	for i, script := range scripts {
		if !slices.ContainsFunc(scripts[:i], script.Same) {
			house, err := load(script.Name, script.Source)
			houses, problems = append(houses, house), append(problems, script.Problems(err)...)
		}
	}
	if problems != nil {
		return nil, problems
	}
	return lua.Join(houses...), nil
}

// A ScriptLinter loads the scripts of one fight, and warns of what is doubtful in
// them. It may give a warning twice.
type ScriptLinter struct {
	Host lua.Host
	Warn func(encounter.Problems)

	Loaded []*lua.House // before the system was known
	system string       // "" until then
}

// NewScriptLinter returns one that warns on out.
func NewScriptLinter(out *Console, host lua.Host) *ScriptLinter {
	return &ScriptLinter{Host: host, Warn: out.Warn}
}

// Load is a [LoadFunc]. It warns of the errors that wait in a hook, as play may
// never reach them.
func (l *ScriptLinter) Load(name, source string) (*lua.House, error) {
	report := l.Check(name, source)
	if report.House == nil {
		return nil, report.Err()
	}
	for _, fault := range report.Errors {
		l.warnOf(fault)
	}
	return report.House, nil
}

// Check loads a script and gives its warnings. Its errors are left in the report.
func (l *ScriptLinter) Check(name, source string) lua.Report {
	report := l.Host.Check(name, source)
	for _, w := range report.Warnings {
		l.warnOf(w)
	}
	if l.system == "" {
		l.Loaded = append(l.Loaded, report.House)
	} else {
		l.warnOfUnused(report.House)
	}
	return report
}

// SetSystem warns of what can have no effect in a system, now and from now on.
func (l *ScriptLinter) SetSystem(system string) {
	l.system = system
	l.warnOfUnused(lua.Join(l.Loaded...))
}

func (l *ScriptLinter) warnOfUnused(house *lua.House) {
	for _, warning := range house.Warnings(l.system) {
		l.warnOf(warning)
	}
}

func (l *ScriptLinter) warnOf(warning error) {
	if w, ok := errors.AsType[*lua.Error](warning); ok {
		l.Warn(encounter.Problems{{File: w.File, Line: w.Line, Message: names.Printable(w.Message), Warning: true}})
	}
}
