// Package screen draws a table for "fray play": the tracks, the question that
// waits and the prompt. All that it returns is fit for a terminal.
package screen

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
)

// A Screen says how to draw. The zero value is plain, and breaks no line.
type Screen struct {
	Width int // in columns
	Color bool
}

func (s Screen) paint(c ansi.Color, text string) string {
	if !s.Color {
		return text
	}
	return ansi.Paint(c, text)
}

// cut returns as much of plain text as fills some columns.
func cut(text string, to int) string {
	for g := uniseg.NewGraphemes(text); g.Next(); {
		if to -= g.Width(); to < 0 {
			start, _ := g.Positions()
			return text[:start]
		}
	}
	return text
}

// shorten is cut that shows where it cut. It keeps the end, where a number may be.
func shorten(text string, to int) string {
	if ansi.Width(text) <= to {
		return text
	}
	end := text[len(strings.TrimRight(text, "0123456789")):]
	if len(end) > to/2 {
		end = ""
	}
	return cut(text, to-1-len(end)) + "~" + end
}

// minRoom is the fewest columns that are worth wrapping text into.
const minRoom = 24

// hang returns lead and text as whole lines, broken at spaces. The later ones
// begin under text if that leaves them room.
func (s Screen) hang(lead, text string) string {
	indent := ansi.Width(lead)
	if s.Width-indent < minRoom {
		indent = min(indent, 4)
	}
	return s.wrap(lead, text, indent)
}

func (s Screen) wrap(lead, text string, indent int) string {
	var b strings.Builder
	line, used := lead, ansi.Width(lead)
	for word := range strings.SplitAfterSeq(text, " ") {
		if w := ansi.Width(strings.TrimRight(word, " ")); s.Width > 0 && w > 0 && used > indent && used+w > s.Width {
			b.WriteString(strings.TrimRight(line, " ") + "\n")
			line, used = strings.Repeat(" ", indent), indent
		}
		line, used = line+word, used+ansi.Width(word)
	}
	return b.String() + strings.TrimRight(line, " ") + "\n"
}

// Say returns any text as whole lines.
func (s Screen) Say(text string) string { return s.hang("", names.Printable(text)) }

// Entries returns lines of any text, in which a tab marks where a line's
// continuation begins.
func (s Screen) Entries(lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		lead, text, hangs := strings.Cut(line, "\t")
		if !hangs {
			lead, text = "", line
		}
		b.WriteString(s.hang(names.Printable(lead), names.Printable(text)))
	}
	return b.String()
}

// narrow is the width below which the columns of narration are not worth keeping.
const narrow = 72

// Narration fits lines that are already printable to the screen.
func (s Screen) Narration(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		lead := line[:len(line)-len(strings.TrimLeft(line, " "))]
		if s.Width > 0 && s.Width < narrow {
			lead = lead[:min(len(lead), 2)]
			line = lead + strings.Join(strings.Fields(line), " ")
		}
		b.WriteString(s.wrap(lead, line[len(lead):], len(lead)+min(s.Width/8, 9)))
	}
	return b.String()
}

// maxOptions is the most completions that are listed.
const maxOptions = 80

// Options lists completions in columns.
func (s Screen) Options(options []string) string {
	if len(options) > maxOptions {
		options = append(options[:maxOptions:maxOptions], "...")
	}
	column := 0
	for _, option := range options {
		column = max(column, ansi.Width(names.Printable(option))+2)
	}
	var b strings.Builder
	for row := range slices.Chunk(options, max(1, s.Width/max(1, column))) {
		line := ""
		for _, option := range row {
			line += ansi.Pad(names.Printable(option), column)
		}
		b.WriteString(s.paint(ansi.Faint, strings.TrimRight(line, " ")) + "\n")
	}
	return b.String()
}

// join joins the items that are not empty.
func join(separator string, items ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == "" }), separator)
}

func when(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}
