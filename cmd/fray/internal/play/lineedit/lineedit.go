// Package lineedit reads the lines that a person types, with editing, history
// and completion on a terminal, and plainly from anything else.
package lineedit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/peterh/liner"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
)

// A Completer is given the line up to the cursor when Tab is pressed. It
// returns what takes its place, and whole lines to show above it.
type Completer func(typed string) (completed, shown string)

// An Editor reads lines from the terminal of standard input and output.
// Ctrl-C drops the line, and before anything is typed it ends the input as
// Ctrl-D does.
type Editor struct {
	lines    *liner.State
	complete Completer
	keys     keyWatch
	history  history
}

// NewEditor takes over the terminal until [Editor.Close].
func NewEditor(complete Completer) *Editor {
	e := &Editor{complete: complete, history: usersHistory()}
	keyboard := os.Stdin
	os.Stdin = e.keys.watch(keyboard) // liner takes no other input
	e.lines = liner.NewLiner()
	os.Stdin = keyboard
	e.lines.SetCtrlCAborts(true)
	e.lines.SetMultiLineMode(true)
	for _, line := range e.history.load() {
		e.lines.AppendHistory(line)
	}
	return e
}

// ReadLine shows the prompt and returns the next line. After [io.EOF] it may be
// called again.
func (e *Editor) ReadLine(prompt string) (string, error) {
	prompt = strings.Map(dropUnseen, prompt)
	e.lines.SetWordCompleter(func(line string, cursor int) (string, []string, string) {
		typed, rest := string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
		completed, shown := e.complete(typed)
		if shown != "" {
			fmt.Print(rest, "\n", shown, prompt, typed) // liner redraws from where it left the cursor
		}
		return "", []string{completed}, rest
	})
	for {
		line, err := e.lines.Prompt(prompt)
		switch aborted := errors.Is(err, liner.ErrPromptAborted); {
		case aborted && e.keys.midLine.Load():
			continue
		case aborted:
			err = io.EOF
		case err != nil:
			fmt.Println()
		case strings.TrimSpace(line) != "":
			e.lines.AppendHistory(line)
			e.history.add(line)
		}
		return line, err
	}
}

// dropUnseen leaves out what liner refuses in a prompt, such as the joiner in an emoji.
func dropUnseen(r rune) rune {
	if unicode.Is(unicode.C, r) {
		return -1
	}
	return r
}

// Close puts the terminal back as it was. Any goroutine may call it, so that a
// program can end while a line is being read.
func (e *Editor) Close() {
	e.lines.Close() //nolint:errcheck,gosec // it fails only if the terminal is gone
}

// A keyWatch knows whether the last Ctrl-C came in the middle of a line, which
// liner does not tell.
type keyWatch struct {
	begun   bool
	midLine atomic.Bool
}

// watch returns a file that gives the same keys. On Windows, where liner reads
// the console itself, it sees none.
func (w *keyWatch) watch(keyboard *os.File) *os.File {
	if runtime.GOOS == "windows" {
		return keyboard
	}
	seen, pipe, err := os.Pipe()
	if err != nil {
		return keyboard
	}
	go func() {
		_, err := io.Copy(pipe, io.TeeReader(keyboard, w))
		_ = errors.Join(err, pipe.Close()) // either way, the input has ended
	}()
	return seen
}

func (w *keyWatch) Write(keys []byte) (int, error) {
	const ctrlC, escape = 0x03, 0x1b
	for _, key := range keys {
		if key == ctrlC {
			w.midLine.Store(w.begun)
		}
		if key != escape {
			w.begun = key != ctrlC && key != '\r' && key != '\n'
		}
	}
	return len(keys), nil
}

// MaxLine is the longest line that [Plain] reads, in bytes.
const MaxLine = 64 << 10

// ErrTooLong is the error of a line over [MaxLine]. The next one can be read.
var ErrTooLong = fmt.Errorf("the line is too long; the limit is %d KiB", MaxLine>>10)

// ErrNotText is the error of a line that holds a NUL. The next one can be read.
var ErrNotText = errors.New("the line is not text in UTF-8, or in UTF-16 with a byte-order mark")

// Plain reads lines from a pipe or a file, in UTF-8 or, after a byte-order
// mark, UTF-16.
type Plain struct{ lines cli.LineReader }

// NewPlain returns a reader of the lines of in.
func NewPlain(in io.Reader) Plain { return Plain{cli.NewLineReader(in, MaxLine)} }

// ReadLine returns the next line without its end, or [io.EOF].
func (p Plain) ReadLine() (string, error) {
	line, whole, err := p.lines.Next()
	switch {
	case err == nil && !whole:
		return "", ErrTooLong
	case bytes.IndexByte(line, 0) >= 0:
		return "", ErrNotText
	}
	return string(line), err
}
