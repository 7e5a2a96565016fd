package rules

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/names"
)

// A Value is a number, a text or a boolean. The zero value is none of them: it
// is what a var that was never set holds. == compares values.
type Value struct {
	kind   valueKind
	number float64
	text   string
}

type valueKind uint8

const (
	noValue valueKind = iota
	numberValue
	textValue
	boolValue
)

// Number returns n as a Value.
func Number(n float64) Value {
	if n == 0 {
		n = 0 // not -0
	}
	return Value{kind: numberValue, number: n}
}

// Text returns s as a Value.
func Text(s string) Value { return Value{kind: textValue, text: s} }

// Bool returns b as a Value.
func Bool(b bool) Value {
	if b {
		return Value{kind: boolValue, number: 1}
	}
	return Value{kind: boolValue}
}

// IsSet reports whether v holds anything.
func (v Value) IsSet() bool { return v.kind != noValue }

// Number returns the number that v holds, or 0 and false.
func (v Value) Number() (n float64, ok bool) {
	if v.kind != numberValue {
		return 0, false
	}
	return v.number, true
}

// Text returns the text that v holds, or "" and false.
func (v Value) Text() (s string, ok bool) { return v.text, v.kind == textValue }

// Bool returns the boolean that v holds, or false and false.
func (v Value) Bool() (b, ok bool) { return v == Bool(true), v.kind == boolValue }

// Equal reports whether v == w. It serves comparers that cannot see inside.
func (v Value) Equal(w Value) bool { return v == w }

// String returns v as a person would write it.
func (v Value) String() string {
	switch v.kind {
	case numberValue:
		if size := math.Abs(v.number); size >= 1 && size < 1e21 {
			return strconv.FormatFloat(v.number, 'f', -1, 64)
		}
		return strconv.FormatFloat(v.number, 'g', -1, 64)
	case textValue:
		return v.text
	case boolValue:
		return strconv.FormatBool(v.number != 0)
	default:
		return "nothing"
	}
}

// MarshalJSON writes a number, a string, a boolean or null.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.kind {
	case numberValue:
		return json.Marshal(v.number)
	case textValue:
		return json.Marshal(v.text)
	case boolValue:
		return []byte(v.String()), nil
	default:
		return []byte("null"), nil
	}
}

// UnmarshalJSON implements [json.Unmarshaler].
func (v *Value) UnmarshalJSON(data []byte) error {
	var number float64
	var text string
	switch word := string(data); {
	case word == "null":
		*v = Value{}
	case word == "true" || word == "false":
		*v = Bool(word == "true")
	case json.Unmarshal(data, &number) == nil:
		*v = Number(number)
	case json.Unmarshal(data, &text) == nil:
		*v = Text(text)
	default:
		return fmt.Errorf("a var holds a number, a text or a boolean, not %.40s", data)
	}
	return nil
}

// Vars is what rules remember about a combatant or a fight. It is copied and
// rolled back with the fight. Names are exact.
type Vars struct{ owner *Combatant }

type variable struct {
	name  string
	value Value
}

// Vars returns what rules remember about c.
func (c *Combatant) Vars() Vars { return Vars{c} }

func (s *state) findVar(name string) (int, bool) {
	return slices.BinarySearchFunc(s.vars, name, func(v variable, name string) int { return strings.Compare(v.name, name) })
}

// Get returns a var's value, or the zero Value.
func (v Vars) Get(name string) Value {
	if i, ok := v.owner.state.findVar(name); ok {
		return v.owner.state.vars[i].value
	}
	return Value{}
}

// Set sets a var; the zero Value removes it. It refuses what JSON could not
// keep (NaN, infinity, broken UTF-8) and growth beyond [MaxText] or
// [MaxEntries].
func (v Vars) Set(name string, value Value) error {
	if err := v.check(name, value); err != nil {
		return err
	}
	return v.owner.fight.change(func() error {
		v.owner.edit().setVar(name, value)
		return nil
	})
}

// All returns a copy of every var, or nil if there is none.
func (v Vars) All() map[string]Value {
	if len(v.owner.state.vars) == 0 {
		return nil
	}
	all := make(map[string]Value, len(v.owner.state.vars))
	for _, x := range v.owner.state.vars {
		all[x.name] = x.value
	}
	return all
}

func (v Vars) check(name string, value Value) error {
	if err := names.Check(name); err != nil {
		return fmt.Errorf("a var: %w", err)
	}
	switch {
	case math.IsNaN(value.number) || math.IsInf(value.number, 0):
		return fmt.Errorf("the var %q cannot hold %v", name, value.number)
	case len(value.text) > MaxText:
		return fmt.Errorf("the var %q cannot hold %d bytes of text; the limit is %d", name, len(value.text), MaxText)
	case !utf8.ValidString(value.text):
		return fmt.Errorf("the var %q cannot hold text that is not valid UTF-8", name)
	case value.IsSet() && !v.Get(name).IsSet():
		return checkRoom(v.owner, "vars", len(v.owner.state.vars))
	}
	return nil
}

func (s *state) setVar(name string, value Value) {
	switch i, found := s.findVar(name); {
	case found && value.IsSet():
		s.vars[i].value = value
	case found:
		s.vars = slices.Delete(s.vars, i, i+1)
	case value.IsSet():
		s.vars = slices.Insert(s.vars, i, variable{name, value})
	}
}
