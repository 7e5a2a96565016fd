package names

import (
	"strings"
	"unicode"
)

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
