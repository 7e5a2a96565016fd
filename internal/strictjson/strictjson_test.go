package strictjson

import (
	"errors"
	"io"
	"testing"
)

func TestValuesAreCountedOutsideStrings(t *testing.T) {
	for text, want := range map[string]Size{
		`{}`:                             {},
		`{"a": [ ], "b": {"c": 1}}`:      {Values: 3},
		`{"a": [0, {}, [null]], "b": 2}`: {Values: 6, Items: 4},
		`["[,\",{", "\\", "]"]`:          {Values: 3, Items: 3},
	} {
		if got := SizeOf([]byte(text)); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestAnObjectKeepsTheFieldsBeforeItsFault(t *testing.T) {
	for text, want := range map[string]error{
		`{"a":1} `: nil, `{"a":1} 2`: ErrTrailing, `{"a":1,"b":2`: io.ErrUnexpectedEOF,
		`{"a":1,"a":2}`: RepeatedKey("a"), `{"a":1,"b":2}`: ErrTooManyFields,
	} {
		if o, err := ReadObject([]byte(text), 1); !errors.Is(err, want) || len(o.Keys) != 1 || string(o.Values["a"]) != "1" {
			t.Errorf("%s: got %v and %v, want %v", text, o, err, want)
		}
	}
}
