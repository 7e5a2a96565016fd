package main

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode"
)

// maxRequestValues bounds a request's memory, which its length alone does not:
// two bytes of "{}" become a whole struct.
const maxRequestValues = 1_000_000

const backslashCure = `in JSON a backslash starts an escape, so write a path with / or \\`

// tooManyValues counts the members of a line's lists and objects, without reading them.
func tooManyValues(line []byte) bool {
	values, quoted := 0, false
	for i := 0; i < len(line) && values <= maxRequestValues; i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == ',' || c == '[' || c == '{'):
			values++
		}
	}
	return values > maxRequestValues
}

// isFalseEscape reports whether err is that of a backslash such as the one in "C:\Games".
func isFalseEscape(err error) bool {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	return ok && strings.Contains(syntax.Error(), "escape")
}

// isMangled reports whether a backslash in a path was read as an escape, as in "foes\troll.yaml".
func isMangled(path string) bool { return strings.ContainsFunc(path, unicode.IsControl) }
