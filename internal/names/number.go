package names

import (
	"strings"
	"unicode"
)

// Plain rewrites the signs and spaces that word processors and keyboards
// produce as ASCII ones, rune for rune, so that a minus is a minus.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '−' || unicode.Is(unicode.Pd, r):
			return '-'
		case r == '＋':
			return '+'
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text)
}
