package yamldoc

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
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
