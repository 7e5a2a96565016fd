// Package ansi colors text for a terminal, and measures it with its colors on.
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
