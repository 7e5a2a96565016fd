// Package document reads YAML or JSON, as people type it, into a tree of nodes
// that know where they were written. Its getters note each problem in a Report
// and carry on, so that one reading finds everything that is wrong.
package document

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/scanner"
	"github.com/goccy/go-yaml/token"
)

// A source is one file being read.
type source struct {
	file   string
	report *Report
	tabs   map[int]int // by line, how many indenting tabs were widened
	isJSON bool
}

// Parse reads one file, which problems will call file. If the file is empty or
// cannot be read as a whole, the reason is in r and the result is nil.
func (r *Report) Parse(file string, data []byte) (root *Node) {
	s := &source{file: file, report: r}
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
		s.syntaxError(err)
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
		s.token(bad).Errorf("%s", explain(bad.Error))
		return nil, false
	}
	if err != nil && !errors.Is(err, io.EOF) {
		s.syntaxError(err)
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

func (s *source) syntaxError(err error) {
	if syntax, ok := errors.AsType[*yaml.SyntaxError](err); ok && syntax.Token != nil {
		s.token(syntax.Token).Errorf("%s", explain(syntax.Message))
		return
	}
	s.at(0, 0).Errorf("%s", explain(err.Error()))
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
	return Place{source: s, line: line, column: column}
}
