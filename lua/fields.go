package lua

import (
	"encoding"
	"fmt"
	"reflect"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/api"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

// unknownFields finds the members that hooks read from their first argument,
// and from what that leads to, though it has no such thing, and the words
// that they compare such a member with, though it can never be that.
func (m *machine) unknownFields() (faults []*Error) {
	seen := map[Error]bool{}
	for i, fn := range m.registry.functions {
		compared, found := readChains(fn, m.registry.subjects[i])
		for _, c := range compared {
			if err := checkWord(c.of, c.word); err != nil {
				found = append(found, Error{Line: c.line, Message: "these can never be equal: " + err.Error()})
			}
		}
		for _, fault := range found {
			if fault.File = m.script.name; !seen[fault] {
				seen[fault], faults = true, append(faults, &fault)
			}
		}
	}
	return faults
}

// memberType returns the type that reading a key of t gives, if that is known,
// or the error that reading it would raise.
func memberType(t reflect.Type, key string) (reflect.Type, error) {
	if class := api.ClassOf(t); class != nil {
		found, err := class.Lookup(key)
		if len(found) != 1 || !found[0].Field {
			return nil, err
		}
		return found[0].Out[0], nil
	}
	if t != reflect.TypeFor[*rules.Question]() { // the one table that a hook is given first
		return nil, nil
	}
	var known []string
	for _, k := range bridge.KeysOf(t.Elem()) {
		if known = append(known, k.Name); k.Name == key {
			return k.Field.Type, nil
		}
	}
	return nil, fmt.Errorf("a question has no %.40q%s", key, names.Hint(key, known))
}

// checkWord returns an error if scripts see t as one of a set of words, and
// never as this one.
func checkWord(t reflect.Type, word string) error {
	value, ok := reflect.New(t).Interface().(interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	})
	if !ok || !bridge.IsWord(t) {
		return nil
	}
	if err := value.UnmarshalText([]byte(word)); err != nil {
		return err
	}
	spelled, err := value.MarshalText()
	if err == nil && string(spelled) != word {
		return fmt.Errorf("write %q, not %.40q", spelled, word)
	}
	return err
}
