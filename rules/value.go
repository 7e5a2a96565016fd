package rules

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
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
