// Package names compares, checks and displays the names that people type.
package names

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLength is the longest name, in bytes.
const MaxLength = 256

// Check reports why name cannot be used, or nil.
func Check(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("the name is empty")
	case len(name) > MaxLength:
		return fmt.Errorf("the name is %d bytes long; the limit is %d", len(name), MaxLength)
	case !utf8.ValidString(name):
		return fmt.Errorf("the name %q is not valid UTF-8", name)
	}
	return nil
}

func separates(r rune) bool {
	return r == '_' || unicode.IsSpace(r) || unicode.Is(unicode.Pd, r)
}

// Fold returns name in lower case, without spaces, dashes or underscores, so
// that "Martial Arts" and "martial_arts" fold alike.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if separates(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Equal reports whether a and b fold alike. It does not allocate.
func Equal(a, b string) bool {
	if a == b {
		return true
	}
	for a != "" && b != "" && a[0] == b[0] && a[0] < utf8.RuneSelf {
		a, b = a[1:], b[1:]
	}
	if Apart(a, b) {
		return false // as most pairs do
	}
	for {
		var x, y rune
		x, a = nextLetter(a)
		y, b = nextLetter(b)
		if x != y || x < 0 {
			return x == y
		}
	}
}

// Apart reports whether a and b begin with different letters, so that they cannot be
// [Equal]. It is quicker, for a search in which most names do.
func Apart(a, b string) bool {
	x, y := firstASCIILetter(a), firstASCIILetter(b)
	return x != y && x != 0 && y != 0
}

// firstASCIILetter returns the letter that s begins with in lower case, or 0.
func firstASCIILetter(s string) byte {
	if s != "" && (s[0]|0x20)-'a' < 26 {
		return s[0] | 0x20
	}
	return 0
}

// nextLetter returns the first folded rune of s, or -1, and what follows it.
func nextLetter(s string) (rune, string) {
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		s = s[size:]
		if r >= 'a' && r <= 'z' {
			return r, s
		}
		if !separates(r) {
			return unicode.ToLower(r), s
		}
	}
	return -1, ""
}

// Index returns the place of the first of known that folds like name, or -1.
func Index(known []string, name string) int {
	for i, k := range known {
		if Equal(k, name) {
			return i
		}
	}
	return -1
}
