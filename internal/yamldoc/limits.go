package yamldoc

import (
	"strings"

	"github.com/goccy/go-yaml/token"
)

// The limits on one file. The YAML library's time grows with the square of the
// depth, of the keys in a mapping, of the empty values and of a run of "<", so
// all of those are dealt with before it parses.
const (
	MaxBytes     = 8 << 20
	MaxDepth     = 32        // lists and mappings inside one another
	MaxKeys      = 1000      // in one mapping
	MaxMarks     = 1_200_000 // colons, commas, brackets, quotations and the like
	MaxExpansion = 2_000_000 // values that aliases stand for, all told

	maxAngles = 100         // "<" in a row
	maxWork   = 100_000_000 // bytes of paths and keys that the parser would copy
)

// withinTextLimits bounds what the scanner will have to do.
func (s *source) withinTextLimits(text string) bool {
	if i := strings.Index(text, strings.Repeat("<", maxAngles+1)); i >= 0 {
		s.offset(text, i).Errorf(`the limit is %d "<" in a row`, maxAngles)
		return false
	}
	marks := strings.Count(text, "- ") + strings.Count(text, "-\n") + strings.Count(text, "\n...") +
		(strings.Count(text, `"`)+strings.Count(text, "'"))/2
	for _, mark := range ",:[]{}?&*!#|>%" {
		marks += strings.Count(text, string(mark))
	}
	if marks > MaxMarks {
		s.at(0, 0).Errorf("the file has %d colons, commas, brackets and other marks; the limit is %d", marks, MaxMarks)
	}
	return marks <= MaxMarks
}

// A level is a list or mapping that is still open.
type level struct {
	opener token.Type // "[", "{", "-" or ":"
	column int
	keys   int
	keyed  bool // in braces, whether the entry under way has had its colon
	path   int  // the length of the keys that lead to its current value
}

func (l *level) bracketed() bool {
	return l.opener == token.SequenceStartType || l.opener == token.MappingStartType
}

// A surveyor follows the nesting of a file from its tokens alone.
type surveyor struct {
	*source
	levels []level
	work   int
}

// survey refuses what is beyond the limits, and returns the tokens with a null
// in each place where a value was left out.
func (s *source) survey(tokens token.Tokens) (token.Tokens, bool) {
	v := surveyor{source: s, levels: []level{{opener: token.SequenceStartType}}}
	filled := make(token.Tokens, 0, len(tokens))
	errors := s.report.Errors()
	for i, t := range tokens {
		v.step(tokens[:i], t)
		v.work += v.top().path
		switch {
		case len(v.levels)-1 > MaxDepth:
			s.token(t).Errorf("this is nested too deep; the limit is %d levels", MaxDepth)
		case v.top().keys > MaxKeys:
			s.token(t).Errorf("this mapping has too many keys; the limit is %d", MaxKeys)
		case v.work > maxWork:
			s.token(t).Errorf("the file has too many values under long keys or in wide mappings; it passes the limit here")
		}
		if s.report.Errors() > errors {
			return nil, false
		}
		filled = append(filled, t)
		if i+1 < len(tokens) && v.lacksValue(t, tokens[i+1]) {
			place := *t.Position
			place.Column++
			filled = append(filled, &token.Token{Type: token.ImplicitNullType, Position: &place})
		}
	}
	return filled, true
}

func (v *surveyor) top() *level { return &v.levels[len(v.levels)-1] }

func (v *surveyor) open(opener token.Type, column int) {
	const indexLength = 4
	v.levels = append(v.levels, level{opener: opener, column: column, path: v.top().path + indexLength})
}

func (v *surveyor) close() { v.levels = v.levels[:len(v.levels)-1] }

func (v *surveyor) step(before token.Tokens, t *token.Token) {
	switch t.Type {
	case token.SequenceStartType, token.MappingStartType:
		v.open(t.Type, 0)
	case token.SequenceEndType, token.MappingEndType, token.CollectEntryType:
		v.endEntry(before, t)
	case token.SequenceEntryType:
		v.indent(t.Type, t.Position.Column)
	case token.MappingValueType:
		if len(before) > 0 {
			v.key(before)
		}
	case token.TagType, token.MappingKeyType:
		v.token(t).Errorf(`text that starts with %.1q must be in quotes; YAML's tags and explicit keys are not supported`, t.Value)
	case token.AnchorType:
		if n := len(before); n >= 2 && before[n-2].Type == token.AnchorType {
			v.token(t).Errorf("an anchor cannot follow another")
		}
	default:
	}
}

// endEntry follows a comma or a closing bracket.
func (v *surveyor) endEntry(before token.Tokens, t *token.Token) {
	for !v.top().bracketed() {
		v.close()
	}
	if top := v.top(); top.opener == token.MappingStartType && !top.keyed {
		if last := before[len(before)-1]; last.Type != token.MappingStartType && last.Type != token.CollectEntryType {
			v.token(last).Errorf(`%.60q has no value; write "key: value", and put text that holds a comma in quotes`, last.Value)
		}
	}
	v.top().keyed = false
	if t.Type != token.CollectEntryType && len(v.levels) > 1 {
		v.close()
	}
}

// key follows a colon, whose key is the last token before it.
func (v *surveyor) key(before token.Tokens) {
	n := len(before)
	key, start := before[n-1], before[n-1]
	if n >= 2 && before[n-2].Type == token.AliasType {
		start = before[n-2]
	} else if n >= 3 && before[n-3].Type == token.AnchorType && before[n-3].Position.Line == key.Position.Line {
		start = before[n-3]
	}
	if top := v.top(); top.opener != token.MappingStartType || top.keyed {
		v.indent(token.MappingValueType, start.Position.Column)
	}
	top := v.top()
	top.keyed = true
	top.keys++
	top.path = v.levels[len(v.levels)-2].path + len(key.Value) + 1
	v.work += top.keys
}

// indent finds or opens the level of a dash or key in some column. A list may
// stand in the same column as the key that it belongs to.
func (v *surveyor) indent(opener token.Type, column int) {
	for top := v.top(); !top.bracketed() && top.column >= column; top = v.top() {
		if top.column == column && top.opener == opener {
			return
		}
		if top.column == column && opener == token.SequenceEntryType {
			break
		}
		v.close()
	}
	v.open(opener, column)
}

// lacksValue reports whether t is a colon or dash with nothing after it.
func (v *surveyor) lacksValue(t, next *token.Token) bool {
	top := v.top()
	switch {
	case t.Type != token.MappingValueType && t.Type != token.SequenceEntryType:
		return false
	case next.Type == token.CollectEntryType || next.Type == token.MappingEndType:
		return true
	case top.bracketed() || next.Position.Line == t.Position.Line:
		return false
	case t.Type == token.MappingValueType && next.Type == token.SequenceEntryType:
		return next.Position.Column < top.column
	}
	return next.Position.Column <= top.column
}
