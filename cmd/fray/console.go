package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"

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
}

func newConsole(stdout, stderr io.Writer, json bool) *console {
	file, ok := stdout.(*os.File)
	terminal := ok && term.IsTerminal(int(file.Fd()))
	return &console{
		Writer: bufio.NewWriter(stdout), stderr: stderr, json: json,
		style: narrate.Style{Color: wantsColor(terminal, os.Getenv)},
	}
}

func wantsColor(terminal bool, getenv func(string) string) bool {
	return terminal && getenv("NO_COLOR") == "" && getenv("TERM") != "dumb"
}

func (c *console) warn(warnings encounter.Problems) {
	for _, warning := range warnings {
		fmt.Fprintln(c.stderr, warning)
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
