package lua

import (
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A shape is the members that a script can read from a value, each with the Go
// type that reading it gives, if it is a field.
type shape struct {
	noun    string
	members map[string]reflect.Type
}

// shapes returns those of the values that hooks are given.
func shapes() map[reflect.Type]shape {
	all := map[reflect.Type]shape{}
	for noun, views := range map[string][]any{
		"roll": {&rules.Roll{}}, "hit": {&rules.Hit{}}, "question": {&rules.Question{}},
		"use of a power": {&rules.Use{}}, "maneuver's opening": {&majestic.Opening{}},
		"combatant": {&rules.Combatant{}, &fate.Combatant{}, &majestic.Combatant{}, &mass.Combatant{}},
		"fight":     {&rules.Fight{}, &fate.Fight{}, &majestic.Fight{}, &mass.Fight{}},
	} {
		s := shape{noun, map[string]reflect.Type{}}
		for _, view := range views {
			t := reflect.TypeOf(view)
			all[t] = s
			s.learn(t)
		}
		if s.members["vars"] != nil {
			s.members["all_vars"] = nil
		}
	}
	return all
}

func (s shape) learn(t reflect.Type) {
	for _, key := range bridge.KeysOf(t.Elem()) {
		s.members[key.Name] = key.Field.Type
	}
	for method := range t.Methods() {
		var result reflect.Type
		if method.Type.NumIn() == 1 && method.Type.NumOut() == 1 {
			result = method.Type.Out(0)
		}
		s.members[bridge.Snake(method.Name)] = result
	}
}

// unknownFields finds the members that hooks read from their first argument,
// and from what that leads to, though it has no such thing, and the words
// that they compare such a member with, though it can never be that.
func (m *machine) unknownFields() (faults []*Error) {
	known, seen := shapes(), map[Error]bool{}
	report := func(line int, message string) {
		if fault := (Error{File: m.script.name, Line: line, Message: message}); !seen[fault] {
			seen[fault], faults = true, append(faults, &fault)
		}
	}
	for i, fn := range m.registry.functions {
		if fn.IsG || fn.Proto.NumParameters == 0 {
			continue
		}
		followReads(fn.Proto, m.registry.subjects[i], func(t reflect.Type, key string, line int) reflect.Type {
			s, checked := known[t]
			result, has := s.members[key]
			if checked && !has {
				hint := names.Hint(key, slices.Sorted(maps.Keys(s.members)))
				report(line, fmt.Sprintf("a %s has no %.40q%s", s.noun, key, hint))
			}
			return result
		}, func(t reflect.Type, word string, line int) {
			if err := checkWord(t, word); err != nil {
				report(line, "these can never be equal: "+err.Error())
			}
		})
	}
	return faults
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

// followReads calls read for each named key in a chain such as roll.actor.name
// that starts at a function's first parameter. read returns the key's type. It
// calls compare where the end of a chain meets a string in == or ~=.
func followReads(
	p *glua.FunctionProto, parameter reflect.Type,
	read func(t reflect.Type, key string, line int) reflect.Type, compare func(t reflect.Type, word string, line int),
) {
	const constantBit = 0x100
	var last reflect.Type // of what the instruction before left in lastAt
	lastAt, joins := 0, jumpTargets(p)
	for pc, instruction := range p.Code {
		op, a := int(instruction>>26), int(instruction>>18&0xff)
		b, c := int(instruction&0x1ff), int(instruction>>9&0x1ff)
		if low, high := min(b, c), max(b, c); op == glua.OP_EQ && last != nil && !joins[pc] && low == lastAt && high&constantBit != 0 {
			if word, ok := p.Constants[high&^constantBit].(glua.LString); ok {
				compare(last, string(word), p.DbgSourcePositions[pc])
			}
		}
		var from reflect.Type
		switch {
		case b == 0:
			from = parameter
		case b == lastAt && !joins[pc]:
			from = last
		}
		last, lastAt = nil, a
		if from != nil && (op == glua.OP_GETTABLEKS || op == glua.OP_SELF) && c&constantBit != 0 {
			last = read(from, p.Constants[c&^constantBit].String(), p.DbgSourcePositions[pc])
		}
		if a == 0 && assigns(op) {
			return // the parameter now holds something else
		}
	}
}

// assigns reports whether an instruction may write to its first operand.
func assigns(op int) bool {
	return !slices.Contains([]int{
		glua.OP_JMP, glua.OP_EQ, glua.OP_LT, glua.OP_LE, glua.OP_TEST, glua.OP_RETURN, glua.OP_NOP, glua.OP_CLOSE,
		glua.OP_SETTABLE, glua.OP_SETTABLEKS,
	}, op)
}

func jumpTargets(p *glua.FunctionProto) map[int]bool {
	const operandMask, bias = 1<<18 - 1, 1<<17 - 1
	targets := map[int]bool{}
	for pc, instruction := range p.Code {
		if instruction>>26 == uint32(glua.OP_JMP) {
			targets[pc+1+int(instruction&operandMask)-bias] = true
		}
	}
	return targets
}
