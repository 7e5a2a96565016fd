package lint

import (
	"fmt"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/api"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// constantBit marks an operand that is a constant, and not a register.
const constantBit = 0x100

// A comparison is a chain such as roll.actor.name that is compared with a text by == or ~=.
type comparison struct {
	of   reflect.Type // the type of its value
	key  string       // the last key in the chain
	word string
	line int
	pc   int // of its instruction
}

// readChains follows the chains, such as roll.actor.name, that start at the hook's first
// argument. It returns the comparisons that they are in, and an error for each unknown member.
func (h Hook) readChains() (compared []comparison, unknown []sandbox.Error) {
	p := h.Func.Proto
	if h.Func.IsG || p.NumParameters == 0 {
		return nil, nil
	}
	var key string        // that was read last
	var last reflect.Type // of what the instruction before left in lastAt
	lastAt, joins := 0, jumpTargets(p)
	for pc, instruction := range p.Code {
		op, a := int(instruction>>26), int(instruction>>18&0xff)
		b, c := int(instruction&0x1ff), int(instruction>>9&0x1ff)
		if low, high := min(b, c), max(b, c); op == glua.OP_EQ && last != nil && !joins[pc] && low == lastAt && high&constantBit != 0 {
			if word, ok := p.Constants[high&^constantBit].(glua.LString); ok {
				compared = append(compared, comparison{last, key, string(word), p.DbgSourcePositions[pc], pc})
			}
		}
		var from reflect.Type
		switch {
		case b == 0:
			from = h.Subject
		case b == lastAt && !joins[pc]:
			from = last
		}
		last, lastAt = nil, a
		if from != nil && (op == glua.OP_GETTABLEKS || op == glua.OP_SELF) && c&constantBit != 0 {
			var err error
			key = p.Constants[c&^constantBit].String()
			if last, err = memberType(from, key); err != nil {
				unknown = append(unknown, sandbox.Error{Line: p.DbgSourcePositions[pc], Message: err.Error()})
			}
		}
		if a == 0 && assigns(op) {
			break // the parameter now holds something else
		}
	}
	return compared, unknown
}

// assigns reports whether an instruction may write to its first operand.
func assigns(op int) bool {
	return !slices.Contains([]int{
		glua.OP_JMP, glua.OP_EQ, glua.OP_LT, glua.OP_LE, glua.OP_TEST, glua.OP_RETURN, glua.OP_NOP, glua.OP_CLOSE,
		glua.OP_SETTABLE, glua.OP_SETTABLEKS,
	}, op)
}

func jumpTargets(p *glua.FunctionProto) map[int]bool {
	targets := map[int]bool{}
	for pc, instruction := range p.Code {
		if instruction>>26 == uint32(glua.OP_JMP) {
			targets[pc+1+jumpOffset(instruction)] = true
		}
	}
	return targets
}

// wideMask selects the one operand of a jump, or of the loading of a constant.
const wideMask = 1<<18 - 1

func jumpOffset(instruction uint32) int { return int(instruction&wideMask) - wideMask/2 }

// doesNothingIfUnequal reports whether, from the first of these comparisons on, a function
// only returns nothing, nil, false or 0 when each finds its two sides unequal.
func doesNothingIfUnequal(p *glua.FunctionProto, compared []comparison) bool {
	pc, blank := compared[0].pc, -1 // blank is a register that is known to hold such a value
	for range p.Code {              // a path longer than the code is a loop
		instruction := p.Code[pc]
		a, b, c := int(instruction>>18&0xff), instruction&0x1ff, int(instruction>>9&0x1ff)
		switch op := int(instruction >> 26); {
		case op == glua.OP_RETURN:
			return b == 1 || b == 2 && a == blank
		case op == glua.OP_JMP:
			pc += jumpOffset(instruction)
		case op == glua.OP_EQ && slices.ContainsFunc(compared, func(c comparison) bool { return c.pc == pc }):
			pc += a // 1 skips the jump that follows, which is for equal sides
		case op == glua.OP_LOADBOOL && b == 0:
			blank, pc = a, pc+c
		case op == glua.OP_LOADNIL, op == glua.OP_LOADK && p.Constants[instruction&wideMask] == glua.LNumber(0):
			blank = a
		case op == glua.OP_GETTABLEKS:
			blank = -1
		case op != glua.OP_NOP && op != glua.OP_CLOSE:
			return false
		}
		pc++
	}
	return false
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
