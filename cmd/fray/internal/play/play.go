// Package play is "fray play". It starts or resumes a fight as the flags say, and hands
// it to a session, which reads lines in the shorthand and draws the screen.
package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/cmd/fray/internal/play/lineedit"
	"github.com/frayrpg/fray/cmd/fray/internal/play/screen"
	"github.com/frayrpg/fray/cmd/fray/internal/play/session"
	"github.com/frayrpg/fray/cmd/fray/internal/play/shorthand"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// Command is "fray play".
type Command struct {
	cli.Variant
	cli.SeedFlag
	Players []string            `placeholder:"WHO[=PERSON]" sep:"none" help:"Have people play this side or combatant, or all, or none. It may be repeated. The default is the first side."`
	Dice    *encounter.DiceMode `placeholder:"rolled|real|players" help:"Which dice are typed in: none (the default), all, or those of people's combatants."`
	Save    string              `placeholder:"FILE" help:"Keep the fight in this file, and not beside the encounter."`
	New     bool                `help:"Start the encounter over. A save that is in the way is renamed."`
}

// Help is what --help adds to the list of flags.
func (Command) Help() string {
	return `The fight is saved after every command, and FILE resumes it: the encounter again, or the save.
At the prompt, "help" lists the commands and Tab completes them.

Examples:

  fray example ambush
  fray play ambush.yaml
  fray example orcs
  fray play orcs.yaml --dice players
  fray example battle
  fray play battle.yaml --players all --save battle.json`
}

// Run is called by the parser of arguments.
func (c Command) Run(out *cli.Console) error {
	rules, stopRules := context.WithCancel(context.Background())
	defer stopRules()
	g, err := c.open(rules, out)
	if err != nil {
		return err
	}
	s := &session.Session{Table: g.table, Save: g.save, ScriptFiles: c.scriptFiles(), Attended: attended()}
	s.Stderr = out.Stderr
	s.Next = func(order shorthand.Order) (session.Scene, error) { return c.next(rules, out, s, order) }
	if g.seed == nil {
		s.Earlier = earlier(rules, g.table)
	}
	if out.JSON {
		in := lineedit.NewPlain(os.Stdin)
		s.Display = session.NewJSON(s.Table, out.Writer, g.seed, s.Save.Path)
		s.ReadLine = func(string) (string, error) { return in.ReadLine() }
	} else {
		defer attach(s, out)()
	}
	if err := g.greet(s); err != nil {
		return err
	}

	ctx, release := cli.WindDown()
	defer release()
	context.AfterFunc(ctx, stopRules)
	err = s.Run(ctx)
	if ctx.Err() != nil && !out.JSON {
		fmt.Fprintln(out) // after the prompt
	}
	if s.Save.Current() && !out.JSON {
		fmt.Fprintln(out, "Saved. To resume: fray play", names.Printable(cli.ShellWord(s.Save.Path)))
	}
	if errors.Is(err, context.Canceled) && !s.Save.Behind() {
		return cli.ErrInterrupted
	}
	return err
}

// attended reports whether a person types the lines.
func attended() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

func (g game) greet(s *session.Session) error {
	for _, note := range g.notes {
		s.Display.Note(note)
	}
	if g.seed == nil {
		s.NoteChangedScripts()
	}
	if reply, ok := g.table.Opening(); ok {
		s.Display.Reply(reply)
	}
	for _, change := range g.changes {
		if err := s.Obey(change); err != nil {
			return err
		}
	}
	return s.Obey(shorthand.Order{Request: shorthand.Status})
}

// attach gives a session its text and its keyboard, and returns what puts the
// terminal back.
func attach(s *session.Session, out *cli.Console) (restore func()) {
	text := session.NewText(s.Table, out.Writer, out.Stderr, func() screen.Screen {
		width, _, _ := term.GetSize(int(os.Stdout.Fd())) // 0 unless it is a terminal
		return screen.Screen{Width: max(width, 0), Color: out.Style.Color}
	})
	s.Display = text
	if s.Attended && cli.IsTerminal(os.Stdout) && os.Getenv("TERM") != "dumb" {
		editor := lineedit.NewEditor(text.Complete)
		s.ReadLine = editor.ReadLine
		cli.RestoreOnSignal(editor.Close)
		return editor.Close
	}
	in := lineedit.NewPlain(os.Stdin)
	s.ReadLine = func(prompt string) (string, error) {
		fmt.Fprint(os.Stdout, prompt)
		line, err := in.ReadLine()
		if !s.Attended || err != nil { // so that the output reads as a terminal's would
			fmt.Fprintln(os.Stdout, names.Printable(line))
		}
		return line, err
	}
	return func() {}
}

