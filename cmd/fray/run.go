package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/safefile"
	"github.com/frayrpg/fray/lua"
)

type runCommand struct {
	Script string `arg:"" help:"A scenario, in Lua."`
	Steps  int64  `placeholder:"N" help:"The scenario's limit of steps, for one that is too long for the default."`
	cli.RulesFlag
	cli.SeedFlag
}

func (runCommand) Help() string {
	return `Standard output is what the script prints. The seed goes to standard error.

Examples:

  fray example bridge
  fray run bridge.lua
  fray example perfect-blow
  fray run bridge.lua --rules perfect-blow.lua --seed 7 --json`
}

func (c runCommand) Run(out *cli.Console) error {
	if cli.IsEncounter(c.Script) {
		return fmt.Errorf(`%s is not a Lua script; an encounter is played by "fray fight"`, names.Path(c.Script))
	}
	if c.Steps < 0 {
		return cli.UsageError(fmt.Sprintf("--steps is %d, and cannot be below 0", c.Steps))
	}
	script, err := encounter.ReadScript(c.Script)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	house, err := cli.LoadRules(c.Rules, cli.NewScriptLinter(out, cli.RulesHost(ctx, out)).Load)
	if err != nil {
		return err
	}
	interrupt, release := cli.WindDown()
	defer release()
	context.AfterFunc(interrupt, stop)

	seed := c.SeedOrNew()
	err = lua.Scenario{
		Host: lua.Host{Context: ctx, Print: func(line string) {
			if printLine(out, line) != nil {
				stop()
			}
		}},
		Limits: lua.Limits{Steps: c.Steps},
		Roller: dice.Seeded(seed), House: house, FS: scriptFolder(filepath.Dir(c.Script)),
	}.Run(script.Name, script.Source)

	switch {
	case out.Flush() != nil:
		return out.Flush()
	case err != nil && interrupt.Err() != nil:
		return fmt.Errorf("with seed %v: %w", seed, cli.ErrInterrupted)
	case errors.Is(err, lua.ErrScenarioSteps):
		return fmt.Errorf("with seed %v: %w, which --steps sets", seed, err)
	case err != nil:
		return fmt.Errorf("with seed %v: %w", seed, err)
	case out.JSON:
		return out.WriteJSON(struct {
			Type string    `json:"type"`
			Seed dice.Seed `json:"seed"`
		}{"end", seed})
	}
	fmt.Fprintf(out.Stderr, "Repeat this run with --seed %v\n", seed)
	return nil
}

// printLine shows a scenario's line at once, as it may run for long.
func printLine(out *cli.Console, line string) error {
	if !out.JSON {
		fmt.Fprintln(out, cli.Printed(line))
	} else if err := out.WriteJSON(struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}{"print", line}); err != nil {
		return err
	}
	return out.Flush()
}

// A scriptFolder holds the files that a scenario can load. No path or link
// leads out of it.
type scriptFolder string

func (dir scriptFolder) Open(name string) (fs.File, error) {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(clean) {
		return nil, fmt.Errorf("cannot read %.256q: it is outside the scenario's folder; give it with --rules", name)
	}
	file, err := os.OpenInRoot(string(dir), clean)
	if err != nil {
		return nil, fmt.Errorf("cannot read %.256q: %w", name, safefile.Cause(err))
	}
	return file, nil
}
