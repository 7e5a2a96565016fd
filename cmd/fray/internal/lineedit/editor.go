// Package lineedit reads the lines that a person types, with editing, history
// and completion on a terminal, and plainly from anything else.
package lineedit

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

// A Completer is given the line up to the cursor when Tab is pressed. It
// returns what takes its place, and whole lines to show above it.
type Completer func(typed string) (completed, shown string)

// An Editor reads lines from a terminal, which is raw only while it reads.
// Ctrl-C drops the line, and on an empty line it ends the input as Ctrl-D does.
type Editor struct {
	in, out  *os.File
	keys     *keyboard
	restorer sync.Mutex // guards cooked
	cooked   *term.State
}

// NewEditor returns an editor for in and out, which must be a terminal's.
func NewEditor(in, out *os.File, complete Completer) *Editor {
	return &Editor{in: in, out: out, keys: newKeyboard(in, out, complete)}
}

// ReadLine shows the prompt and returns the next line. After [io.EOF] it may be
// called again.
func (e *Editor) ReadLine(prompt string) (string, error) {
	if err := e.makeRaw(); err != nil {
		return "", err
	}
	defer e.Restore()
	if width, height, err := term.GetSize(int(e.out.Fd())); err == nil && width > 0 {
		if err := e.keys.terminal.SetSize(width, height); err != nil {
			return "", err
		}
	}
	return e.keys.readLine(prompt)
}

func (e *Editor) makeRaw() (err error) {
	e.restorer.Lock()
	defer e.restorer.Unlock()
	e.cooked, err = term.MakeRaw(int(e.in.Fd()))
	return err
}

// Restore puts the terminal back as it was. Any goroutine may call it, so that
// a program can end while a line is being read.
func (e *Editor) Restore() {
	e.restorer.Lock()
	defer e.restorer.Unlock()
	if e.cooked != nil {
		term.Restore(int(e.in.Fd()), e.cooked) //nolint:errcheck // it fails only if the terminal is gone
		e.cooked = nil
	}
}

// A keyboard is the part of an editor that needs no real terminal.
type keyboard struct {
	in io.Reader
	io.Writer
	terminal *term.Terminal
	complete Completer
	ended    bool // by Ctrl-C
}

const (
	ctrlC = 0x03
	// drop stands in for Ctrl-C, at which a term.Terminal would give up at once.
	drop = 0x1c
)

func newKeyboard(in io.Reader, out io.Writer, complete Completer) *keyboard {
	k := &keyboard{in: in, Writer: out, complete: complete}
	k.reset()
	return k
}

// reset begins anew but for the history, since a term.Terminal cannot go on
// after the end of its input.
func (k *keyboard) reset() {
	old := k.terminal
	k.terminal, k.ended = term.NewTerminal(k, ""), false
	k.terminal.AutoCompleteCallback = k.pressed
	if old == nil {
		k.terminal.History = history{k.terminal.History}
	} else {
		k.terminal.History = old.History
	}
}

func (k *keyboard) readLine(prompt string) (string, error) {
	k.terminal.SetPrompt(prompt)
	line, err := k.terminal.ReadLine()
	if err != nil {
		fmt.Fprint(k, "\r\n")
		k.reset()
	}
	return line, err
}

func (k *keyboard) Read(p []byte) (int, error) {
	if k.ended {
		return 0, io.EOF
	}
	n, err := k.in.Read(p)
	for i, key := range p[:n] {
		if key == ctrlC {
			p[i] = drop
		}
	}
	return n, err
}

func (k *keyboard) pressed(line string, cursor int, key rune) (newLine string, newCursor int, handled bool) {
	switch key {
	case drop:
		k.ended = line == ""
		return "", 0, true
	case '\t':
		completed, shown := k.complete(line[:cursor])
		if shown != "" {
			fmt.Fprint(k.terminal, shown)
		}
		return completed + line[cursor:], len(completed), true
	}
	return "", 0, false
}

// history leaves out blank lines and repeats.
type history struct{ term.History }

func (h history) Add(line string) {
	if strings.TrimSpace(line) != "" && (h.Len() == 0 || h.At(0) != line) {
		h.History.Add(line)
	}
}