// A game is a fight that is ready to be played.
type game struct {
	table   *encounter.Table
	save    *session.SaveFile
	seed    *dice.Seed // nil if the fight is resumed
	notes   []string
	changes []shorthand.Order // that the flags make to a resumed fight
}

// open starts the fight or resumes it. Its house rules stop when ctx is done.
func (c Command) open(ctx context.Context, out *cli.Console) (game, error) {
	if cli.IsSave(c.File) {
		return c.resumeSave(ctx, out)
	}
	save := session.NewSaveFile(cmp.Or(c.Save, saveOf(c.File)))
	source, sourceErr := os.Stat(c.File)
	saved, savedErr := os.Stat(save.Path)
	switch {
	case sourceErr != nil || savedErr != nil || cli.IsScript(c.File):
		return c.start(ctx, out, save)
	case !cli.HasSaveMarker(save.Path):
		return game{}, fmt.Errorf("%w, or give --save another file", inTheWay(save.Path))
	case c.New:
		return c.startOver(ctx, out, save)
	case source.ModTime().After(saved.ModTime()):
		return game{}, fmt.Errorf("%s has changed since its fight was saved; start over with --new, or go on as it was with: fray play %s",
			names.Path(c.File), cli.ShellWord(save.Path))
	}
	s, err := c.resume(ctx, out, save)
	s.notes = append(s.notes, "Changes to "+names.Path(c.File)+" count only if you start over, with --new.")
	return s, err
}

func saveOf(file string) string { return strings.TrimSuffix(file, filepath.Ext(file)) + cli.SaveSuffix }

func inTheWay(path string) error {
	return fmt.Errorf("%s is in the way: it is not a save, or a damaged one; move it", names.Path(path))
}

// scriptFiles returns the paths of the encounter's scripts, if FILE is an
// encounter, and of those of --rules. It runs none.
func (c Command) scriptFiles() (paths []string) {
	if !cli.IsSave(c.File) {
		lister := encounter.Loader{Language: func(name, _ string) (encounter.House, error) {
			paths = append(paths, name)
			return encounter.House{}, nil
		}}
		lister.LoadFile(c.File) //nolint:errcheck // without its rules it may well be wrong
	}
	return append(paths, c.Rules...)
}

func (c Command) start(ctx context.Context, out *cli.Console, save *session.SaveFile) (game, error) {
	enc, err := c.Read(out, cli.RulesHost(ctx, out))
	if err != nil {
		return game{}, err
	}
	opening, err := enc.NewFight(dice.Seeded(0))
	if err != nil {
		return game{}, err
	}
	options := encounter.TableOptions{Seed: c.SeedOrNew()}
	if options.Players, err = playersOf(c.Players, opening.Summaries()); err != nil {
		return game{}, err
	}
	if c.Dice != nil {
		options.Dice = *c.Dice
	}
	if attended() {
		options.Always = map[string]string{rules.TopicInvoke: encounter.MattersChoice}
	}
	table, err := enc.NewTable(options)
	note := fmt.Sprintf(`A new fight, with seed %v, to be saved in %s. Type "help" for the commands.`, options.Seed, names.Path(save.Path))
	return game{table: table, save: save, seed: &options.Seed, notes: []string{note}}, err
}

func (c Command) startOver(ctx context.Context, out *cli.Console, save *session.SaveFile) (game, error) {
	_, err := save.Open(encounter.Loader{Language: encounter.Using(lua.Load)})
	if errors.Is(err, encounter.ErrDamagedSave) || errors.Is(err, encounter.ErrNewerSave) {
		return game{}, fmt.Errorf("%w; move it, or give --save another file", err)
	}
	s, err := c.start(ctx, out, save)
	if err != nil {
		return s, err
	}
	aside, err := save.SetAside()
	s.notes = append(s.notes, "The old fight is now in "+names.Path(aside)+".")
	return s, err
}

