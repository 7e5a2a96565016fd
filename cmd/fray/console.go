package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"golang.org/x/term"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/narrate"
)

// A console is where a command writes. The first failure to write a result
// comes back from Flush.
type console struct {
	*bufio.Writer
	stderr io.Writer
	json   bool
	style  narrate.Style
	warned encounter.Problems
}

func newConsole(stdout, stderr io.Writer, json bool) *console {
	return &console{
		Writer: bufio.NewWriter(stdout), stderr: stderr, json: json,
		style: narrate.Style{Color: wantsColor(isTerminal(stdout), os.Getenv)},
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func wantsColor(terminal bool, getenv func(string) string) bool {
	return terminal && getenv("NO_COLOR") == "" && getenv("TERM") != "dumb"
}

// warn shows each warning once, however often its file is loaded.
func (c *console) warn(warnings encounter.Problems) {
	for _, warning := range warnings {
		if !slices.Contains(c.warned, warning) {
			c.warned = append(c.warned, warning)
			fmt.Fprintln(c.stderr, warning)
		}
	}
}

// aside writes a script's line to standard error, after the results so far.
func (c *console) aside(line string) {
	c.Flush() //nolint:errcheck // the last Flush returns it again
	fmt.Fprintln(c.stderr, printed(line))
}

var cell = regexp.MustCompile(`[^\t\n]+`)

// printed makes a script's text safe for a terminal. Tabs and line feeds stay.
func printed(text string) string { return cell.ReplaceAllStringFunc(text, names.Printable) }

// writeJSON writes a value as one line.
func (c *console) writeJSON(value any) error { return json.NewEncoder(c).Encode(value) }
