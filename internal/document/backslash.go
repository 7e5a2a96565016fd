package document

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml/token"
)

const backslashCure = `in double quotes a backslash starts an escape, so write a path with / or \\`

// isMangledPath reports whether text is the path of one of Fray's files in which
// a backslash was read as an escape, as in "monsters\troll.yaml".
func isMangledPath(text string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json", ".lua"}, strings.ToLower(path.Ext(text))) &&
		strings.ContainsFunc(text, func(r rune) bool {
			return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) || r == unicode.ReplacementChar
		})
}

// quotation matches text in double quotes. falseHex matches a \x, \u or \U in it
// that lacks its digits, of which the YAML library would make some character.
var (
	quotation = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"`)
	falseHex  = regexp.MustCompile(`^(?:[^\\]|\\.)*?\\(?:x[[:xdigit:]]?|u[[:xdigit:]]{0,3}|U[[:xdigit:]]{0,7})[[:^xdigit:]]`)
)

// soundlyEscaped refuses the first such escape, as in "army\units.yaml", on a
// line that has a value in double quotes.
func (s *source) soundlyEscaped(text string, tokens token.Tokens) bool {
	if s.isJSON || !strings.Contains(text, `\`) {
		return true
	}
	quoting := map[int]bool{}
	for _, t := range tokens {
		if t.Type == token.DoubleQuoteType {
			quoting[t.Position.Line] = true
		}
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; quoting[number] && slices.ContainsFunc(quotation.FindAllString(line, -1), falseHex.MatchString) {
			s.at(number, 1).Errorf(`\x, \u and \U need hexadecimal digits after them; %s`, backslashCure)
			return false
		}
	}
	return true
}
