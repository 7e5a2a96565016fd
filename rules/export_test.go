package rules

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Inside lists every plain value in the clock and in each holder's state, found
// by reflection, as "path=value" unless it is zero. Sides are given by name.
func Inside(f *Fight) (values []string) {
	var walk func(v reflect.Value, path string)
	walk = func(v reflect.Value, path string) {
		switch v.Kind() {
		case reflect.Struct:
			for field, value := range v.Fields() {
				walk(value, path+"."+field.Name)
			}
		case reflect.Array, reflect.Slice:
			for i := range v.Len() {
				if !v.Index(i).IsZero() {
					values = append(values, fmt.Sprintf("%s=#%d", path, i))
					walk(v.Index(i), path)
				}
			}
		case reflect.Pointer:
			if !v.IsNil() {
				values = append(values, path+"=set")
			}
		default:
			if v.IsZero() {
				return
			}
			if path == "state.flat.side" || path == "clock.winner" {
				values = append(values, path+"=named")
			} else {
				values = append(values, fmt.Sprintf("%s=%v", path, v))
			}
		}
	}
	walk(reflect.ValueOf(f.clock), "clock")
	outcome, _ := f.Outcome()
	values = append(values, "winner="+outcome.Winner)
	for _, c := range append(f.Combatants(), f.scene) {
		s := c.state
		s.resources = slices.SortedFunc(slices.Values(s.resources), func(a, b Part) int { return strings.Compare(a.Name, b.Name) })
		values = append(values, "holder="+c.Name()+" of "+c.Side())
		walk(reflect.ValueOf(s), "state")
	}
	return values
}

// InsidePaths lists the paths that [Inside] can give.
func InsidePaths() (paths []string) {
	var walk func(t reflect.Type, path string)
	walk = func(t reflect.Type, path string) {
		switch t.Kind() {
		case reflect.Struct:
			for field := range t.Fields() {
				walk(field.Type, path+"."+field.Name)
			}
		case reflect.Array, reflect.Slice:
			walk(t.Elem(), path)
		default:
			paths = append(paths, path)
		}
	}
	walk(reflect.TypeFor[clock](), "clock")
	walk(reflect.TypeFor[state](), "state")
	return paths
}

// Saver lets a test check that package combat describes the same methods.
type Saver = saver
