package lua

import (
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// constantBit marks an operand that is a constant, and not a register.
const constantBit = 0x100

// A comparison is a chain such as roll.actor.name that meets a text in == or ~=.
type comparison struct {
	of   reflect.Type // what the chain gives
	key  string       // its last
	word string
	line int
	pc   int // of its instruction
}

// readChains follows the chains that start at a function's first argument, which
// is of the subject's type. It returns what they are compared with, and the
// members that they read though there is no such thing.
func readChains(fn *glua.LFunction, subject reflect.Type) (compared []comparison, unknown []Error) {
	if fn.IsG || fn.Proto.NumParameters == 0 {
		return nil, nil
	}
	var last string
	followReads(fn.Proto, subject, func(t reflect.Type, key string, line int) reflect.Type {
		result, err := memberType(t, key)
		if last = key; err != nil {
			unknown = append(unknown, Error{Line: line, Message: err.Error()})
		}
		return result
	}, func(t reflect.Type, word string, pc int) {
		compared = append(compared, comparison{t, last, word, fn.Proto.DbgSourcePositions[pc], pc})
	})
	return compared, unknown
}

// followReads calls read for each named key in a chain such as roll.actor.name
// that starts at a function's first parameter. read returns the key's type. It
// calls compare where the end of a chain meets a string in == or ~=.
func followReads(
	p *glua.FunctionProto, parameter reflect.Type,
	read func(t reflect.Type, key string, line int) reflect.Type, compare func(t reflect.Type, word string, pc int),
) {
	var last reflect.Type // of what the instruction before left in lastAt
	lastAt, joins := 0, jumpTargets(p)
	for pc, instruction := range p.Code {
		op, a := int(instruction>>26), int(instruction>>18&0xff)
		b, c := int(instruction&0x1ff), int(instruction>>9&0x1ff)
		if low, high := min(b, c), max(b, c); op == glua.OP_EQ && last != nil && !joins[pc] && low == lastAt && high&constantBit != 0 {
			if word, ok := p.Constants[high&^constantBit].(glua.LString); ok {
				compare(last, string(word), pc)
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

// idleIfUnequal reports whether, from the first of these comparisons on, a function
// only returns nothing, nil, false or 0 when each finds its two sides unequal.
func idleIfUnequal(p *glua.FunctionProto, compared []comparison) bool {
	pc, blank := compared[0].pc, -1 // blank is a register that is known to hold such a value
	for range p.Code {              // a longer way is a loop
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
