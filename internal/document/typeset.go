package document

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-yaml/token"
)

// softBreaks are the line breaks of word processors.
var softBreaks = strings.NewReplacer("\v", "\n", "\u2028", "\n", "\u2029", "\n")

func isZeroWidth(r rune) bool { return r == '\u200b' || r == '\u2060' || r == '\ufeff' }

func isOddSpace(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.Is(unicode.Zs, r) || isZeroWidth(r))
}

// respace makes plain the breaks and spaces of word processors and web pages,
// where they stand for YAML's own: beside its marks, a space or a line's edge.
// Those between words are text and stay, as does everything in sound JSON.
func respace(text string) string {
	if json.Valid([]byte(text)) {
		return text
	}
	const marks = "\n\t :,-#[]{}"
	text = softBreaks.Replace(text)
	var out strings.Builder
	for {
		start := strings.IndexFunc(text, isOddSpace)
		if start < 0 {
			return out.String() + text
		}
		rest := strings.TrimLeftFunc(text[start:], isOddSpace)
		run := text[start : len(text)-len(rest)]
		if start == 0 || rest == "" || strings.ContainsAny(text[start-1:start], marks) || strings.ContainsAny(rest[:1], marks) {
			run = strings.Map(plainSpace, run)
		}
		out.WriteString(text[:start])
		out.WriteString(run)
		text = rest
	}
}

func plainSpace(r rune) rune {
	if isZeroWidth(r) {
		return -1
	}
	return ' '
}

// closers gives, for each curly quote that may open a text, those that close it.
var closers = map[rune]string{'“': "”“", '”': "”", '„': "“”", '‘': "’", '‚': "‘’"}

// plainlyTyped refuses the first curly quote or bullet that stands for one of
// YAML's marks. YAML would take it for text, so that “a” and a were two sides.
func (s *source) plainlyTyped(tokens token.Tokens) bool {
	var open *token.Token // starts with a curly quote that it does not close
	for i, t := range tokens {
		if t.Type != token.StringType || i > 0 && startsBlockText(tokens[i-1]) {
			continue
		}
		first, size := utf8.DecodeRuneInString(t.Value)
		rest := t.Value[size:]
		startsLine := i == 0 || tokens[i-1].Position.Line < t.Position.Line
		if startsLine && strings.ContainsRune("–—−•·◦▪\uf0b7", first) && strings.HasPrefix(rest, " ") {
			s.token(t).Errorf(`%c is a word processor's dash or bullet; start each item of a list with a plain "- "`, first)
			return false
		}
		if closers[first] != "" {
			open = t
		}
		if open == nil || open.Position.Line != t.Position.Line {
			continue
		}
		quote, _ := utf8.DecodeRuneInString(open.Value)
		if last, _ := utf8.DecodeLastRuneInString(rest); strings.ContainsRune(closers[quote], last) {
			s.token(open).Errorf(`%c is a curly quote; retype these as straight ones, " or ', or put straight ones around text that keeps them`, quote)
			return false
		}
		if strings.ContainsAny(rest, closers[quote]) {
			open = nil // as in “Mad” Jack
		}
	}
	return true
}

func startsBlockText(t *token.Token) bool {
	return t.Type == token.LiteralType || t.Type == token.FoldedType
}
