// Package yamldoc reads YAML or JSON, as people type it, into a tree of nodes
// that know where they were written. Its getters note each problem in a Report
// and carry on, so that one reading finds everything that is wrong.
package yamldoc

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/scanner"
	"github.com/goccy/go-yaml/token"
)

// A source is one file being read.
type source struct {
	file    string
	report  *Report
	tabs    map[int]int // by line, how many indenting tabs were widened
	isJSON  bool
	outside bool // a value that is in no file, and so has no lines
	isData  bool // a program's data
}

// Parse reads one file, which problems will call file. If the file is empty or
// cannot be read as a whole, the reason is in r and the result is nil.
func (r *Report) Parse(file string, data []byte) *Node {
	return (&source{file: file, report: r}).parse(data)
}

func (s *source) parse(data []byte) (root *Node) {
	defer func() {
		// The YAML library is not known to be free of panics on broken input.
		if cause := recover(); cause != nil {
			s.at(0, 0).Errorf("this is not valid YAML or JSON (%v)", cause)
			root = nil
		}
	}()
	text, ok := s.decode(data)
	if !ok {
		return nil
	}
	text = uncomment(unfence(respace(text)))
	s.isJSON = json.Valid([]byte(text))
	if text, ok = s.untab(text); !ok || !s.withinTextLimits(text) {
		return nil
	}
	tokens, ok := s.scan(text)
	if !ok || !s.plainlyTyped(tokens) || !s.soundlyEscaped(text, tokens) {
		return nil
	}
	if tokens, ok = s.survey(tokens); !ok {
		return nil
	}
	if len(tokens) == 0 {
		s.at(0, 0).Errorf("the file is empty")
		return nil
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		s.syntaxError(text, tokens, err)
		return nil
	}
	return s.build(parsed.Docs[0].Body)
}

// scan returns the tokens of the file's one document, without comments.
func (s *source) scan(text string) (token.Tokens, bool) {
	var lexer scanner.Scanner
	lexer.Init(text)
	all, err := lexer.Scan()
	if bad := all.InvalidToken(); bad != nil {
		s.errorAt(text, all, bad, bad.Error)
		return nil, false
	}
	if err != nil && !errors.Is(err, io.EOF) {
		s.syntaxError(text, all, err)
		return nil, false
	}
	kept, ended, directiveLine := all[:0], false, 0
	for _, t := range all {
		switch {
		case t.Type == token.CommentType || t.Position.Line == directiveLine:
		case t.Type == token.DirectiveType && len(kept) == 0:
			directiveLine = t.Position.Line
		case t.Type == token.DocumentHeaderType || t.Type == token.DocumentEndType:
			ended = len(kept) > 0
		case ended:
			s.token(t).Errorf(`a second document starts here; a file holds one, so remove the "---" or "..." above`)
			return nil, false
		default:
			kept = append(kept, t)
		}
	}
	return kept, true
}

func (s *source) syntaxError(text string, tokens token.Tokens, err error) {
	if syntax, ok := errors.AsType[*yaml.SyntaxError](err); ok && syntax.Token != nil {
		s.errorAt(text, tokens, syntax.Token, syntax.Message)
		return
	}
	s.at(0, 0).Errorf("%s", explain(err.Error()))
}

// keyAndList matches a line with no colon and the start of a list below it.
var keyAndList = regexp.MustCompile(`^(\pL[^:\n]*?) *\n\s*-\s`)

// errorAt reports the YAML library's message about a token, unless the cause is
// a key that lacks its colon. The library takes such a key and the list below it
// for one text, and complains at the end of that or at the next key.
func (s *source) errorAt(text string, tokens token.Tokens, bad *token.Token, message string) {
	at := slices.Index(tokens, bad)
	for i := max(0, at-2); i <= at; i++ {
		if i > 0 && startsBlockText(tokens[i-1]) {
			continue
		}
		typed := strings.TrimSpace(tokens[i].Origin)
		key, start := keyAndList.FindStringSubmatch(typed), strings.Index(text, typed)
		if key != nil && start >= 0 && startsEntry(text[:start]) {
			s.offset(text, start).Errorf("%.60q needs a colon after it, since a list follows", key[1])
			return
		}
	}
	s.token(bad).Errorf("%s", explain(message))
}

// startsEntry reports whether only indentation and dashes are on the last line of before.
func startsEntry(before string) bool {
	before = strings.TrimRight(before, " -")
	return before == "" || strings.HasSuffix(before, "\n")
}

// explain adds the usual cure to one of the YAML library's messages.
func explain(message string) string {
	message = "syntax error: " + message
	switch {
	case strings.Contains(message, "escape"):
		return message + "; " + backslashCure
	case strings.Contains(message, "mapping value is not allowed"):
		return message + "; check the indentation, and put text that holds a colon in quotes"
	case strings.Contains(message, "not allowed in this context"),
		strings.Contains(message, "non-map value"),
		strings.Contains(message, "unexpected key name"):
		return message + `; check the indentation, and that each key is followed by ": "`
	}
	return message
}

func (s *source) token(t *token.Token) Place {
	line := t.Position.Line
	return s.at(line, max(1, t.Position.Column-s.tabs[line]))
}

func (s *source) at(line, column int) Place {
	if s.outside {
		return Place{source: s}
	}
	return Place{source: s, line: line, column: column}
}
