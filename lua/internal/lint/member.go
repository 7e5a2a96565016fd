package lint

import (
	"fmt"
	"reflect"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/api"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

// A systemAction stands for the Action of any system, by the keys that they all have.
type systemAction struct{ Verb, Target string }

var (
	varsType = reflect.TypeFor[rules.Vars]()
	varType  = reflect.TypeFor[rules.Value]()
	// tables has the noun of each table that a hook is given.
	tables = map[reflect.Type]string{reflect.TypeFor[*rules.Question](): "a question", reflect.TypeFor[rules.Action](): "an action"}
)

func isCombatant(t reflect.Type) bool {
	c := api.ClassOf(t)
	if c != nil && c.Base != nil {
		c = c.Base
	}
	return c != nil && c.Type == reflect.TypeFor[*rules.Combatant]()
}

// isOfAction reports whether v is this key of an action.
func (v value) isOfAction(key string) bool {
	return v.key == key && (v.holder == reflect.TypeFor[rules.Action]() || v.holder == reflect.TypeFor[systemAction]())
}

// members returns what v is in each system that has it.
func (v value) members() (found []*bridge.Member) {
	if class := api.ClassOf(v.holder); class != nil {
		found, _ = class.Lookup(v.key)
	}
	return found
}

// member returns what reading a key gives, or the error that it would raise.
func member(from value, key string) (value, error) {
	read, t := value{holder: from.t, key: key}, from.t
	if class := api.ClassOf(t); class != nil {
		found, err := class.Lookup(key)
		switch {
		case t == varsType:
			read.t = varType
		case err != nil || found == nil:
			return value{}, err
		case found[0].Field:
			read.t = resultOf(found)
		default:
			read.isMethod = true
		}
		return read, nil
	}
	if from.isOfAction("target") {
		if _, err := member(value{t: reflect.TypeFor[*rules.Combatant]()}, key); err == nil {
			return value{}, fmt.Errorf(`an action's target is a name, which has no %q; `+
				`if it is not "", actor.fight:combatant(action.target) is the combatant`, key)
		}
	}
	noun := tables[t]
	if noun == "" && t != reflect.TypeFor[systemAction]() {
		return value{key: key}, nil
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var known []string
	for _, k := range bridge.KeysOf(t) {
		if known = append(known, k.Name); k.Name == key {
			if read.t = k.Field.Type; read.t == reflect.TypeFor[*rules.Point]() {
				read.t = read.t.Elem()
			}
			return read, nil
		}
	}
	if noun == "" {
		return value{}, nil
	}
	return value{}, fmt.Errorf("%s has no %.40q%s", noun, key, names.Hint(key, known))
}
