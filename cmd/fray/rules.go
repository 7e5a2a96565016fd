package main

import (
	"context"
	"errors"
	"slices"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

// rulesFlag belongs to every command that sets up fights.
type rulesFlag struct {
	Rules []string `placeholder:"FILE" sep:"none" help:"Add the house rules of this Lua script. It may be repeated."`
}

// rulesHost serves house rules, whose prints stay out of a command's results.
func rulesHost(ctx context.Context, out *console) lua.Host {
	return lua.Host{Context: ctx, Print: out.aside}
}

// readScripts returns the scripts that can be read, and why the others cannot.
func readScripts(files []string) (scripts []encounter.Script, problems encounter.Problems) {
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

// A loadFunc loads house rules, as [lua.Load] does.
type loadFunc = func(name, source string) (*lua.House, error)

// loadRules loads scripts without an encounter. One given twice counts once.
// Any error is [encounter.Problems].
func loadRules(files []string, load loadFunc) (*lua.House, error) {
	scripts, problems := readScripts(files)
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
