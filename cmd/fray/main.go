// Fray rolls dice and plays out fights from encounter files and Lua scripts.
//
// Run "fray --help" for the commands, or see docs/commands.md.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

const (
	exitOK = iota
	exitBadInput
	exitBadUsage
)

type commands struct {
	Roll    rollCommand    `cmd:"" help:"Roll dice."`
	Fight   fightCommand   `cmd:"" help:"Play out an encounter, narrated."`
	Play    playCommand    `cmd:"" help:"Run a fight at the table, a command at a time."`
	Odds    oddsCommand    `cmd:"" help:"Work out the exact odds of dice, an attack or a fight."`
	Sim     simCommand     `cmd:"" help:"Play an encounter many times, and sum up."`
	Compare compareCommand `cmd:"" help:"Measure what a house rule or an option changes."`
	Check   checkCommand   `cmd:"" help:"List all that is wrong with an encounter or with house rules."`
	Sheet   sheetCommand   `cmd:"" help:"Show each combatant with its numbers worked out."`
	Run     runCommand     `cmd:"" help:"Run a scenario script."`
	Serve   serveCommand   `cmd:"" help:"Run a fight for another program, in JSON lines."`
	Example exampleCommand `cmd:"" help:"List the examples, or write one out to start from."`

	JSON    bool        `help:"Write JSON, for programs."`
	Version versionFlag `help:"Show the version."`
}

const description = `Tabletop combat in the Fudge family, with every roll explained.

Examples:

  fray roll 4dF+Good
  fray example ambush
  fray fight ambush.yaml`

// errReported is the failure of a command that has already said why.
var errReported = errors.New("reported")

var errInterrupted = errors.New("interrupted")

// A usageError is a mistake in the flags that the parser cannot see.
type usageError string

func (e usageError) Error() string { return string(e) }

// end is the process's, as its signals are.
var end ending

func main() {
	end.listen()
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	var cli commands
	parser := kong.Must(&cli, kong.Name("fray"), kong.Description(description),
		kong.Writers(stdout, stderr), kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	}
	chosen, err := parser.Parse(shieldDice(args))
	out := newConsole(stdout, stderr, cli.JSON)
	switch version, wanted := errors.AsType[versionWanted](err); {
	case wanted:
		out.json = version.json
		err = printVersion(out)
	case err != nil:
		return misused(stderr, commandAt(err), err)
	default:
		err = chosen.Run(out)
	}
	if flushed := out.Flush(); err == nil {
		err = flushed
	}
	if err == nil {
		return exitOK
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return misused(stderr, "fray "+chosen.Selected().Name, err)
	}
	explain(stderr, err)
	if errors.Is(err, errInterrupted) {
		return end.status()
	}
	return exitBadInput
}

func misused(stderr io.Writer, command string, err error) int {
	fmt.Fprintf(stderr, "fray: %s\nRun \"%s --help\" for usage.\n", names.Printable(err.Error()), command)
	return exitBadUsage
}

// commandAt names the command in whose arguments err arose.
func commandAt(err error) string {
	if usage, ok := errors.AsType[*kong.ParseError](err); ok && usage.Context != nil && usage.Context.Selected() != nil {
		return "fray " + usage.Context.Selected().Name
	}
	return "fray"
}

func explain(w io.Writer, err error) {
	if problems, ok := errors.AsType[encounter.Problems](err); ok {
		fmt.Fprintln(w, problems)
	} else if mistake, ok := errors.AsType[*dice.ParseError](err); ok {
		fmt.Fprintf(w, "fray: %v\n%s\n", mistake, mistake.Caret())
	} else if !errors.Is(err, errReported) {
		fmt.Fprintln(w, "fray:", names.Printable(err.Error()))
	}
}
