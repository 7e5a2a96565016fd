// Package strictjson reads the JSON of commands and requests so that a slip is never
// taken for something else. Its errors go on from the name of what was read, as in
// `"who" must be a string, not 3`.
package strictjson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

// The errors of [ReadObject], beside those of package json and [io.ErrUnexpectedEOF].
var (
	ErrNotObject     = errors.New("is not an object")
	ErrTooManyFields = errors.New("has too many fields")
	ErrTrailing      = errors.New("has more after it")
)

// A RepeatedKey is the error of an object that gives that key twice.
type RepeatedKey string

func (k RepeatedKey) Error() string { return fmt.Sprintf("gives %.40q twice", string(k)) }

// An Object is one whose values have yet to be read.
type Object struct {
	Keys   []string // in the order given
	Values map[string]json.RawMessage
}

// ReadObject splits data, which must be one object of no more than maxFields. Even with
// an error, it returns the fields that came before the fault.
func ReadObject(data []byte, maxFields int) (Object, error) {
	o, in := Object{Values: map[string]json.RawMessage{}}, json.NewDecoder(bytes.NewReader(data))
	if open, err := in.Token(); open != json.Delim('{') {
		return o, cmp.Or(err, ErrNotObject)
	}
	for in.More() {
		var value json.RawMessage
		token, err := in.Token()
		if err == nil {
			err = in.Decode(&value)
		}
		key, _ := token.(string)
		switch {
		case err != nil:
			return o, err
		case in.InputOffset() == int64(len(data)): // a number may have been cut short
			return o, io.ErrUnexpectedEOF
		case o.Values[key] != nil:
			return o, RepeatedKey(key)
		case len(o.Keys) == maxFields:
			return o, ErrTooManyFields
		}
		o.Keys, o.Values[key] = append(o.Keys, key), value
	}
	_, err := in.Token()
	if err == nil && len(bytes.TrimSpace(data[in.InputOffset():])) > 0 {
		err = ErrTrailing
	}
	return o, err
}

// Fill has read set each exported field of a struct whose key o gives, and refuses any
// other key. A field is required unless its tag has an option, such as omitempty; then
// null leaves it out. prefix leads to the struct in errors, as in "actions[0].".
func (o Object) Fill(target reflect.Value, prefix string, read func(field reflect.Value, data json.RawMessage, path string) error) error {
	var known []string
	for field := range target.Type().Fields() {
		if key, _ := Key(field); field.IsExported() { // any others come last
			known = append(known, key)
		}
	}
	for _, key := range o.Keys {
		if !slices.Contains(known, key) {
			fields := slices.DeleteFunc(known, func(key string) bool { return key == "type" })
			return fmt.Errorf("unknown field %.60q%s", prefix+key, names.Hint(key, fields))
		}
	}
	for i, key := range known {
		_, optional := Key(target.Type().Field(i))
		data, field := o.Values[key], target.Field(i)
		switch {
		case data == nil && !optional:
			return fmt.Errorf("%q is missing", prefix+key)
		case data == nil, optional && string(data) == "null":
			continue
		}
		if err := read(field, data, prefix+key); err != nil {
			return err
		}
		if optional && field.Kind() == reflect.Slice && field.Len() == 0 {
			field.SetZero()
		}
	}
	return nil
}

// Text reads valid JSON as a string.
func Text(data json.RawMessage) (text string, err error) {
	if data[0] != '"' {
		return "", WrongKind("a string", data)
	}
	err = json.Unmarshal(data, &text)
	return text, err
}

// Int reads valid JSON as a whole number. It also takes 2.0 and 1e3,
// which some languages write for an integer.
func Int(data json.RawMessage, limit int) (int, error) {
	n, err := strconv.ParseFloat(string(data), 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax) || n != math.Trunc(n):
		return 0, WrongKind("a whole number", data)
	case math.Abs(n) > float64(limit):
		return 0, fmt.Errorf("is %.40s, beyond the limit of ±%d", data, limit)
	}
	return int(n), nil
}

// WrongKind is the error of valid JSON that is not what is wanted.
func WrongKind(wanted string, data json.RawMessage) error {
	got := names.Printable(fmt.Sprintf("%.40s", data))
	switch data[0] {
	case '{':
		got = "an object"
	case '[':
		got = "a list"
	case '"':
		got = "the string " + got
	}
	return fmt.Errorf("must be %s, not %s", wanted, got)
}

// Key returns the JSON key of a field.
func Key(field reflect.StructField) (key string, optional bool) {
	key, _, optional = strings.Cut(field.Tag.Get("json"), ",")
	return key, optional
}

// A Size counts the values in a JSON text, and those of them that are items
// of a list. Reading one can take hundreds of times its length in memory.
type Size struct{ Values, Items int }

// SizeOf builds no value, and leaves it to the reader to find faults.
func SizeOf(data []byte) (size Size) {
	var open []byte // the brackets that have yet to close
	opened := false // whether the last mark was one of them
	for i := 0; i < len(data); i++ {
		c := data[i]
		if c <= ' ' {
			continue
		}
		closes := c == ']' || c == '}'
		if len(open) > 0 && (c == ',' || opened && !closes) {
			size.Values++
			if open[len(open)-1] == '[' {
				size.Items++
			}
		}
		switch opened = c == '[' || c == '{'; {
		case opened:
			open = append(open, c)
		case closes && len(open) > 0:
			open = open[:len(open)-1]
		case c == '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		}
	}
	return size
}

// Check reports why data holds too much. The error goes on from a verb.
func (limit Size) Check(data []byte) error {
	switch size := SizeOf(data); {
	case size.Values > limit.Values:
		return fmt.Errorf("%d values; the limit is %d", size.Values, limit.Values)
	case size.Items > limit.Items:
		return fmt.Errorf("%d values in lists; the limit is %d", size.Items, limit.Items)
	}
	return nil
}
