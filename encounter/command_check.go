package encounter

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/frayrpg/fray/rules"
)

// checkCommand returns a command that a host has given as the struct value that
// it stands for, sharing no memory with it. It refuses nil, an empty required
// text, and whatever [UnmarshalCommand] would, so what it returns can be saved.
func checkCommand(c Command) (Command, error) {
	value := reflect.Indirect(reflect.ValueOf(c))
	if !value.IsValid() {
		return nil, errors.New("no command was given")
	}
	if !slices.ContainsFunc(Commands(), func(kind Command) bool { return reflect.TypeOf(kind) == value.Type() }) {
		return nil, fmt.Errorf("%T is not a command, though it embeds one", c)
	}
	if err := checkCommandFields(value, ""); err != nil {
		return nil, fmt.Errorf("%s: %w", c.CommandType(), err)
	}
	data, err := json.Marshal(c)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.CommandType(), err)
	}
	return UnmarshalCommand(data)
}

// checkCommandFields finds what is empty in a command or an action, and what
// writing it as JSON would change or fail on.
func checkCommandFields(value reflect.Value, prefix string) error {
	for i := range value.NumField() {
		key, optional := jsonKey(value.Type().Field(i))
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
		if text = string(value); !json.Valid(value) {
			return fmt.Errorf("%q is not JSON; YAML goes inside a JSON string", path)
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
