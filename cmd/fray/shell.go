package main

import (
	"regexp"
	"runtime"
	"strings"
)

var bareWord = regexp.MustCompile(`^[\pL\pN_./:=+-]+$`)

// shellWord quotes a word, if it needs it, for a command that the user may paste.
func shellWord(word string) string { return shellWordOn(runtime.GOOS, word) }

func shellWordOn(system, word string) string {
	switch {
	case bareWord.MatchString(word), system == "windows" && bareWord.MatchString(strings.ReplaceAll(word, `\`, "/")):
		return word
	case system == "windows": // where cmd knows no single quotes, and no file's name holds a double one
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
