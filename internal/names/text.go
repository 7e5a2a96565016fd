package names

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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

// Path returns a file's path for a message. It is in double quotes if it is
// empty, or holds a space or anything else that would hide where it ends.
// Backslashes stay single, as Windows writes them.
func Path(path string) string {
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune(`_-./\:~+@`, r)
	}
	if path == "" || strings.ContainsFunc(path, odd) {
		return `"` + Printable(path) + `"`
	}
	return path
}

// Printable writes out, as Go escapes, whatever in text a terminal would obey
// instead of show: control characters, direction overrides and broken UTF-8.
func Printable(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		broken := r == utf8.RuneError && size == 1
		if broken || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			quoted := strconv.QuoteToASCII(text[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		} else {
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}
