package encounter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/names"
)

// MaxCommandBytes is the longest JSON that [UnmarshalCommand] reads.
const MaxCommandBytes = 4 << 20

// UnmarshalCommand reads the JSON of one command. It is strict, so that a slip
// is never taken for something else. It refuses, naming the field:
//
//   - an unknown type or field, a missing field and a field given twice;
//   - a value of the wrong kind, a fraction, and a number beyond
//     [rules.MaxNumber];
//   - broken UTF-8, text after the command, more than [MaxCommandBytes], and
//     more than 200,000 values.
//
// An optional field that is null is left out. Whether the command is legal is
// for the table to say.
func UnmarshalCommand(data []byte) (Command, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if err := checkCommandText(data); err != nil {
		return nil, err
	}
	object, err := readJSONObject(bytes.TrimSpace(data))
	if err != nil {
		return nil, fmt.Errorf("a command %w", err)
	}
	kind, err := commandKind(object.values["type"])
	if err != nil {
		return nil, err
	}
	target := reflect.New(reflect.TypeOf(kind)).Elem()
	if err := object.fill(target, ""); err != nil {
		return nil, fmt.Errorf("%s: %w", kind.CommandType(), err)
	}
	if test, ok := reflect.TypeAssert[*Test](target.Addr()); ok {
		var word string
		test.worded = json.Unmarshal(object.values["difficulty"], &word) == nil && strings.ContainsFunc(word, unicode.IsLetter)
	}
	command, _ := reflect.TypeAssert[Command](target)
	return command, nil
}

// checkCommandText reports why data is not one JSON value that loses nothing in
// the reading.
func checkCommandText(data []byte) error {
	switch {
	case len(data) > MaxCommandBytes:
		return fmt.Errorf("the command is %d bytes long; the limit is %d", len(data), MaxCommandBytes)
	case !utf8.Valid(data):
		return errors.New("the command is not valid UTF-8")
	case len(bytes.TrimSpace(data)) == 0:
		return errors.New(`the command is empty; write a JSON object, such as {"type": "step"}`)
	case !json.Valid(data):
		err := json.Unmarshal(data, new(json.RawMessage))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("at byte %d, %w", syntax.Offset, err)
		}
		return fmt.Errorf("the command is not one JSON value: %w", err)
	}
	if err := commandLimit.check(data); err != nil {
		return fmt.Errorf("the command holds %w", err)
	}
	if bytes.Contains(data, []byte(`\u`)) {
		for _, escape := range jsonEscapes.FindAll(data, -1) {
			if len(escape) == len(`\ud800`) {
				return fmt.Errorf("the command is not valid Unicode: %s is half of a character", escape)
			}
		}
	}
	return nil
}

// jsonEscapes matches a pair of surrogates, one alone, or an escaped backslash.
var jsonEscapes = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\ud[89a-f]..|\\\\`)

// commandKind returns the zero command whose type is given, as JSON.
func commandKind(given json.RawMessage) (Command, error) {
	if given == nil {
		return nil, errors.New(`a command needs "type", as in {"type": "step"}`)
	}
	word, err := readJSONText(given)
	if err != nil {
		return nil, fmt.Errorf(`a command's "type" %w`, err)
	}
	var known []string
	for _, kind := range Commands() {
		if kind.CommandType() == word {
			return kind, nil
		}
		known = append(known, kind.CommandType())
	}
	if _, near := names.Nearest(word, known); !near {
		return nil, fmt.Errorf("unknown command %.40q; choose from %s", word, strings.Join(known, ", "))
	}
	return nil, names.Unknown("command", word, known)
}

// A jsonObject is an object whose values have yet to be read.
type jsonObject struct {
	keys   []string // in the order given
	values map[string]json.RawMessage
}

// readJSONObject takes valid JSON. Its error, like those of the readers of other
// kinds, goes on from the name of what was read.
func readJSONObject(data json.RawMessage) (jsonObject, error) {
	if data[0] != '{' {
		return jsonObject{}, wrongJSONKind("an object", data)
	}
	object := jsonObject{values: map[string]json.RawMessage{}}
	decoder := json.NewDecoder(bytes.NewReader(data))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var token json.Token
		var value json.RawMessage
		if token, err = decoder.Token(); err == nil {
			err = decoder.Decode(&value)
		}
		key, _ := token.(string)
		if object.values[key] != nil {
			return jsonObject{}, fmt.Errorf("gives %.40q twice", key)
		}
		object.keys, object.values[key] = append(object.keys, key), value
	}
	return object, err
}

// fill sets the fields of a command or an action. prefix leads to it, as in
// "actions[0].".
func (o jsonObject) fill(target reflect.Value, prefix string) error {
	var known []string
	for field := range target.Type().Fields() {
		if key, _ := jsonKey(field); field.IsExported() { // any others come last
			known = append(known, key)
		}
	}
	for _, key := range o.keys {
		if !slices.Contains(known, key) {
			fields := slices.DeleteFunc(known, func(key string) bool { return key == "type" })
			return fmt.Errorf("unknown field %.60q%s", prefix+key, names.Hint(key, fields))
		}
	}
	for i, key := range known {
		_, optional := jsonKey(target.Type().Field(i))
		data, field := o.values[key], target.Field(i)
		switch {
		case data == nil && !optional:
			return fmt.Errorf("%q is missing", prefix+key)
		case data == nil, optional && string(data) == "null":
			continue
		}
		if err := readCommandField(field, data, prefix+key); err != nil {
			return err
		}
		if optional && field.Kind() == reflect.Slice && field.Len() == 0 {
			field.SetZero()
		}
	}
	return nil
}

// jsonKey returns the key of a command's or an action's field.
func jsonKey(field reflect.StructField) (key string, optional bool) {
	key, _, optional = strings.Cut(field.Tag.Get("json"), ",")
	return key, optional
}
