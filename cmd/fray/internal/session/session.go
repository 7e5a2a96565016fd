// Package session runs "fray play": it reads lines, gives them to a table, shows
// what comes of them and keeps the fight saved.
package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/lineedit"
	"github.com/frayrpg/fray/cmd/fray/internal/shorthand"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

// A Session is one sitting at a table.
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

	lines, refused int
	firstRefusal   error
	warned         bool // that leaving would lose something
}

// A Display shows a session to a person or to a program.
type Display interface {
	// Prompt shows what is waited for, and returns what the cursor follows.
	Prompt() string
	// Reply shows what came of a command.
	Reply(encounter.Reply)
	// Show serves Status, Sheet, Legal, Rules and Help.
	Show(shorthand.Order) error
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
				return s.close()
			}
			continue
		}
		if err == nil {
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

// Obey carries out an order other than Quit.
func (s *Session) Obey(order shorthand.Order) error {
	switch {
	case order.Command != nil:
		return s.doAll(order)
	case order.Request == shorthand.Nothing:
		return nil
	case order.Request == shorthand.Load:
		return s.load(order.Of)
	case order.Request == shorthand.Reload:
		return s.reload(order.Of)
	case order.Request == shorthand.Save:
		return s.saveAs(order.Of)
	}
	return s.Display.Show(order)
}

func (s *Session) doAll(order shorthand.Order) error {
	for _, c := range append([]encounter.Command{order.Command}, order.More...) {
		if err := s.do(c); err != nil {
			return err
		}
	}
	if order.Note != "" {
		s.Display.Note(order.Note)
	}
	return nil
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
