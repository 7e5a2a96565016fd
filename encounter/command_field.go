package encounter

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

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
		var object jsonObject
		if object, err = readJSONObject(data); err == nil {
			return object.fill(field, path+".")
		}
	case *[]Action, *[]string, *[]rules.Kind:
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
		if first := data[0]; first != '{' && first != '"' && first != 'n' {
			err = wrongJSONKind("an object, or a string that holds YAML", data)
		}
	case *rules.Value:
		if target.UnmarshalJSON(data) != nil {
			err = wrongJSONKind("a finite number, a string, true, false or null", data)
		}
	case *fate.Rating:
		if data[0] == '"' {
			return readCommandWord(target, data, path)
		}
		var n int
		n, err = readJSONInt(data, rules.MaxNumber)
		*target = fate.Rating(n)
	case *rules.Status:
		return readCommandWord((*wayToLeave)(target), data, path)
	case encoding.TextUnmarshaler:
		return readCommandWord(target, data, path)
	case *string:
		*target, err = readJSONText(data)
	case *bool:
		if *target = string(data) == "true"; !*target && string(data) != "false" {
			err = wrongJSONKind("true or false", data)
		}
	case *int:
		limit := rules.MaxNumber
		if path == "question" { // an ID, which only grows
			limit = math.MaxInt32
		}
		*target, err = readJSONInt(data, limit)
	case **int:
		*target = new(0)
		**target, err = readJSONInt(data, rules.MaxNumber)
	default:
		err = errors.New("cannot be read from JSON")
	}
	if err != nil {
		return fmt.Errorf("%q %w", path, err)
	}
	return nil
}

// readCommandList reads null, which is how Go writes a nil list, as nil.
func readCommandList(list reflect.Value, data json.RawMessage, path string) error {
	var items []json.RawMessage
	switch {
	case json.Unmarshal(data, &items) != nil:
		return fmt.Errorf("%q %w", path, wrongJSONKind("a list", data))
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
	word, err := readJSONText(data)
	if err != nil {
		return fmt.Errorf("%q %w", path, err)
	}
	if err := target.UnmarshalText([]byte(word)); err != nil {
		return fmt.Errorf("%q: %w", path, err)
	}
	return nil
}

// wayToLeave reads just the statuses that [Leave] takes, since "standing" would
// read as the zero value and so as removed.
type wayToLeave rules.Status

func (w *wayToLeave) UnmarshalText(text []byte) error {
	ways := []string{rules.Escaped.String(), rules.Surrendered.String(), rules.Removed.String()}
	if names.Index(ways, string(text)) < 0 {
		return names.Unknown("way to leave", string(text), ways)
	}
	return (*rules.Status)(w).UnmarshalText(text)
}

func readJSONText(data json.RawMessage) (text string, err error) {
	if data[0] != '"' {
		return "", wrongJSONKind("a string", data)
	}
	err = json.Unmarshal(data, &text)
	return text, err
}

// readJSONInt also takes 2.0 and 1e3, which some languages write for an integer.
func readJSONInt(data json.RawMessage, limit int) (int, error) {
	n, err := strconv.ParseFloat(string(data), 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax) || n != math.Trunc(n):
		return 0, wrongJSONKind("a whole number", data)
	case math.Abs(n) > float64(limit):
		return 0, fmt.Errorf("is %.40s, beyond the limit of ±%d", data, limit)
	}
	return int(n), nil
}

func wrongJSONKind(wanted string, data json.RawMessage) error {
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
