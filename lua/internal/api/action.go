package api

import (
	"errors"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

const useActionHook = `in Majestic nobody declares, so note what each does in rules.on("action", ...), and keep it in vars`

var errDeclaredList = errors.New("declared gives a list of actions; write for _, action in ipairs(fight:declared(name)) do")

// actionData describes a system's Action, which has these verbs. In Go a house's action has
// the verb Custom and a Name. In Lua its name is its verb, and the fight refuses one that it lacks.
func actionData[A any](verbs []rules.Verb) *bridge.Data {
	ownVerb := func(table *glua.LTable) string {
		verb, _ := table.RawGetString("verb").(glua.LString)
		if slices.ContainsFunc(verbs, func(v rules.Verb) bool { return names.Equal(v.Word, string(verb)) }) {
			return ""
		}
		return string(verb)
	}
	return &bridge.Data{
		Type: reflect.TypeFor[A](), Hidden: "name",
		Prepare: func(b *bridge.Bridge, given *glua.LTable) (*glua.LTable, error) {
			table := b.Copy(given)
			if given.RawGetString("verb") != glua.LNil && given.RawGetInt(1).Type() == glua.LTTable { // see alsoAList
				for i := range given.Len() {
					table.RawSetInt(i+1, glua.LNil)
				}
			}
			if ownVerb(given) != "" {
				table.RawSetString("verb", glua.LString(combat.Custom))
			}
			return table, nil
		},
		Finish: func(_ *bridge.Bridge, table *glua.LTable, into any) error {
			reflect.ValueOf(into).Elem().FieldByName("Name").SetString(ownVerb(table))
			return nil
		},
		Amend: func(table *glua.LTable, v reflect.Value) {
			if name := v.FieldByName("Name").String(); name != "" {
				table.RawSetString("verb", glua.LString(name))
			}
		},
	}
}

// verbAlone lets an action be given as its verb.
func verbAlone[A any](system string) bridge.Form {
	return formFrom(glua.LTString, system+".Action|"+system+".Verb", func(b *bridge.Bridge, v glua.LValue) (action A, err error) {
		table := &glua.LTable{Metatable: glua.LNil}
		table.RawSetString("verb", v)
		err = b.Decode(table, &action)
		return action, err
	})
}
