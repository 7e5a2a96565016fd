package lint

import (
	"maps"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
)

// A value is what is known of a register. The zero value is nothing.
type value struct {
	t        reflect.Type // of a hook's argument, or of what is read from one
	holder   reflect.Type // of what it was read from
	key      string       // that was read last
	constant glua.LValue
	global   string // such as "dice.roll"
	isMethod bool   // key is a method of holder's
	isTable  bool   // the hook has just made it, as with {30, 40}
	isLoop   bool   // it is what ipairs returns for a list of t
}

// A comparison is a use of == or ~=, with any constant on the right.
type comparison struct {
	left, right value
	line, pc    int
}

// word returns the text that a value read from an argument is compared with.
func (c comparison) word() (string, bool) {
	text, ok := c.right.constant.(glua.LString)
	return string(text), ok && c.left.t != nil
}

// A use is a field that is read, or a function that is called with its first arguments.
type use struct {
	value
	first, second value
	line          int
}

// A reading is what a hook's own function is seen to do. Those that it calls are not read.
type reading struct {
	compared []comparison
	used     []use
	unknown  []sandbox.Error
}

// registers holds what is known at one instruction. It is nil where no path leads.
type registers map[int]value

// maxWork bounds the reading of one function, in instructions and registers copied.
const maxWork = 50_000

// A reader follows a hook's arguments through fields, calls, locals and loops.
type reader struct {
	reading
	*glua.FunctionProto
	known   registers
	atJumps map[int]registers // what every path to a jump's target agrees on
	again   bool              // a loop has undone something that was known
	work    int
}

func (h Hook) read() reading {
	if h.Func.IsG || slices.ContainsFunc(h.Func.Proto.FunctionPrototypes, setsUpvalues) {
		return reading{}
	}
	return h.readRoughly()
}

// readRoughly is read, but takes it that no inner function changes a local.
func (h Hook) readRoughly() reading {
	if h.Func.IsG {
		return reading{}
	}
	p := h.Func.Proto
	r := reader{FunctionProto: p, atJumps: map[int]registers{}, again: true}
	for r.again {
		r.reading, r.known, r.again = reading{}, registers{}, false
		for i, t := range h.Args[:min(len(h.Args), int(p.NumParameters))] {
			r.known[i] = value{t: t}
		}
		for pc := 0; pc < len(p.Code); pc++ {
			if r.work++; r.work > maxWork {
				return reading{}
			}
			if r.atJumps[pc] != nil {
				r.meet(pc)
				r.known = maps.Clone(r.atJumps[pc])
			}
			if r.known != nil {
				r.step(pc)
			}
			pc += operandsAfter(p, pc)
		}
	}
	return r.reading
}

// setsUpvalues reports whether a function may change the locals of the one around it.
func setsUpvalues(p *glua.FunctionProto) bool {
	return slices.ContainsFunc(p.Code, func(i uint32) bool { return int(i>>26) == glua.OP_SETUPVAL }) ||
		slices.ContainsFunc(p.FunctionPrototypes, setsUpvalues)
}

// operandsAfter counts the words after an instruction that are no instructions.
func operandsAfter(p *glua.FunctionProto, pc int) int {
	switch op, _, _, c := decode(p.Code[pc]); {
	case op == glua.OP_CLOSURE:
		return int(p.FunctionPrototypes[p.Code[pc]&wideMask].NumUpvalues)
	case op == glua.OP_SETLIST && c == 0:
		return 1
	}
	return 0
}

// meet notes that the present path leads to an instruction, and reports whether that is news.
func (r *reader) meet(pc int) bool {
	agreed := r.atJumps[pc]
	r.work += len(r.known) + len(agreed)
	if agreed == nil || r.known == nil {
		if r.known != nil {
			r.atJumps[pc] = maps.Clone(r.known)
		}
		return agreed == nil
	}
	before := len(agreed)
	maps.DeleteFunc(agreed, func(i int, v value) bool { return r.known[i] != v })
	return len(agreed) < before
}

func (r *reader) jump(from, to int) {
	if r.meet(to) && to <= from {
		r.again = true
	}
}

func (r *reader) set(register int, v value) {
	if r.known[register] = v; v == (value{}) {
		delete(r.known, register)
	}
}

func (r *reader) forgetFrom(register int) {
	r.work += len(r.known)
	maps.DeleteFunc(r.known, func(i int, _ value) bool { return i >= register })
}

// constantBit marks an operand that is a constant, and not a register.
const constantBit = 0x100

func (r *reader) operand(i int) value {
	if i&constantBit != 0 {
		return value{constant: r.Constants[i&^constantBit]}
	}
	return r.known[i]
}

