package sandbox

import (
	"fmt"

	glua "github.com/yuin/gopher-lua"
)

// An instruction is that of Lua 5.1, laid out as gopher-lua has it: the operation in
// 6 bits, then A in 8, C in 9 and B in 9. A wide B takes the place of C too.
const (
	shiftOp, shiftA, shiftC = 26, 18, 9

	maxOperand   = 1<<shiftC - 1
	maxWide      = 1<<shiftA - 1
	maxJump      = maxWide / 2 // also what is added to a jump's distance, so that it has no sign
	constantFlag = 0x100       // marks an operand that is a constant, not a register
	maxRegisters = 250
)

// A function is one that is being compiled; level 0 is the top of the script.
//
// Its registers are a stack: the locals, then values that wait to be used. The machine
// takes all that lies above a call, a ... or a loop's counters as its own to overwrite.
type function struct {
	*glua.FunctionProto
	level     int
	line      int // where the compiler is
	free      int // the lowest register that is not in use
	block     *block
	sites     []*site // by instruction
	constants map[glua.LValue]int
	upvalues  []*local
}

// tooBig refuses a function that does not fit in the machine's instructions.
func (f *function) tooBig(what string) {
	panic(&Error{Line: f.line, Message: fmt.Sprintf("the function has too many %s; split it", what), Err: ErrLimit})
}

// reserve takes the next n registers and returns the first.
func (f *function) reserve(n int) int {
	if f.free += n; f.free > maxRegisters {
		f.tooBig("local variables, or values in one statement")
	}
	f.NumUsedRegisters = max(f.NumUsedRegisters, uint8(f.free+1)) // a tail call loses the last one
	return f.free - n
}

// emit adds an instruction and returns its place.
func (f *function) emit(op, a, b, c int) int {
	f.Code = append(f.Code, uint32(op)<<shiftOp|uint32(a<<shiftA|c<<shiftC|b))
	f.DbgSourcePositions, f.sites = append(f.DbgSourcePositions, f.line), append(f.sites, nil)
	return len(f.Code) - 1
}

func (f *function) move(to, from int) {
	if to != from {
		f.emit(glua.OP_MOVE, to, from, 0)
	}
}

func (f *function) constant(v glua.LValue) int {
	index, known := f.constants[v]
	if !known {
		if index = len(f.Constants); index > maxWide {
			f.tooBig("constants")
		}
		f.constants[v], f.Constants = index, append(f.Constants, v)
	}
	return index
}

// jump adds a jump that has yet to be aimed.
func (f *function) jump() int { return f.emit(glua.OP_JMP, 0, 0, 0) }

func (f *function) aim(target int, jumps ...int) {
	for _, pc := range jumps {
		distance := target - (pc + 1)
		if max(distance, -distance) > maxJump {
			f.tooBig("statements in one loop or branch")
		}
		f.Code[pc] |= uint32(distance + maxJump)
	}
}

// land aims jumps at the next instruction.
func (f *function) land(jumps ...int) { f.aim(len(f.Code), jumps...) }

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
