package sandbox

import (
	"fmt"
	"slices"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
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
	run       struct{ end, length int } // the last run of copies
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

// move copies a register. The first of a run of copies does them all in one step;
// the others stay as they are, for it to read and for a jump to land on.
func (f *function) move(to, from int) {
	if to == from {
		return
	}
	pc := f.emit(glua.OP_MOVE, to, from, 0)
	if pc != f.run.end || f.run.length > maxOperand {
		f.run.length = 0
	}
	if f.run.length > 0 {
		first := &f.Code[pc-f.run.length]
		*first = uint32(glua.OP_MOVEN)<<shiftOp | (*first+1<<shiftC)&(1<<shiftOp-1)
	}
	f.run.end, f.run.length = pc+1, f.run.length+1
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

// A local is a variable in scope, linked to those declared before it.
type local struct {
	name     string
	level    int // of its function
	register int
	captured bool // whether a closure uses it
	outer    *local
	hides    *local
}

func (l *local) names() (all []string) {
	for ; l != nil; l = l.outer {
		all = append(all, l.name)
	}
	return all
}

// declare names the registers from first on.
func (c *compiler) declare(first int, names ...string) {
	for i, name := range names {
		c.scope = &local{name: name, level: c.level, register: first + i, outer: c.scope, hides: c.visible[name]}
		c.visible[name] = c.scope
	}
}

// upvalue returns the place of an outer function's local among those that f uses.
func (f *function) upvalue(l *local) int {
	if !slices.Contains(f.upvalues, l) {
		if len(f.upvalues) == maxRegisters {
			f.tooBig("locals of outer functions")
		}
		l.captured = true
		f.upvalues, f.DbgUpvalues = append(f.upvalues, l), append(f.DbgUpvalues, l.name)
		f.NumUpvalues++
	}
	return slices.Index(f.upvalues, l)
}

// A block is the scope of some locals and labels.
type block struct {
	base   int    // its first register
	scope  *local // as it began
	labels map[string]*label
	outer  *block
}

type label struct {
	placed     bool
	pc, locals int // once it is placed: where, and how many registers are in use there
	early      []pendingGoto
}

// A pendingGoto is a goto whose label comes later.
type pendingGoto struct {
	pc, line int
	locals   int // registers in use, not counting blocks inside the label's
}

// loopExit is the label that a break goes to.
const loopExit = "(break)"

// enter begins a block of these statements, all of whose labels can be seen from its start.
func (c *compiler) enter(stmts []ast.Stmt) {
	c.block = &block{base: c.free, scope: c.scope, labels: map[string]*label{}, outer: c.block}
	for _, stmt := range stmts {
		if s, ok := stmt.(*ast.LabelStmt); ok {
			if c.block.labels[s.Name] != nil {
				panic(&Error{Line: s.Line(), Message: fmt.Sprintf("the label %q is already in this block", clip(s.Name))})
			}
			c.block.labels[s.Name] = &label{}
		}
	}
}

// release leaves the block's locals to the closures that use them, so that the registers can serve again.
func (c *compiler) release() {
	for l := c.scope; l != c.block.scope; l = l.outer {
		if l.captured {
			c.emit(glua.OP_CLOSE, c.block.base, 0, 0)
			return
		}
	}
}

func (c *compiler) leave() {
	c.release()
	for ; c.scope != c.block.scope; c.scope = c.scope.outer {
		c.visible[c.scope.name] = c.scope.hides
	}
	c.free, c.block = c.block.base, c.block.outer
}

// goTo releases the locals that are out of scope at a label, and jumps there.
func (c *compiler) goTo(name string) {
	for b, locals := c.block, c.free; b != nil; b, locals = b.outer, b.base {
		switch l := b.labels[name]; {
		case l == nil:
			continue
		case l.placed:
			c.emit(glua.OP_CLOSE, l.locals, 0, 0)
			c.aim(l.pc, c.jump())
		default:
			l.early = append(l.early, pendingGoto{c.emit(glua.OP_CLOSE, 0, 0, 0), c.line, locals})
			c.jump()
		}
		return
	}
	if name == loopExit {
		panic(&Error{Line: c.line, Message: "no loop to break"})
	}
	panic(&Error{Line: c.line, Message: fmt.Sprintf("no label %q can be seen from this goto", clip(name))})
}

// place puts a label of the block at the next instruction, where this many registers are in use.
func (c *compiler) place(name string, locals int) {
	l := c.block.labels[name]
	l.placed, l.pc, l.locals = true, len(c.Code), locals
	for _, from := range l.early {
		if from.locals < locals {
			panic(&Error{Line: from.line, Message: fmt.Sprintf("goto %s jumps into the scope of the local %s", clip(name), clip(c.scope.name))})
		}
		c.Code[from.pc] |= uint32(locals << shiftA)
		c.land(from.pc + 1)
	}
}
