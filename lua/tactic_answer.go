package lua

import (
	"fmt"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/rules"
)

const actionForms = `a tactic returns a foe to attack, a verb such as "flee", or a table such as {verb = "attack", target = foe}`

// callTactic calls its first argument with the others, and gives one result:
// for `return "attack", foe` that is {verb = "attack", target = foe}.
func callTactic(l *glua.LState) int {
	l.Call(l.GetTop()-1, 2)
	if verb, target := l.Get(1), l.Get(2); verb.Type() == glua.LTString && target != glua.LNil {
		action := l.CreateTable(0, 2)
		action.RawSetString("verb", verb)
		action.RawSetString("target", target)
		l.Push(action)
	} else {
		l.Push(verb)
	}
	return 1
}

// readActions reads a tactic's answer. The list is never nil.
func readActions[A any](m *machine, v glua.LValue) ([]A, error) {
	items := []glua.LValue{v}
	if table, ok := v.(*glua.LTable); ok && m.isList(table) {
		if err := m.bridge.Decode(v, &items); err != nil {
			return nil, err
		}
	}
	actions := make([]A, len(items))
	for i, item := range items {
		if err := m.bridge.Decode(m.spellAction(item), &actions[i]); err != nil {
			if item.Type() != glua.LTTable {
				err = fmt.Errorf("%w; %s", err, actionForms)
			}
			return nil, err
		}
	}
	return actions, nil
}

// isList tells several actions from one such as {"attack", foe}.
func (m *machine) isList(table *glua.LTable) bool {
	if table.RawGetInt(1).Type() == glua.LTString && table.Len() == 2 && m.isCombatant(table.RawGetInt(2)) {
		return false
	}
	for key, _ := table.Next(glua.LNil); key != glua.LNil; key, _ = table.Next(key) {
		if key.Type() == glua.LTString {
			return false
		}
	}
	return true
}

func (m *machine) isCombatant(v glua.LValue) bool {
	return v.Type() == glua.LTUserData && m.bridge.Decode(v, new(*rules.Combatant)) == nil
}

// byPlace gives the keys of an action that may be left unnamed.
var byPlace = map[glua.LValue]string{glua.LNumber(1): "verb", glua.LNumber(2): "target"}

// spellAction returns a short form of an action as a table with all its keys.
func (m *machine) spellAction(v glua.LValue) glua.LValue {
	action := m.vm.L.CreateTable(0, 2)
	switch table, ok := v.(*glua.LTable); {
	case ok:
		for key, value := table.Next(glua.LNil); key != glua.LNil; key, value = table.Next(key) {
			name := key
			if short := byPlace[key]; short != "" && table.RawGetString(short) == glua.LNil {
				name = glua.LString(short)
			}
			action.RawSetH(name, value)
		}
	case m.isCombatant(v):
		action.RawSetString("target", v)
	default:
		return v
	}
	switch has := func(key string) bool { return action.RawGetString(key) != glua.LNil }; {
	case has("verb"):
	case has("power"):
		action.RawSetString("verb", glua.LString("use"))
	case has("target") || has("weapon"):
		action.RawSetString("verb", glua.LString("attack"))
	}
	return action
}
