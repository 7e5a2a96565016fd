// Package cli holds what the commands of fray share: the console, the handling of
// signals, and the flags that read an encounter and its scripts.
package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/prose"
	"github.com/frayrpg/fray/internal/text"
)

// A Console is where a command writes. The first failure to write a result
// comes back from Flush.
type Console struct {
	*bufio.Writer
	Stderr io.Writer
	JSON   bool
	Style  prose.Style
	warned encounter.Problems
}

// NewConsole returns a console that buffers stdout.
func NewConsole(stdout, stderr io.Writer, json bool) *Console {
	return &Console{
		Writer: bufio.NewWriter(stdout), Stderr: stderr, JSON: json,
		Style: prose.Style{Color: wantsColor(IsTerminal(stdout), os.Getenv)},
	}
}

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func wantsColor(terminal bool, getenv func(string) string) bool {
	return terminal && getenv("NO_COLOR") == "" && getenv("TERM") != "dumb"
}

// Warn shows each warning once, however often its file is loaded.
func (c *Console) Warn(warnings encounter.Problems) {
	for _, warning := range warnings {
		if !slices.Contains(c.warned, warning) {
			c.warned = append(c.warned, warning)
			fmt.Fprintln(c.Stderr, warning)
		}
	}
}

// Aside writes a script's line to standard error, after the results so far.
func (c *Console) Aside(line string) {
	c.Flush() //nolint:errcheck // the last Flush returns it again
	fmt.Fprintln(c.Stderr, Printed(line))
}

var cell = regexp.MustCompile(`[^\t\n]+`)

// Printed makes a script's text safe for a terminal. Tabs and line feeds stay.
func Printed(text string) string { return cell.ReplaceAllStringFunc(text, names.Printable) }

// WriteJSON writes a value as one line.
func (c *Console) WriteJSON(value any) error { return json.NewEncoder(c).Encode(value) }

// ErrInterrupted is the failure of a command that a signal stopped.
var ErrInterrupted = errors.New("interrupted")

// A UsageError is a mistake in the flags that the parser cannot see.
type UsageError string

func (e UsageError) Error() string { return string(e) }

var bareWord = regexp.MustCompile(`^[\pL\pN_./:=+-]+$`)

// ShellWord quotes a word, if it needs it, for a command that the user may paste.
func ShellWord(word string) string { return shellWordOn(runtime.GOOS, word) }

func shellWordOn(system, word string) string {
	switch {
	case bareWord.MatchString(word), system == "windows" && bareWord.MatchString(strings.ReplaceAll(word, `\`, "/")):
		return word
	case system == "windows": // where cmd knows no single quotes, and no file's name holds a double one
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// A LineReader reads lines of any length, and holds no more than its limit.
type LineReader struct {
	in    *bufio.Reader
	limit int
}

// NewLineReader returns a reader of in, which is UTF-8 or, after a byte-order mark, UTF-16.
func NewLineReader(in io.Reader, limit int) LineReader {
	return LineReader{bufio.NewReader(text.NewReader(in)), limit}
}

// Next returns a line without its ending or a byte-order mark. Of one that is
// longer than the limit it returns the start, and whole is false. After the
// last line, which needs no ending, the error is io.EOF.
func (r LineReader) Next() (line []byte, whole bool, err error) {
	const mark, ending = "\ufeff", "\r\n"
	room := len(mark) + r.limit + len(ending) + 1
	var pieces [][]byte // joined once, as a growing slice would leave copies behind
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var piece []byte
		piece, err = r.in.ReadSlice('\n')
		if piece = piece[:min(len(piece), room)]; len(piece) > 0 {
			pieces, room = append(pieces, bytes.Clone(piece)), room-len(piece)
		}
	}
	if err != nil && (pieces == nil || !errors.Is(err, io.EOF)) {
		return nil, false, err
	}
	if room == 0 {
		return bytes.TrimPrefix(pieces[0], []byte(mark)), false, nil
	}
	line = bytes.TrimPrefix(bytes.Join(pieces, nil), []byte(mark))
	line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
	return line, len(line) <= r.limit, nil
}

// Distinct returns the items, each once and without the zero value.
func Distinct[Items ~[]T, T comparable](items Items) Items {
	var zero T
	seen := map[T]bool{zero: true}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		again := seen[item]
		seen[item] = true
		return again
	})
}
