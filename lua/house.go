package lua

import (
	"reflect"
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// An Entry is one thing that a script registered.
type Entry struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Kind is the function of the rules global that was called, such as "power".
	Kind  string `json:"kind"`
	Name  string `json:"name,omitempty"`
	Event string `json:"event,omitempty"` // what an entry of kind "on" listens for
	// Systems are those in which it counts.
	Systems []string `json:"systems"`
}

// Entries lists what the scripts registered, in order.
func (h *House) Entries() []Entry {
	if h == nil {
		return nil
	}
	entries := slices.Clone(h.entries)
	for i := range entries {
		entries[i].Systems = slices.Clone(entries[i].Systems)
	}
	return entries
}

// Warnings says what can have no effect in a system, such as "fate": a
// script that adds nothing to it, a rule that waits for a moment or a kind of
// roll that it does not have, and a comparison with a name in the wrong case.
// A rule that names only other systems gets none. Each is an [*Error].
func (h *House) Warnings(system string) (warnings []error) {
	if h == nil {
		return nil
	}
	for _, w := range h.warnings {
		if w.System == system || w.System == "" {
			warnings = append(warnings, new(Error(w.Fault)))
		}
	}
	return warnings
}

// Join returns the rules of all these houses, in order.
func Join(houses ...*House) *House {
	sum := new(House)
	for _, h := range houses {
		if h != nil {
			for _, s := range systems {
				mergeHouse(s.houseIn(sum), s.houseIn(h))
			}
			sum.entries, sum.warnings = append(sum.entries, h.Entries()...), append(sum.warnings, h.warnings...)
			sum.ladder = laterLadder(sum.ladder, h.ladder)
		}
	}
	return sum
}

// merged returns the sum of the houses before, followed by h's house of the same system.
func merged[H any](h *House, before []H) (sum H) {
	into := reflect.ValueOf(&sum).Elem()
	for i := range before {
		mergeHouse(into, reflect.ValueOf(&before[i]).Elem())
	}
	if h != nil {
		mergeHouse(into, h.houseOfType(into.Type()))
	}
	return sum
}

// houseOfType returns h's house for the system whose House has type t.
func (h *House) houseOfType(t reflect.Type) reflect.Value {
	i := slices.IndexFunc(systems, func(s system) bool { return s.houseIn(h).Type() == t })
	return systems[i].houseIn(h)
}

// mergeHouse adds one system's house to another of the same type, field by field.
func mergeHouse(into, more reflect.Value) {
	for i := range into.NumField() {
		mergeField(into.Field(i), more.Field(i))
	}
}

// mergeField adds to a field of a system's house, and shares no list or map with more.
// A plain list grows. In a map, a name replaces the same name in any case. Anything
// else, such as a morale table, is replaced whole if more is set.
func mergeField(field, more reflect.Value) {
	switch t := field.Type(); {
	case more.IsZero():
	case t.Kind() == reflect.Map:
		if field.IsNil() {
			field.Set(reflect.MakeMap(t))
		}
		replaced := make(map[string]bool, more.Len())
		for name := range more.Seq() {
			replaced[names.Fold(name.String())] = true
		}
		for name, entries := reflect.New(t.Key()).Elem(), field.MapRange(); entries.Next(); {
			if name.SetIterKey(entries); replaced[names.Fold(name.String())] {
				field.SetMapIndex(name, reflect.Value{})
			}
		}
		for name, value := range more.Seq2() {
			field.SetMapIndex(name, value)
		}
	case t.Kind() != reflect.Slice:
		field.Set(more)
	case t.Name() == "":
		field.Set(reflect.AppendSlice(field, more))
	default:
		field.Set(reflect.AppendSlice(reflect.MakeSlice(t, 0, more.Len()), more))
	}
}

// add merges more into the named field of the house of each system that e is for.
// Where the field's type differs by system, more has one value of each type.
// A map, such as Situations, must be for all systems: they share one, for speed.
func (h *House) add(e *Entry, field string, more ...any) {
	for i, s := range systems {
		switch into := s.houseIn(h).FieldByName(field); {
		case into.Kind() == reflect.Map && i > 0:
			into.Set(systems[0].houseIn(h).FieldByName(field))
		case slices.Contains(e.Systems, s.Name):
			mergeField(into, reflect.ValueOf(ofType(into.Type(), more)))
		}
	}
}

// prependTo puts h's rules before those of the system's house that into points to.
func (h *House) prependTo(into any) {
	own := reflect.ValueOf(into).Elem()
	sum := reflect.New(own.Type()).Elem()
	mergeHouse(sum, h.houseOfType(own.Type()))
	mergeHouse(sum, own)
	own.Set(sum)
}

// ofType returns the one of values that has type t, or nil.
func ofType(t reflect.Type, values []any) any {
	if i := slices.IndexFunc(values, func(v any) bool { return reflect.TypeOf(v) == t }); i >= 0 {
		return values[i]
	}
	return nil
}
