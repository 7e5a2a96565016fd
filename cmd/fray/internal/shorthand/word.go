package shorthand

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/names"
)

// A word is a run of letters between spaces, a comma, or text in double quotes.
type word struct {
	text       string // without its quotes
	start, end int    // in the line, with them
	quoted     bool
}

func split(line string) (words []word) {
	for at := 0; at < len(line); {
		r, size := utf8.DecodeRuneInString(line[at:])
		if unicode.IsSpace(r) {
			at += size
			continue
		}
		w := wordAt(line, at)
		words, at = append(words, w), w.end
	}
	return words
}

// wordAt reads one word. A quote that is never closed is an ordinary letter.
func wordAt(line string, start int) word {
	rest := line[start:]
	for _, pair := range [][2]string{{`"`, `"`}, {"“", "”"}} {
		if inside, opens := strings.CutPrefix(rest, pair[0]); opens {
			if text, after, closes := strings.Cut(inside, pair[1]); closes {
				return word{text, start, len(line) - len(after), true}
			}
		}
	}
	length := strings.IndexFunc(rest, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if length < 0 {
		length = len(rest)
	}
	length = max(length, 1)
	return word{text: rest[:length], start: start, end: start + length}
}

// is reports whether w is one of the keywords, which no quoted word is.
func (w word) is(keywords ...string) bool {
	for _, k := range keywords {
		if !w.quoted && strings.EqualFold(w.text, k) {
			return true
		}
	}
	return false
}

var (
	signedNumber = regexp.MustCompile(`^[-+][0-9]+$`)
	anyNumber    = regexp.MustCompile(`^[-+]?[0-9]+$`)
)

func (w word) signed() bool  { return !w.quoted && signedNumber.MatchString(names.Plain(w.text)) }
func (w word) numeric() bool { return !w.quoted && anyNumber.MatchString(names.Plain(w.text)) }
