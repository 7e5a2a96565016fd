package api

import (
	"encoding/json"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

func valueForms() []bridge.Form {
	return []bridge.Form{{
		Type: reflect.TypeFor[rules.Value](), Lua: "number|string|boolean",
		Read:  func(_ *bridge.Bridge, v glua.LValue) (any, error) { return readVar(v) },
		Write: func(b *bridge.Bridge, v any) glua.LValue { return writeVar(b, v.(rules.Value)) },
	}, {
		Type: reflect.TypeFor[rules.Kinds](), Lua: "rules.Kind|rules.Kind[]",
		Read: func(b *bridge.Bridge, v glua.LValue) (any, error) {
			var kinds []rules.Kind
			err := b.Decode(v, &kinds)
			return rules.Only(kinds...), err
		},
		Write: func(b *bridge.Bridge, v any) glua.LValue {
			if kinds := v.(rules.Kinds); kinds != 0 {
				return b.ToLua(kinds.List())
			}
			return glua.LNil
		},
	}, {
		Type: reflect.TypeFor[json.RawMessage](), Lua: "any",
		Read: func(b *bridge.Bridge, v glua.LValue) (any, error) {
			var meta any
			if err := b.Decode(v, &meta); err != nil {
				return nil, err
			}
			data, err := json.Marshal(meta)
			return json.RawMessage(data), err
		},
		Write: func(b *bridge.Bridge, v any) glua.LValue {
			var meta any
			if json.Unmarshal(v.(json.RawMessage), &meta) != nil {
				return glua.LNil
			}
			return b.ToLua(meta)
		},
	}}
}

func readVar(v glua.LValue) (rules.Value, error) {
	switch v := v.(type) {
	case glua.LNumber:
		return rules.Number(float64(v)), nil
	case glua.LString:
		return rules.Text(string(v)), nil
	case glua.LBool:
		return rules.Bool(bool(v)), nil
	case *glua.LNilType:
		return rules.Value{}, nil
	}
	return rules.Value{}, bridge.Mismatch("a number, a text or a boolean in a var", v)
}

func writeVar(b *bridge.Bridge, v rules.Value) glua.LValue {
	if n, ok := v.Number(); ok {
		if whole := int(int16(n)); float64(whole) == n {
			return bridge.Int(whole)
		}
		return glua.LNumber(n)
	}
	if text, ok := v.Text(); ok {
		return b.Text(text)
	}
	if truth, ok := v.Bool(); ok {
		return glua.LBool(truth)
	}
	return glua.LNil
}

func varsClass() *bridge.Class {
	const byKey = "a var is read and set by its key, and all_vars has them all"
	return &bridge.Class{
		Type: reflect.TypeFor[rules.Vars](), Noun: "set of vars", Loop: "loop over .all_vars",
		Omit: map[string]string{"Get": byKey, "Set": byKey, "All": byKey},
		Index: func(b *bridge.Bridge, v any, key string) glua.LValue {
			return writeVar(b, v.(rules.Vars).Get(key))
		},
		Store: func(b *bridge.Bridge, v any, key string, value glua.LValue) error {
			text, _ := value.(glua.LString)
			b.Charge(varSteps + (len(key)+len(text))/checkedPerStep)
			read, err := readVar(value)
			if err != nil {
				return err
			}
			return v.(rules.Vars).Set(key, read)
		},
	}
}

// eventTypes returns the type of each kind of event, in any system.
func eventTypes() (types []reflect.Type) {
	for _, s := range systems {
		for _, event := range s.events() {
			if t := reflect.TypeOf(event); !slices.Contains(types, t) {
				types = append(types, t)
			}
		}
	}
	return types
}

// eventData lets a listener read the key of one kind of event from any other.
func eventData() (all []*bridge.Data) {
	var keys []string
	for _, t := range eventTypes() {
		for _, key := range bridge.KeysOf(t) {
			keys = append(keys, key.Name)
		}
	}
	for _, t := range eventTypes() {
		all = append(all, &bridge.Data{Type: t, NilKeys: keys})
	}
	return all
}
