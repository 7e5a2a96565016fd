package encounter

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/strictjson"
	"github.com/frayrpg/fray/rules"
)

// MaxCommandBytes is the longest JSON that [UnmarshalCommand] reads.
const MaxCommandBytes = 4 << 20

var commandLimit = strictjson.Size{Values: 200_000, Items: 200_000}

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
	return readCommand(bytes.TrimSpace(data), false)
}

// readCommand takes valid JSON.
func readCommand(data json.RawMessage, inBatch bool) (Command, error) {
	object, err := readObject(data)
	if err != nil {
		return nil, fmt.Errorf("a command %w", err)
	}
	kind, err := commandKind(object.Values["type"])
	if err == nil && inBatch {
		err = checkInBatch(kind)
	}
	if err != nil {
		return nil, err
	}
	target := reflect.New(reflect.TypeOf(kind)).Elem()
	if err := object.Fill(target, "", readCommandField); err != nil {
		return nil, fmt.Errorf("%s: %w", kind.CommandType(), err)
	}
	if test, ok := reflect.TypeAssert[*Test](target.Addr()); ok {
		var word string
		test.worded = json.Unmarshal(object.Values["difficulty"], &word) == nil && strings.ContainsFunc(word, unicode.IsLetter)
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
	if err := commandLimit.Check(data); err != nil {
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
	word, err := strictjson.Text(given)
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

// readObject takes valid JSON.
func readObject(data json.RawMessage) (strictjson.Object, error) {
	if data[0] != '{' {
		return strictjson.Object{}, strictjson.WrongKind("an object", data)
	}
	return strictjson.ReadObject(data, commandLimit.Values)
}

// Limits on a command's lists, far above anything that a system allows.
const (
	maxCommandItems = rules.MaxCombatants
	maxCommandDepth = 8 // lists inside one another
)

// checkCommandDepth refuses a field at a path that leads through too many lists.
func checkCommandDepth(path string) error {
	if strings.Count(path, "[") > maxCommandDepth {
		return errors.New("the actions are nested too deeply; list a whole chain under its first action")
	}
	return nil
}

// readCommandField sets a field, which path names, from valid JSON.
func readCommandField(field reflect.Value, data json.RawMessage, path string) error {
	var err error
	switch target := field.Addr().Interface().(type) {
	case *Action:
		var object strictjson.Object
		if object, err = readObject(data); err == nil {
			return object.Fill(field, path+".", readCommandField)
		}
	case *Command:
		if *target, err = readCommand(data, true); err != nil {
			return fmt.Errorf("%q: %w", path, err)
		}
	case *[]Action, *[]string, *[]rules.Kind, *[]Command:
		return readCommandList(field, data, path)
	case *rules.Kinds:
		var kinds []rules.Kind
		err := readCommandList(reflect.ValueOf(&kinds).Elem(), data, path)
		*target = rules.Only(kinds...)
		return err
	case *json.RawMessage:
		if string(data) != "null" {
			*target = data
		}
		if first := data[0]; path == "entry" && first != '{' && first != '"' && first != 'n' {
			err = strictjson.WrongKind("an object, or a string that holds YAML", data)
		}
	case *rules.Value:
		if target.UnmarshalJSON(data) != nil {
			err = strictjson.WrongKind("a finite number, a string, true, false or null", data)
		}
	case *fate.Rating:
		if data[0] == '"' {
			return readCommandWord(target, data, path)
		}
		var n int
		n, err = strictjson.Int(data, rules.MaxNumber)
		*target = fate.Rating(n)
	case *rules.Point:
		*target, err = readPoint(data)
	case **rules.Point:
		*target = new(rules.Point)
		**target, err = readPoint(data)
	case *rules.Status:
		return readCommandWord((*leaveStatus)(target), data, path)
	case encoding.TextUnmarshaler:
		return readCommandWord(target, data, path)
	case *string:
		*target, err = strictjson.Text(data)
	case *bool:
		if *target = string(data) == "true"; !*target && string(data) != "false" {
			err = strictjson.WrongKind("true or false", data)
		}
	case *int:
		limit := rules.MaxNumber
		if path == "question" { // an ID, which only grows
			limit = math.MaxInt32
		}
		*target, err = strictjson.Int(data, limit)
	case **int:
		*target = new(0)
		**target, err = strictjson.Int(data, rules.MaxNumber)
	default:
		err = errors.New("cannot be read from JSON")
	}
	if err != nil {
		return fmt.Errorf("%q %w", path, err)
	}
	return nil
}

// readPoint reads [x, y], or a number, which is x.
func readPoint(data json.RawMessage) (p rules.Point, err error) {
	var both []json.RawMessage
	switch data[0] {
	case '[':
		if json.Unmarshal(data, &both) != nil || len(both) != 2 {
			return p, errors.New("must list two numbers, such as [30, 40]")
		}
	case '"', '{':
		return p, strictjson.WrongKind("a place, such as 30 or [30, 40]", data)
	default:
		both = []json.RawMessage{data, []byte("0")}
	}
	if p.X, err = strictjson.Int(both[0], rules.MaxNumber); err == nil {
		p.Y, err = strictjson.Int(both[1], rules.MaxNumber)
	}
	return p, err
}

// readCommandList reads null, which is how Go writes a nil list, as nil.
func readCommandList(list reflect.Value, data json.RawMessage, path string) error {
	var items []json.RawMessage
	switch {
	case json.Unmarshal(data, &items) != nil:
		return fmt.Errorf("%q %w", path, strictjson.WrongKind("a list", data))
	case len(items) > maxCommandItems:
		return fmt.Errorf("%q lists %d; the limit is %d", path, len(items), maxCommandItems)
	case items == nil:
		return nil
	}
	list.Set(reflect.MakeSlice(list.Type(), len(items), len(items)))
	for i, item := range items {
		at := path + "[" + strconv.Itoa(i) + "]"
		if err := checkCommandDepth(at); err != nil {
			return err
		}
		if err := readCommandField(list.Index(i), item, at); err != nil {
			return err
		}
	}
	return nil
}

func readCommandWord(target encoding.TextUnmarshaler, data json.RawMessage, path string) error {
	word, err := strictjson.Text(data)
	if err != nil {
		return fmt.Errorf("%q %w", path, err)
	}
	if err := target.UnmarshalText([]byte(word)); err != nil {
		return fmt.Errorf("%q: %w", path, err)
	}
	return nil
}

// leaveStatus reads just the statuses that [Leave] takes, since "standing" would
// read as the zero value and so as removed.
type leaveStatus rules.Status

func (w *leaveStatus) UnmarshalText(text []byte) error {
	ways := []string{rules.Escaped.String(), rules.Surrendered.String(), rules.Removed.String()}
	if names.Index(ways, string(text)) < 0 {
		return names.Unknown("way to leave", string(text), ways)
	}
	return (*rules.Status)(w).UnmarshalText(text)
}

// checkCommand returns a command that a host has given as the struct value that
// it stands for, sharing no memory with it. It refuses nil, an empty required
// text, and whatever [UnmarshalCommand] would, so what it returns can be saved.
func checkCommand(c Command) (Command, error) {
	if err := checkGivenCommand(c, false); err != nil {
		return nil, err
	}
	data, err := json.Marshal(c)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.CommandType(), err)
	}
	return UnmarshalCommand(data)
}

func checkGivenCommand(c Command, inBatch bool) error {
	value := reflect.Indirect(reflect.ValueOf(c))
	if !value.IsValid() {
		return errors.New("no command was given")
	}
	if !slices.ContainsFunc(Commands(), func(kind Command) bool { return reflect.TypeOf(kind) == value.Type() }) {
		return fmt.Errorf("%T is not a command, though it embeds one", c)
	}
	if err := checkInBatch(c); err != nil && inBatch {
		return err
	}
	if err := checkCommandFields(value, ""); err != nil {
		return fmt.Errorf("%s: %w", c.CommandType(), err)
	}
	return nil
}

// checkCommandFields finds what is empty in a command or an action, and what
// writing it as JSON would change or fail on.
func checkCommandFields(value reflect.Value, prefix string) error {
	for i := range value.NumField() {
		key, optional := strictjson.Key(value.Type().Field(i))
		field := value.Field(i)
		if !field.CanInterface() {
			continue
		}
		mayBeEmpty := optional || key == "source" || key == "actions"
		if k := field.Kind(); !mayBeEmpty && (k == reflect.String || k == reflect.Slice) && field.Len() == 0 {
			return fmt.Errorf("%q is missing", prefix+key)
		}
		if err := checkCommandField(field, prefix+key); err != nil {
			return err
		}
	}
	return nil
}

func checkCommandField(field reflect.Value, path string) error {
	text := ""
	switch value := field.Interface().(type) {
	case Action:
		return checkCommandFields(field, path+".")
	case []Command:
		for i, c := range value {
			if err := checkGivenCommand(c, true); err != nil {
				return fmt.Errorf("%s[%d]: %w", path, i, err)
			}
		}
	case []Action, []string:
		for i := range field.Len() {
			at := path + "[" + strconv.Itoa(i) + "]"
			if err := checkCommandDepth(at); err != nil {
				return err
			}
			if err := checkCommandField(field.Index(i), at); err != nil {
				return err
			}
		}
	case json.RawMessage:
		if text = string(value); text != "" && !json.Valid(value) {
			return fmt.Errorf("%q is not JSON%s", path, either(path == "entry", "; YAML goes inside a JSON string", ""))
		}
	case rules.Value:
		if n, _ := value.Number(); math.IsNaN(n) || math.IsInf(n, 0) {
			return fmt.Errorf("%q must be a finite number, not %v", path, n)
		}
		text, _ = value.Text()
	case encoding.TextMarshaler:
		if _, err := value.MarshalText(); err != nil {
			return fmt.Errorf("%q: %w", path, err)
		}
	case string:
		text = value
	}
	if !utf8.ValidString(text) {
		return fmt.Errorf("%q is not valid UTF-8", path)
	}
	return nil
}
