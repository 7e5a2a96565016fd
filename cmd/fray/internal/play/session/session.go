// Package session runs "fray play": it reads lines, gives them to a table, shows
// what comes of them and keeps the fight saved.
package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/cmd/fray/internal/play/lineedit"
	"github.com/frayrpg/fray/cmd/fray/internal/play/shorthand"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/safefile"
)

// A Session is one run of "fray play".
type Session struct {
	Table   *encounter.Table
	Save    *SaveFile
	Display Display
	// ReadLine returns the next line, or [io.EOF].
	ReadLine func(prompt string) (string, error)
	// Attended means that a person types the lines, and can mend a mistake.
	Attended bool
	// ScriptFiles are where the table's scripts were read from, as far as is known.
	ScriptFiles []string
	// Stderr, if it is a terminal, is told the progress of odds and hints.
	Stderr io.Writer
	// Next returns the table to which some go on, in the encounter of a file, and its save.
	Next func(shorthand.Order) (Scene, error)
	// Earlier returns the table as this sitting found it, for the log. It is nil for a new fight.
	Earlier func() (*encounter.Table, error)

	log            strings.Builder     // what has been told in this sitting
	queued         []encounter.Command // the rest of a list, while a question waits
	lines, refused int
	firstRefusal   error
	warned         bool // that leaving would lose something
}

// A Display shows a session to a person or to a program.
type Display interface {
	// SetTable has it show another table from now on.
	SetTable(*encounter.Table)
	// Prompt shows what is waited for, and returns what the cursor follows.
	Prompt() string
	// Reply shows what came of a command.
	Reply(encounter.Reply)
	// Show serves Status, Sheet, Legal, Rules, Help and Log, which comes with its text.
	Show(shorthand.Order) error
	Odds(*encounter.Forecast)
	Hint(*encounter.Hint)
	Note(text string)
	Problem(error)
	// Flush returns the first failure to write.
	Flush() error
}

// Run plays until the input ends, the user quits or ctx is done. It fails if
// that leaves anything unsaved, or if lines that nobody attends were refused.
func (s *Session) Run(ctx context.Context) error {
	for {
		prompt := s.Display.Prompt()
		if err := s.Display.Flush(); err != nil {
			return errors.Join(err, s.close())
		}
		line, err := s.read(ctx, prompt)
		s.lines++
		order := shorthand.Order{Request: shorthand.Quit}
		switch {
		case err == nil:
			order, err = shorthand.Parse(s.Table, line)
		case errors.Is(err, io.EOF):
			err = nil
		case !errors.Is(err, lineedit.ErrTooLong) && !errors.Is(err, lineedit.ErrNotText):
			return errors.Join(s.close(), err)
		}
		if order.Request == shorthand.Quit && err == nil {
			if s.mayLeave() {
				s.dropQueued()
				return s.close()
			}
			continue
		}
		if err == nil && (order.Request == shorthand.Odds || order.Request == shorthand.Hint) {
			err = s.study(ctx, order)
		} else if err == nil {
			err = s.Obey(order)
		}
		if ctx.Err() != nil { // which may have cut the command short
			return errors.Join(s.close(), ctx.Err())
		} else if err != nil {
			s.refuse(err)
		}
	}
}

func (s *Session) refuse(why error) {
	if s.refused++; s.refused == 1 {
		cause, _, _ := strings.Cut(why.Error(), "\n")
		s.firstRefusal = fmt.Errorf("line %d: %s", s.lines, cause)
	}
	s.Display.Problem(why)
}

