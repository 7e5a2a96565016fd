package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/frayrpg/fray/cmd/fray/internal/lineedit"
	"github.com/frayrpg/fray/cmd/fray/internal/screen"
	"github.com/frayrpg/fray/cmd/fray/internal/session"
	"github.com/frayrpg/fray/cmd/fray/internal/shorthand"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

type playCommand struct {
	variant
	seedFlag
	Players []string            `placeholder:"WHO[=PERSON]" sep:"none" help:"Have people play this side or combatant, or all, or none. It may be repeated. The default is the first side."`
	Dice    *encounter.DiceMode `placeholder:"rolled|real|players" help:"Which dice are typed in: none (the default), all, or those of people's combatants."`
	Save    string              `placeholder:"FILE" help:"Keep the fight in this file, and not beside the encounter."`
	New     bool                `help:"Start the encounter over. A save that is in the way is renamed."`
}

func (playCommand) Help() string {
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

func (c playCommand) Run(out *console) error {
	rules, stopRules := context.WithCancel(context.Background())
	defer stopRules()
	sitting, err := c.sit(rules, out)
	if err != nil {
		return err
	}
	s := &session.Session{Table: sitting.table, Save: sitting.save, ScriptFiles: c.scriptFiles(), Attended: term.IsTerminal(int(os.Stdin.Fd()))}
	if out.json {
		s.Display = session.NewJSON(s.Table, out.Writer, sitting.seed, s.Save.Path)
		s.ReadLine = unprompted(lineedit.NewPlain(os.Stdin))
	} else {
		defer attach(s, out)()
	}
	if err := sitting.greet(s); err != nil {
		return err
	}

	ctx, release := end.windDown()
	defer release()
	context.AfterFunc(ctx, stopRules)
	err = s.Run(ctx)
	if ctx.Err() != nil && !out.json {
		fmt.Fprintln(out) // after the prompt
	}
	if s.Save.Current() && !out.json {
		fmt.Fprintln(out, "Saved. To resume: fray play", names.Printable(shellWord(s.Save.Path)))
	}
	if errors.Is(err, context.Canceled) && !s.Save.Behind() {
		return errInterrupted
	}
	return err
}

func (t sitting) greet(s *session.Session) error {
	for _, note := range t.notes {
		s.Display.Note(note)
	}
	if t.seed == nil {
		s.NoteChangedScripts()
	}
	if reply, ok := t.table.Opening(); ok {
		s.Display.Reply(reply)
	}
	for _, change := range t.changes {
		if err := s.Obey(change); err != nil {
			return err
		}
	}
	return s.Obey(shorthand.Order{Request: shorthand.Status})
}

// attach gives a session its text and its keyboard, and returns what puts the
// terminal back.
func attach(s *session.Session, out *console) (restore func()) {
	text := session.NewText(s.Table, out.Writer, out.stderr, func() screen.Screen {
		width, _, _ := term.GetSize(int(os.Stdout.Fd())) // 0 unless it is a terminal
		return screen.Screen{Width: max(width, 0), Color: out.style.Color}
	})
	s.Display = text
	if s.Attended && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb" {
		editor := lineedit.NewEditor(text.Complete)
		s.ReadLine, restore = editor.ReadLine, editor.Close
		end.restore.Store(&restore)
		return restore
	}
	s.ReadLine = prompted(lineedit.NewPlain(os.Stdin), !s.Attended)
	return func() {}
}

func unprompted(in *lineedit.Plain) func(string) (string, error) {
	return func(string) (string, error) { return in.ReadLine() }
}

// prompted reads plain lines. With echo, the output reads as a terminal's would.
func prompted(in *lineedit.Plain, echo bool) func(string) (string, error) {
	return func(prompt string) (string, error) {
		fmt.Fprint(os.Stdout, prompt)
		line, err := in.ReadLine()
		if echo || err != nil {
			fmt.Fprintln(os.Stdout, names.Printable(line))
		}
		return line, err
	}
}
