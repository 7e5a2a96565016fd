package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
)

type checkCommand struct {
	File     string `arg:"" help:"An encounter, in YAML or JSON, or a .lua script of house rules."`
	Scenario bool   `help:"The file is a scenario script. It is not run."`
	cli.RulesFlag
}

func (checkCommand) Help() string {
	return `Each problem comes with its file and line. Warnings alone leave the exit status 0.
For sound house rules, it lists what they register.

Examples:

  fray example ambush
  fray check ambush.yaml
  fray example ward
  fray check ward.lua
  fray example bridge
  fray check bridge.lua --scenario`
}

func (c checkCommand) Run(out *cli.Console) error {
	var k checker
	k.scripts = cli.ScriptLinter{Host: cli.RulesHost(context.Background(), out), Warn: func(w encounter.Problems) { k.problems = append(k.problems, w...) }}
	check := k.encounter
	if c.Scenario {
		check = k.scenario
	} else if cli.IsScript(c.File) {
		check = k.rules
	}
	summary, err := check(c)
	if problems, ok := errors.AsType[encounter.Problems](err); ok {
		k.problems = slices.Concat(problems, k.problems)
	} else if err != nil {
		return err
	}
	k.problems = cli.Distinct(k.problems)
	failed := slices.ContainsFunc(k.problems, func(p encounter.Problem) bool { return !p.Warning })
	if out.JSON {
		err = out.WriteJSON(struct {
			OK         bool               `json:"ok"`
			Problems   encounter.Problems `json:"problems"`
			Registered []lua.Entry        `json:"registered,omitzero"`
		}{!failed, append(encounter.Problems{}, k.problems...), k.registered})
		if err == nil && failed {
			return errReported
		}
		return err
	}
	if failed {
		return k.problems
	}
	out.Warn(k.problems)
	fmt.Fprintln(out, names.Printable(c.File+": ok: "+summary))
	for _, entry := range k.registered {
		fmt.Fprintln(out, " ", names.Printable(describe(entry)))
	}
	return nil
}

// A checker gathers what is found in a file and its scripts. It has a method
// for each kind of file, which sums up a sound one.
type checker struct {
	scripts    cli.ScriptLinter
	problems   encounter.Problems
	registered []lua.Entry
}

// load fails only if the script does not load, so that a fault in a hook hides
// none in the encounter.
func (k *checker) load(name, source string) (*lua.House, error) {
	report := k.scripts.Check(name, source)
	if report.House == nil {
		return nil, report.Err()
	}
	k.problems = append(k.problems, encounter.Script{Name: name}.Problems(report.Err())...)
	return report.House, nil
}

func (k *checker) encounter(c checkCommand) (string, error) {
	enc, err := cli.Variant{File: c.File, RulesFlag: c.RulesFlag}.Load(encounter.Loader{}, k.load)
	if err != nil {
		return "", err
	}
	k.scripts.SetSystem(enc.System())
	k.problems = append(enc.Warnings(), k.problems...)
	fight, err := enc.NewFight(dice.Seeded(0))
	if err != nil {
		return "", err
	}
	sides, members := fight.Sides(), map[string]int{}
	for _, member := range fight.Combatants() {
		members[member.Side()]++
	}
	for i, side := range sides {
		sides[i] = fmt.Sprintf("%s (%d)", side, members[side])
	}
	return fight.System() + ", " + strings.Join(sides, " against "), nil
}

var scenarioCall = regexp.MustCompile(`\.new_fight\b|\brules\.(load|parse)\b`)

func (k *checker) rules(c checkCommand) (string, error) {
	house, err := cli.LoadRules(append([]string{c.File}, c.Rules...), func(name, source string) (*lua.House, error) {
		house, err := k.load(name, source)
		if len(house.Entries()) == 0 && scenarioCall.MatchString(source) {
			k.problems = append(k.problems, encounter.Problem{
				File: name, Message: "this looks like a scenario, not house rules; check it with --scenario", Warning: err != nil,
			})
		}
		return house, err
	})
	if err != nil {
		return "", err
	}
	k.registered = append([]lua.Entry{}, house.Entries()...)
	return fmt.Sprintf("%d registered", len(k.registered)), nil
}

func (k *checker) scenario(c checkCommand) (string, error) {
	script, err := encounter.ReadScript(c.File)
	if err != nil {
		return "", err
	}
	k.problems = script.Problems(lua.Scenario{}.Check(script.Name, script.Source))
	_, err = cli.LoadRules(c.Rules, k.load)
	return "a scenario", err
}

func describe(e lua.Entry) string {
	place, what := fmt.Sprintf("%s:%d", e.File, e.Line), e.Kind
	if title := cmp.Or(e.Event, e.Name); title != "" {
		what += fmt.Sprintf(" %q", title)
	}
	if e.Event != "" && e.Name != "" && e.Name != place { // a hook with no name is called by its place
		what += fmt.Sprintf(", called %q", e.Name)
	}
	return fmt.Sprintf("%s: %s (%s)", place, what, strings.Join(e.Systems, ", "))
}
