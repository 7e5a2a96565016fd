package lua

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

const tacticMoment = "tactic"

// addTactic serves rules.tactic(name, [system,] function).
func (in *instance) addTactic(e *Entry, args []glua.LValue) error {
	const usage = `rules.tactic("Name", "fate", function(combatant, planned) ... end), with or without the system`
	h, err := in.readHook(e, tacticMoment, reflect.TypeFor[func(*rules.Combatant)](), usage, args)
	if err != nil {
		return err
	}
	in.registry.house.add(e, "Tactics", h.tactics(e.Name)...)
	return nil
}

// chooseSeveral runs a tactic in a system that takes a list of actions.
func chooseSeveral[A any](h hook, c *rules.Combatant, planned []A) ([]A, error) {
	chosen, err := choose[A](h, c, planned, true)
	if chosen == nil {
		return planned, err
	}
	return chosen, err
}

// choose runs a tactic, and returns nil if it keeps the plan.
func choose[A any](h hook, c *rules.Combatant, planned any, several bool) (chosen []A, err error) {
	err = h.call(c.Fight(), c, planned, func(in *instance, v glua.LValue) (err error) {
		chosen, err = readActions[A](in, v)
		if !several && len(chosen) > 1 {
			return errOneAction
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	h.blameForAnswer(c.Fight())
	return chosen, nil
}

var errOneAction = errors.New("Majestic takes no list of actions; there a tactic is asked for one at a time")

// chooseOne runs a tactic in a system that takes one action at a time. If it can
// make one of a list, join does that.
func chooseOne[A any](h hook, c *rules.Combatant, planned A, join func(*rules.Fight, []A) A) (A, error) {
	chosen, err := choose[A](h, c, planned, join != nil)
	switch {
	case chosen == nil:
		return planned, err
	case join != nil:
		return join(c.Fight(), chosen), err
	case len(chosen) == 0:
		return *new(A), err
	}
	return chosen[0], err
}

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
func readActions[A any](in *instance, v glua.LValue) ([]A, error) {
	items := []glua.LValue{v}
	if table, ok := v.(*glua.LTable); ok && in.isList(table) {
		if err := in.bridge.Decode(v, &items); err != nil {
			return nil, err
		}
	}
	actions := make([]A, len(items))
	for i, item := range items {
		if name, ok := item.(glua.LString); ok && namesCombatant(in.fight, string(name)) {
			return nil, fmt.Errorf("%q is a combatant's name; %s", name, actionForms)
		}
		if err := in.bridge.Decode(in.expandAction(item), &actions[i]); err != nil {
			if item.Type() != glua.LTTable {
				err = fmt.Errorf("%w; %s", err, actionForms)
			}
			return nil, err
		}
	}
	return actions, nil
}

// namesCombatant reports whether a word is somebody's name, and no verb.
func namesCombatant(f *rules.Fight, word string) bool {
	if combat.HouseAction(f, word) != nil || slices.ContainsFunc(systems, func(s system) bool { return s.HasVerb(word) }) {
		return false
	}
	_, err := f.Combatant(word)
	return err == nil
}

// isList tells several actions from one such as {"attack", foe}.
func (in *instance) isList(table *glua.LTable) bool {
	if table.RawGetInt(1).Type() == glua.LTString && table.Len() == 2 && in.isCombatant(table.RawGetInt(2)) {
		return false
	}
	for key, _ := table.Next(glua.LNil); key != glua.LNil; key, _ = table.Next(key) {
		if key.Type() == glua.LTString {
			return false
		}
	}
	return true
}

func (in *instance) isCombatant(v glua.LValue) bool {
	return v.Type() == glua.LTUserData && in.bridge.Decode(v, new(*rules.Combatant)) == nil
}

// positionalKeys gives the keys of an action that may be left unnamed.
var positionalKeys = map[glua.LValue]string{glua.LNumber(1): "verb", glua.LNumber(2): "target"}

// expandAction returns a short form of an action as a table with all its keys.
func (in *instance) expandAction(v glua.LValue) glua.LValue {
	action := in.vm.L.CreateTable(0, 2)
	switch table, ok := v.(*glua.LTable); {
	case ok:
		for key, value := table.Next(glua.LNil); key != glua.LNil; key, value = table.Next(key) {
			name := key
			if short := positionalKeys[key]; short != "" && table.RawGetString(short) == glua.LNil {
				name = glua.LString(short)
			}
			action.RawSetH(name, value)
		}
	case in.isCombatant(v):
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
