package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"

	"golang.org/x/term"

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

// writeJSON writes a value as one line.
func (c *console) writeJSON(value any) error { return json.NewEncoder(c).Encode(value) }