func (r *reader) step(pc int) {
	instruction, line := r.Code[pc], r.DbgSourcePositions[pc]
	switch op, a, b, c := decode(instruction); op {
	case glua.OP_MOVE:
		r.set(a, r.known[b])
	case glua.OP_LOADK:
		r.set(a, value{constant: r.Constants[instruction&wideMask]})
	case glua.OP_NEWTABLE:
		r.set(a, value{isTable: true})
	case glua.OP_GETGLOBAL:
		r.set(a, value{global: r.Constants[instruction&wideMask].String()})
	case glua.OP_GETTABLE, glua.OP_SELF:
		from := r.known[b]
		r.set(a, r.index(from, r.operand(c), line))
		if op == glua.OP_SELF {
			r.set(a+1, from)
		}
	case glua.OP_CALL, glua.OP_TAILCALL:
		call := use{value: r.known[a], line: line}
		if b != 1 {
			call.first = r.known[a+1]
		}
		if b > 2 {
			call.second = r.known[a+2]
		}
		r.used = append(r.used, call)
		if next, tested, _, _ := decode(r.Code[pc+1]); next == glua.OP_TEST && tested == a && call.isMethod && neverFalse[call.key] != "" {
			r.unknown = append(r.unknown, sandbox.Error{Line: line, Message: "this is always true; " + neverFalse[call.key]})
		}
		r.forgetFrom(a)
		r.set(a, call.result())
		if call.constant != nil && b == 2 && call.first.isTable { // the sandbox passes each table that is made through a constant
			r.set(a, call.first)
		}
	case glua.OP_EQ:
		left, right := r.operand(b), r.operand(c)
		if left.constant != nil {
			left, right = right, left
		}
		r.compared = append(r.compared, comparison{left, right, line, pc})
		r.jump(pc, pc+2)
	case glua.OP_LT, glua.OP_LE, glua.OP_TEST:
		r.jump(pc, pc+2)
	case glua.OP_LOADBOOL:
		if r.set(a, value{}); c != 0 {
			r.jump(pc, pc+2)
		}
	case glua.OP_TFORLOOP:
		r.forgetFrom(a + 3)
		if r.jump(pc, pc+2); r.known[a].isLoop {
			r.set(a+4, value{t: r.known[a].t})
		}
	case glua.OP_JMP, glua.OP_FORPREP:
		r.jump(pc, pc+1+jumpOffset(instruction))
		r.known = nil
	case glua.OP_FORLOOP:
		r.forgetFrom(a)
		r.jump(pc, pc+1+jumpOffset(instruction))
	case glua.OP_LOADNIL:
		for i := a; i <= b; i++ {
			r.set(i, value{})
		}
	case glua.OP_VARARG:
		r.forgetFrom(a)
	case glua.OP_RETURN:
		r.known = nil
	case glua.OP_NOP, glua.OP_CLOSE, glua.OP_SETTABLEKS, glua.OP_SETLIST, glua.OP_SETUPVAL:
	default:
		r.set(a, value{})
	}
}

func (r *reader) index(from, key value, line int) value {
	name, named := key.constant.(glua.LString)
	switch {
	case from.t == nil && name == verbKey:
		return value{key: verbKey}
	case from.global != "" && named:
		return value{global: from.global + "." + string(name)}
	case from.t == nil:
		return value{}
	case !named && from.t.Kind() == reflect.Slice:
		return value{t: from.t.Elem()}
	case !named:
		return value{}
	}
	read, err := member(from, string(name))
	if err != nil {
		r.unknown = append(r.unknown, sandbox.Error{Line: line, Message: err.Error()})
	} else if !read.isMethod {
		r.used = append(r.used, use{value: read, line: line})
	}
	return read
}

// result returns what is known of a call's first result.
func (u use) result() value {
	if list := u.first.t; u.global == "ipairs" || u.global == "pairs" {
		if list != nil && list.Kind() == reflect.Slice {
			return value{t: list.Elem(), isLoop: true}
		}
	} else if u.isMethod {
		return value{t: resultOf(u.members())}
	}
	return value{}
}

// resultOf returns the type that the members of one name give in every system, or nil.
func resultOf(found []*bridge.Member) (t reflect.Type) {
	for _, m := range found {
		switch {
		case m.Go == "Declared":
			return reflect.TypeFor[[]systemAction]()
		case len(m.Out) == 0:
			return nil
		case isCombatant(m.Out[0]) && (t == nil || isCombatant(t)), t == nil, t == m.Out[0]:
			t = m.Out[0]
		default:
			return nil
		}
	}
	return t
}

// wideMask selects the one operand of a jump, or of the loading of a constant.
const wideMask = 1<<18 - 1

func decode(instruction uint32) (op, a, b, c int) {
	return int(instruction >> 26), int(instruction >> 18 & 0xff), int(instruction & 0x1ff), int(instruction >> 9 & 0x1ff)
}

func jumpOffset(instruction uint32) int { return int(instruction&wideMask) - wideMask/2 }

// returnsNext reports whether what an instruction has loaded is returned straight away.
func returnsNext(p *glua.FunctionProto, pc int) bool {
	op, loaded, _, skip := decode(p.Code[pc])
	if op == glua.OP_LOADBOOL {
		pc += skip
	}
	for range maxJumps {
		pc++
		switch op, a, b, _ := decode(p.Code[pc]); op {
		case glua.OP_JMP:
			pc += jumpOffset(p.Code[pc])
		default:
			return op == glua.OP_RETURN && a == loaded && b > 1
		}
	}
	return false
}

const maxJumps = 8

// doesNothingIfUnequal reports whether, from the first of these comparisons on, a function
// only returns nothing, nil, false or 0 when each finds its two sides unequal.
func doesNothingIfUnequal(p *glua.FunctionProto, compared []comparison) bool {
	pc, blank := compared[0].pc, -1 // blank is a register that is known to hold such a value
	for range p.Code {              // a path longer than the code is a loop
		instruction := p.Code[pc]
		switch op, a, b, c := decode(instruction); {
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
		case op == glua.OP_GETTABLE && c&constantBit != 0:
			blank = -1
		case op != glua.OP_NOP && op != glua.OP_CLOSE:
			return false
		}
		pc++
	}
	return false
}