// resumeSave resumes the save that FILE is. With --save, it goes on in a copy.
func (c Command) resumeSave(ctx context.Context, out *cli.Console) (game, error) {
	if c.New {
		return game{}, cli.UsageError("--new starts an encounter over, but " + names.Path(c.File) + " is a save")
	}
	s, err := c.resume(ctx, out, session.NewSaveFile(c.File))
	if err == nil && c.Save != "" {
		s.changes = append([]shorthand.Order{{Request: shorthand.Save, Of: c.Save}}, s.changes...)
	}
	return s, err
}

func (c Command) resume(ctx context.Context, out *cli.Console, save *session.SaveFile) (game, error) {
	if c.Seed != nil || c.Set != nil {
		return game{}, cli.UsageError("the fight in " + names.Path(save.Path) + " keeps its dice and options: " +
			"leave out --seed and --set to resume it, or give its encounter and --new to start over")
	}
	table, err := c.Resume(out, cli.RulesHost(ctx, out), save.Open)
	if err != nil {
		return game{}, err
	}
	s := game{table: table, save: save, notes: []string{
		"Resuming " + strings.Join(append([]string{names.Path(save.Path)}, c.Changes()...), ", ") + ".",
	}}
	s.changes, err = c.flagChanges(table)
	if len(c.Changes()) > 0 {
		s.changes = append(s.changes, shorthand.Order{Request: shorthand.Save})
	}
	return s, err
}

// flagChanges returns the commands that bring a table in line with --players and --dice.
func (c Command) flagChanges(table *encounter.Table) (changes []shorthand.Order, err error) {
	view := table.View()
	if c.Players != nil {
		players, err := playersOf(c.Players, table.Fight().Summaries())
		if err != nil {
			return nil, err
		}
		for _, seat := range view.Combatants {
			if player := players[seat.Name]; player != seat.Player {
				changes = append(changes, shorthand.Order{Command: encounter.Assign{Who: seat.Name, Player: player}})
			}
		}
	}
	if c.Dice != nil && *c.Dice != view.Dice {
		changes = append(changes, shorthand.Order{Command: encounter.SetDice{Dice: *c.Dice}})
	}
	return changes, nil
}

// playersOf returns the person who plays each combatant, as --players gives them.
func playersOf(people []string, combatants []rules.Summary) (map[string]string, error) {
	players := map[string]string{}
	if people == nil {
		for _, c := range combatants {
			if c.Side == combatants[0].Side {
				players[c.Name] = shorthand.Person
			}
		}
	}
	for _, given := range people {
		who, person := given, ""
		if i := strings.LastIndex(given, "="); i >= 0 && combatantsCalled(given, combatants) == nil {
			who, person = given[:i], strings.TrimSpace(given[i+1:])
		}
		played := combatantsCalled(who, combatants)
		if played == nil && !names.Equal(who, "none") {
			return nil, fmt.Errorf("--players: %w", names.Unknown("side or combatant", who, playerChoices(combatants)))
		}
		for _, name := range played {
			players[name] = cmp.Or(person, shorthand.Person)
		}
	}
	return players, nil
}

// combatantsCalled returns the combatant of a name, or else a side, or else with "all" everyone.
func combatantsCalled(who string, combatants []rules.Summary) (played []string) {
	for _, is := range []func(rules.Summary) bool{
		func(c rules.Summary) bool { return names.Equal(c.Name, who) },
		func(c rules.Summary) bool { return names.Equal(c.Side, who) },
		func(rules.Summary) bool { return names.Equal("all", who) },
	} {
		for _, c := range combatants {
			if is(c) {
				played = append(played, c.Name)
			}
		}
		if played != nil {
			break
		}
	}
	return played
}

func playerChoices(combatants []rules.Summary) []string {
	all := []string{"all", "none"}
	for _, c := range combatants {
		all = append(all, c.Side, c.Name)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