// read gives up on a line when ctx is done, and leaves its reader waiting.
func (s *Session) read(ctx context.Context, prompt string) (string, error) {
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = s.ReadLine(prompt)
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// Obey carries out an order other than Odds, Hint and Quit.
func (s *Session) Obey(order shorthand.Order) error {
	switch {
	case order.Command != nil:
		return s.command(order)
	case order.Request == shorthand.Nothing:
		return nil
	case order.Request == shorthand.Load:
		return s.load(order.Of)
	case order.Request == shorthand.Reload:
		return s.reload(order.Of)
	case order.Request == shorthand.Save:
		return s.saveAs(order.Of)
	case order.Request == shorthand.Next:
		return s.next(order)
	case order.Request == shorthand.Join:
		return s.join(order)
	case order.Request == shorthand.Roll:
		return s.roll(order.Of)
	case order.Request == shorthand.Log:
		order.Of = s.story()
	}
	return s.Display.Show(order)
}

// study serves Odds and Hint.
func (s *Session) study(ctx context.Context, order shorthand.Order) error {
	progress := cli.NewProgress(s.Stderr)
	defer progress.Clear() // the display is flushed later
	if order.Request == shorthand.Odds {
		forecast, err := s.Table.Forecast(ctx, encounter.SimOptions{Progress: progress.Trials})
		if err == nil {
			s.Display.Odds(forecast)
		}
		return err
	}
	hint, err := s.Table.Hint(ctx, order.Of, encounter.HintOptions{OddsOptions: encounter.OddsOptions{Progress: progress.States}, TrialProgress: progress.Trials})
	if err == nil {
		s.Display.Hint(hint)
	}
	return err
}

func (s *Session) command(order shorthand.Order) error {
	var err error
	switch c := order.Command.(type) {
	case encounter.Batch:
		err = s.batch(c)
	case encounter.Undo, encounter.Cancel:
		if err = s.do(c); err == nil && s.Table.Question() == nil {
			s.dropQueued()
		}
	default:
		err = s.do(c)
	}
	if err == nil && order.Note != "" {
		s.Display.Note(order.Note)
	}
	for err == nil && len(s.queued) > 0 && s.Table.Question() == nil {
		next := s.queued[0]
		s.queued = s.queued[1:]
		if err = s.do(next); err != nil {
			s.dropQueued()
		}
	}
	return err
}

// batch gives a list's commands as one. If one of them stops at a question, such as
// for real dice, they are queued instead, and each is given when its time comes.
func (s *Session) batch(b encounter.Batch) error {
	err := s.do(b)
	if errors.Is(err, shorthand.ErrAnswerFirst) && s.Table.Question() == nil {
		s.queued = b.Commands
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil { // without its place in the batch
		return fmt.Errorf("%w; nothing is done for any of the list", cause)
	}
	return err
}

func (s *Session) dropQueued() {
	if len(s.queued) > 0 {
		s.Display.Note(fmt.Sprintf("That leaves out the last %d of the list.", len(s.queued)))
	}
	s.queued = nil
}

// do saves before it shows, so that what has been seen is never lost.
func (s *Session) do(c encounter.Command) error {
	reply, err := s.Table.Do(c)
	if errors.Is(err, encounter.ErrWaiting) {
		return shorthand.ErrAnswerFirst
	} else if err != nil {
		return err
	}
	s.warned = false
	unsaved := s.Save.Write(s.Table)
	s.log.WriteString(reply.Text)
	s.Display.Reply(reply)
	if unsaved != nil {
		s.Display.Problem(fmt.Errorf(`%w; play goes on, and "save FILE" saves elsewhere`, unsaved))
	}
	return nil
}

func (s *Session) saveAs(path string) error {
	to := s.Save
	if path != "" && !to.Is(path) {
		to = NewSaveFile(path)
	}
	if err := to.Write(s.Table); err != nil {
		return err
	}
	note := "Saved in " + names.Path(to.Path)
	if to != s.Save {
		note += ", where the fight is kept from now on"
		if s.Save.ours != nil {
			note += "; " + names.Path(s.Save.Path) + " stays as it was"
		}
	}
	s.Save = to
	s.Display.Note(note + ".")
	return nil
}

// mayLeave holds a person back, once, from losing what is unsaved.
func (s *Session) mayLeave() bool {
	if !s.Attended || s.warned {
		return true
	}
	err := s.Save.CatchUp(s.Table)
	if s.warned = err != nil; s.warned {
		s.Display.Problem(fmt.Errorf(`%w; "save FILE" saves elsewhere, or quit again to lose what is unsaved`, err))
	}
	return err == nil
}

func (s *Session) close() error {
	if err := s.Save.CatchUp(s.Table); err != nil {
		return fmt.Errorf("the fight is not saved: %w", err)
	}
	switch {
	case s.Attended || s.refused == 0:
		return nil
	case s.refused == 1:
		return fmt.Errorf("1 line was refused, %w", s.firstRefusal)
	}
	return fmt.Errorf("%d lines were refused, first %w", s.refused, s.firstRefusal)
}

func (s *Session) load(path string) error {
	script, err := encounter.ReadScript(path)
	if err == nil {
		err = s.do(encounter.LoadRules{Name: script.Name, Source: script.Source})
	}
	if err == nil {
		s.ScriptFiles = append(s.ScriptFiles, path)
	}
	return err
}

// reread returns a script as its file now has it. A table may keep only the end
// of a script's path, and a fight may be resumed from another folder.
func (s *Session) reread(script encounter.Script) (source string, err error) {
	var places []string
	for _, file := range slices.Backward(s.ScriptFiles) {
		if full, err := filepath.Abs(file); err == nil && strings.HasSuffix(filepath.ToSlash(full), "/"+filepath.ToSlash(script.Name)) {
			places = append(places, file)
		}
	}
	beside := filepath.Dir(s.Save.Path)
	for _, path := range append(places, script.Name, filepath.Join(beside, script.Name), filepath.Join(beside, filepath.Base(script.Name))) {
		if _, err := os.Stat(path); err == nil {
			now, err := encounter.ReadScript(path)
			return now.Source, err
		}
	}
	return "", fmt.Errorf(`cannot find %s; "load FILE" replaces it from wherever it is`, names.Path(script.Name))
}

// reload reads one script again, or with "" all. It reads every file before it
// loads any.
func (s *Session) reload(name string) error {
	var changed []encounter.LoadRules
	for _, script := range s.Table.Scripts() {
		if name != "" && name != script.Name {
			continue
		}
		source, err := s.reread(script)
		if err != nil {
			return err
		}
		if source != script.Source {
			changed = append(changed, encounter.LoadRules{Name: script.Name, Source: source})
		}
	}
	if changed == nil {
		s.Display.Note("No script has changed.")
	}
	for _, c := range changed {
		if err := s.do(c); err != nil {
			return err
		}
	}
	return nil
}

// NoteChangedScripts tells of each script whose file is no longer what the
// fight is under.
func (s *Session) NoteChangedScripts() {
	for _, script := range s.Table.Scripts() {
		if source, err := s.reread(script); err == nil && source != script.Source {
			s.Display.Note(names.Path(script.Name) + ` has changed since this fight loaded it; "reload" takes the new text.`)
		}
	}
}

// A SaveFile is where a fight is kept. It overwrites nothing but what it has
// itself opened or written, so two sessions cannot spoil each other's fight.
type SaveFile struct {
	Path   string
	ours   fs.FileInfo // as it was last seen; nil if it has not been
	behind bool
}

// NewSaveFile returns a save that has yet to be written.
func NewSaveFile(path string) *SaveFile { return &SaveFile{Path: path} }

// Open resumes the fight that the file holds.
func (f *SaveFile) Open(l encounter.Loader) (*encounter.Table, error) {
	f.ours, _ = safefile.Stat(f.Path) // opening it says what is wrong
	return l.OpenFile(f.Path)
}

// Current reports whether the file holds the fight as it now is.
func (f *SaveFile) Current() bool { return f.ours != nil && !f.behind }

// Behind reports whether the last Write failed.
func (f *SaveFile) Behind() bool { return f.behind }

// Is reports whether path names this file.
func (f *SaveFile) Is(path string) bool {
	other, err := os.Stat(path)
	return filepath.Clean(path) == filepath.Clean(f.Path) || err == nil && f.ours != nil && os.SameFile(other, f.ours)
}

// Write saves the table.
func (f *SaveFile) Write(t *encounter.Table) error {
	f.behind = true
	var written fs.FileInfo
	data, err := t.Save()
	if err == nil {
		written, err = safefile.Write(f.Path, data, safefile.Private, f.mayReplace)
	}
	if err != nil {
		return fmt.Errorf("cannot save to %s: %w", names.Path(f.Path), err)
	}
	f.ours, f.behind = written, false
	return nil
}

func (f *SaveFile) mayReplace(now fs.FileInfo) error {
	switch {
	case f.ours == nil:
		return errors.New("it already exists, and only the save in use is ever overwritten")
	case !os.SameFile(now, f.ours) || !now.ModTime().Equal(f.ours.ModTime()) || now.Size() != f.ours.Size():
		return errors.New("another program has changed it, so it is not overwritten")
	}
	return nil
}

// CatchUp tries again if the last Write failed.
func (f *SaveFile) CatchUp(t *encounter.Table) error {
	if !f.behind {
		return nil
	}
	return f.Write(t)
}

// SetAside renames the file, as "ambush.save.json" to "ambush.save.1.json" or
// the first such name that is free, and returns that.
func (f *SaveFile) SetAside() (string, error) {
	aside, err := safefile.SetAside(f.Path)
	if err != nil {
		return "", fmt.Errorf("cannot rename %s: %w", names.Path(f.Path), err)
	}
	f.ours = nil
	return aside, nil
}
