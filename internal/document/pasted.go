package document

import (
	"encoding/json"
	"regexp"
	"strings"
)

// unfence drops the Markdown fence around a whole text. Lines keep their numbers.
func unfence(text string) string {
	const fence = "```"
	start := len(text) - len(strings.TrimLeft(text, " \n"))
	opening, body, _ := strings.Cut(text[start:], "\n")
	body, closed := strings.CutSuffix(strings.TrimRight(body, " \n"), "\n"+fence)
	if !closed || !strings.HasPrefix(opening, fence) {
		return text
	}
	return text[:start] + "\n" + body + "\n"
}

var commentLine = regexp.MustCompile(`(?m)^[ \t]*//.*$`)

// uncomment empties the lines that start with "//", if what is left is JSON.
func uncomment(text string) string {
	if !strings.Contains(text, "//") {
		return text
	}
	if rest := commentLine.ReplaceAllString(text, ""); json.Valid([]byte(rest)) {
		return rest
	}
	return text
}
