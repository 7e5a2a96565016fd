// Fray rolls dice and plays out fights from encounter files and Lua scripts.
//
// Run "fray --help" for the commands, or see docs/commands.md.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/cmd/fray/internal/play"
	"github.com/frayrpg/fray/cmd/fray/internal/serve"
	"github.com/frayrpg/fray/cmd/fray/internal/study"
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
	Play    play.Command   `cmd:"" help:"Run a fight at the table, a command at a time."`
	Odds    study.Odds     `cmd:"" help:"Work out the exact odds of dice, an attack or a fight."`
	Sim     study.Sim      `cmd:"" help:"Play an encounter many times, and sum up."`
	Hint    study.Hint     `cmd:"" help:"Rank what a combatant may do by its side's chance to win."`
	Compare study.Compare  `cmd:"" help:"Measure what a house rule or an option changes."`
	Check   checkCommand   `cmd:"" help:"List all that is wrong with an encounter or with house rules."`
	Sheet   sheetCommand   `cmd:"" help:"Show each combatant with its numbers worked out."`
	Party   partyCommand   `cmd:"" help:"Print the party of a save, for the next encounter."`
	Run     runCommand     `cmd:"" help:"Run a scenario script."`
	Serve   serve.Command  `cmd:"" help:"Run a fight for another program, in JSON lines."`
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

func main() {
	cli.HandleSignals()
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	var grammar commands
	parser := kong.Must(&grammar, kong.Name("fray"), kong.Description(description),
		kong.Writers(stdout, stderr), kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	}
	chosen, err := parser.Parse(moveDiceLast(args))
	out := cli.NewConsole(stdout, stderr, grammar.JSON)
	switch version, wanted := errors.AsType[versionWanted](err); {
	case wanted:
		out.JSON = version.json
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
	if _, ok := errors.AsType[cli.UsageError](err); ok {
		return misused(stderr, "fray "+chosen.Selected().Name, err)
	}
	explain(stderr, err)
	if errors.Is(err, cli.ErrInterrupted) {
		return cli.SignalStatus()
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

type versionFlag bool

// versionWanted ends the parsing of arguments, so that --version needs no command.
type versionWanted struct{ json bool }

func (versionWanted) Error() string { return "version wanted" }

// BeforeReset is called by kong if the flag is given.
func (versionFlag) BeforeReset(parsed *kong.Context) error {
	var wanted versionWanted
	for _, flag := range parsed.Flags() {
		if flag.Name == "json" {
			wanted.json, _ = parsed.FlagValue(flag).(bool)
		}
	}
	return wanted
}

func printVersion(out *cli.Console) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = new(debug.BuildInfo)
	}
	b := struct {
		Version  string `json:"version"`
		Go       string `json:"go"`
		Platform string `json:"platform"`
	}{cmp.Or(info.Main.Version, "(devel)"), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if out.JSON {
		return out.WriteJSON(b)
	}
	_, err := fmt.Fprintln(out, "fray", b.Version, b.Go, b.Platform)
	return err
}

// valueFlags are those flags of roll and odds that take the next argument.
var valueFlags = []string{"--seed", "--depth", "--attack", "--on", "--rules", "--set", "--without", "--svg", "--workers", "--max-memory"}

// moveDiceLast moves the notation of "fray roll" or "fray odds" behind "--", where
// a leading minus is not taken for a flag.
func moveDiceLast(args []string) []string {
	command := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if command < 0 || args[command] != "roll" && args[command] != "odds" {
		return args
	}
	flags := slices.Clone(args[:command+1])
	var notation []string
	for i := command + 1; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			notation = append(notation, args[i+1:]...)
			break
		}
		if arg == "-h" || strings.HasPrefix(arg, "--") || slices.Contains(valueFlags, args[i-1]) {
			flags = append(flags, arg)
		} else {
			notation = append(notation, arg)
		}
	}
	if len(notation) == 0 || slices.Contains(valueFlags, args[len(args)-1]) {
		return flags
	}
	return slices.Concat(flags, []string{"--"}, notation)
}
