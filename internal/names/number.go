package names

import (
	"fmt"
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

// CheckRange returns an error that names what n is if n is beyond limit either way.
func CheckRange(what string, n, limit int) error {
	if n < -limit || n > limit {
		return fmt.Errorf("%s is %d, beyond the limit of ±%d", what, n, limit)
	}
	return nil
}
