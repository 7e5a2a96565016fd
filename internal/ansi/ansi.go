// Package ansi lays out text for a terminal: it colors, measures, pads, cuts and wraps
// it. Color codes take up no columns.
package ansi

import (
	"regexp"
	"strings"

	"github.com/rivo/uniseg"
)

// A Color is the parameter of an ANSI code.
type Color string

// The colors and weights that Fray uses.
const (
	Bold   Color = "1"
	Faint  Color = "2"
	Red    Color = "31"
	Green  Color = "32"
	Yellow Color = "33"
	Cyan   Color = "36"
)

// Paint returns text in a color. Empty text stays empty.
func Paint[Text ~string](c Color, text Text) Text {
	if text == "" {
		return text
	}
	return "\x1b[" + Text(c) + "m" + text + "\x1b[0m"
}

var colorCode = regexp.MustCompile("\x1b\\[[0-9]+m")

// Width returns the number of a terminal's columns that text fills.
func Width[Text ~string](text Text) int {
	if !strings.ContainsFunc(string(text), func(r rune) bool { return r < ' ' || r > '~' }) {
		return len(text)
	}
	return uniseg.StringWidth(colorCode.ReplaceAllString(string(text), ""))
}

// Pad adds spaces until text fills so many columns.
func Pad[Text ~string](text Text, to int) Text {
	return text + Text(strings.Repeat(" ", max(0, to-Width(text))))
}

// Cut returns as much of plain text as fills some columns.
func Cut(text string, to int) string {
	for g := uniseg.NewGraphemes(text); g.Next(); {
		if to -= g.Width(); to < 0 {
			start, _ := g.Positions()
			return text[:start]
		}
	}
	return text
}

// Shorten is Cut that shows where it cut. It keeps the end, where a number may be.
func Shorten(text string, to int) string {
	if Width(text) <= to {
		return text
	}
	end := text[len(strings.TrimRight(text, "0123456789")):]
	if len(end) > to/2 {
		end = ""
	}
	return Cut(text, to-1-len(end)) + "~" + end
}

// Wrap returns lead and text as whole lines of at most width columns, or with 0 as one line.
// They are broken at spaces, and the later ones are indented.
func Wrap(lead, text string, indent, width int) string {
	var b strings.Builder
	line, used := lead, Width(lead)
	for word := range strings.SplitAfterSeq(text, " ") {
		if w := Width(strings.TrimRight(word, " ")); width > 0 && w > 0 && used > indent && used+w > width {
			b.WriteString(strings.TrimRight(line, " ") + "\n")
			line, used = strings.Repeat(" ", indent), indent
		}
		line, used = line+word, used+Width(word)
	}
	return b.String() + strings.TrimRight(line, " ") + "\n"
}
