// Package sandbox runs Lua that the host did not write: within a budget, the
// same way every time, and with errors that a person can act on. It knows
// nothing of the game.
//
// [Compile] compiles a script so that whatever allocates or stores goes through
// a check. A [VM] runs the result with a library of its own.
package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"time"
	"weak"

	glua "github.com/yuin/gopher-lua"
)

// A VM is one Lua state, for one goroutine at a time.
type VM struct {
	// L has the safe library only. Do not set its context or use its protected
	// calls, and make tables with CreateTable: the memory limit assumes a snug fit.
	L *glua.LState
	// Print receives each line that the script prints. Nil discards them.
	Print func(line string) error
	// Die returns 1 to sides, for math.random. If it is nil, math.random is an error.
	Die func(sides int) (int, error)
	// Weigh estimates the bytes that a userdata keeps alive. Nil counts 1 KiB each.
	Weigh func(*glua.LUserData) int64
	// Protect, if it is not nil, may refuse a store in a table that has a
	// metatable. Unlike __newindex, it sees the keys that are there already.
	Protect func(*glua.LTable) error

	budget
	limits   Limits
	state    *state
	stack    callStack
	running  bool
	outer    *VM
	programs []*Program
	declared map[string]bool // globals that were set to nil, and so may be read
	length   glua.LUserData  // see [VM.Length]

	closures       []weak.Pointer[glua.LFunction] // made so far; nil once frozen
	frozenTables   map[*glua.LTable]bool          // nil until frozen
	frozenUpvalues map[*glua.Upvalue]bool
}

// New returns a VM in which nothing has run.
func New(limits Limits) *VM {
	limits = limits.filled()
	vm := &VM{limits: limits, declared: map[string]bool{}}
	vm.L = glua.NewState(glua.Options{
		SkipOpenLibs:  true,
		CallStackSize: limits.CallDepth,
		RegistrySize:  max(minRegisters, limits.CallDepth*registersPerCall),
	})
	vm.L.SetContext(meter{vm})
	vm.L.Panic = func(l *glua.LState) { panic(&glua.ApiError{Object: l.Get(-1)}) }
	if errLayout == nil {
		vm.state, vm.stack = openState(vm.L)
	}
	vm.openLibrary()
	return vm
}

// Run runs the top level of p.
func (vm *VM) Run(ctx context.Context, p *Program) error {
	vm.programs = append(vm.programs, p)
	vm.hasLongOperands = vm.hasLongOperands || p.bulky
	vm.addStringArithmetic()
	_, err := vm.Call(ctx, vm.L.NewFunctionFromProto(p.proto))
	return err
}

// Within makes the next Call draw on the steps that outer has left, if outer is
// running. That Call is still held to this VM's own limits.
func (vm *VM) Within(outer *VM) { vm.outer = outer }

// Call calls fn and returns its first result, or nil. It has a fresh budget
// unless it is nested in a Run or Call of this VM. The error is an [*Error],
// and the VM can be used again after it.
func (vm *VM) Call(ctx context.Context, fn glua.LValue, args ...glua.LValue) (result glua.LValue, err error) {
	if errLayout != nil {
		return glua.LNil, &Error{Message: errLayout.Error(), Err: errLayout}
	}
	outer, nested := vm.outer, vm.running
	vm.outer = nil
	if !nested {
		vm.begin(ctx, outer)
	}
	start := mark{vm.state.currentFrame, vm.state.reg.top, vm.stack.Sp()}
	defer func() {
		if cause := recover(); cause != nil {
			result, err = glua.LNil, vm.explain(cause)
			vm.unwind(start)
		}
		if !nested {
			vm.finish()
		}
	}()
	if !nested {
		vm.refill()
	}
	vm.L.Push(fn)
	vm.L.Call(vm.give(args...), 1)
	return vm.state.reg.pop(), nil
}

// Caller returns the file and line of the Lua code that is running, or "" and 0.
func (vm *VM) Caller() (file string, line int) { return vm.luaFrame(1).position() }

// luaFrame returns the level'th Lua function on the stack, the innermost being 1, or nil.
func (vm *VM) luaFrame(level int) *frame {
	if vm.state == nil {
		return nil
	}
	for f := vm.state.currentFrame; f != nil; f = f.Parent {
		if !f.Fn.IsG {
			if level--; level == 0 {
				return f
			}
		}
	}
	return nil
}

// apply calls fn from one of our own Go functions and returns its first result.
func (vm *VM) apply(fn glua.LValue, args ...glua.LValue) glua.LValue {
	vm.Charge(callSteps, 0)
	vm.L.Push(fn)
	vm.L.Call(vm.give(args...), 1)
	return vm.state.reg.pop()
}

// give pushes the results of a Go function and returns their number.
func (vm *VM) give(results ...glua.LValue) int {
	for _, v := range results {
		vm.L.Push(v)
	}
	return len(results)
}

// native makes a Lua function that all VMs can share.
func native(fn func(*VM) int) *glua.LFunction {
	return &glua.LFunction{IsG: true, GFunction: func(l *glua.LState) int {
		vm := l.Context().(meter).vm
		vm.Charge(callSteps, 0)
		return fn(vm)
	}}
}

// Limits bounds one Run or Call. A zero field is the default for house rules.
type Limits struct {
	Steps       int64 // Lua instructions; library calls and allocation count by their size
	Memory      int64 // estimated bytes that the script holds at one time
	CallDepth   int   // functions that have not yet returned
	SourceBytes int   // length of a script
}

// Scenario returns limits for a long script that plays many fights.
func Scenario() Limits { return Limits{Steps: 10_000_000, Memory: 24 << 20} }

func (l Limits) filled() Limits {
	return Limits{
		Steps:       cmp.Or(max(l.Steps, 0), 1_000_000),
		Memory:      min(cmp.Or(max(l.Memory, 0), 16<<20), 1<<50),
		CallDepth:   min(cmp.Or(max(l.CallDepth, 0), 200), maxCallDepth),
		SourceBytes: cmp.Or(max(l.SourceBytes, 0), 256<<10),
	}
}

const (
	maxCallDepth     = 50_000 // deeper calls through Go could overflow its stack
	minRegisters     = 5120
	registersPerCall = 24

	sliceSteps   = 1024 // between looks at the host's context
	callSteps    = 2    // for entering a Go function
	bytesPerStep = 32   // allocated, copied or compared
	longString   = 256  // from here on, comparing or hashing a string costs extra
)

// A budget is what the running call has left.
type budget struct {
	slice           int64 // steps until the next refill
	reserve         int64 // steps beyond the slice
	granted         int64
	held            int64 // bytes live at the last count, plus all charged since
	ctx             context.Context
	payer           *VM  // the running VM whose steps this call uses, if any
	hasLongOperands bool // whether this VM has ever had a long string or a ..., which make an instruction slow
}

func (vm *VM) begin(ctx context.Context, outer *VM) {
	vm.running, vm.ctx = true, ctx
	vm.granted = vm.limits.Steps
	if outer != nil && outer.running {
		vm.payer = outer
		vm.granted = min(vm.granted, outer.slice+outer.reserve)
	}
	vm.slice, vm.reserve = 0, vm.granted
	if vm.frozenTables != nil {
		vm.held = 0 // nothing outlives a call
	}
}

func (vm *VM) finish() {
	vm.running, vm.ctx = false, nil
	if vm.payer != nil {
		vm.payer.slice -= vm.Steps()
		vm.payer = nil
	}
}

// Steps returns the steps used by the running call, or by the last one.
func (vm *VM) Steps() int64 { return vm.granted - max(vm.slice+vm.reserve, 0) }

// Spent reports whether the running call, or the last one, ran out of steps.
func (vm *VM) Spent() bool { return vm.slice+vm.reserve < 0 }

// Remaining returns the context of the running call, and the steps that it has left.
func (vm *VM) Remaining() (ctx context.Context, steps int64) {
	return cmp.Or(vm.ctx, context.Background()), vm.slice + vm.reserve
}

// Refund gives the running call back up to this many of the steps that it has used.
func (vm *VM) Refund(steps int64) { vm.reserve += min(steps, vm.Steps()) }

// refill starts the next slice of steps, or raises if the call must end.
func (vm *VM) refill() {
	left := vm.slice + vm.reserve
	if left < 0 {
		limit := vm.limits.Steps
		for v := vm; v.payer != nil && v.granted < v.limits.Steps; v = v.payer {
			limit = v.payer.limits.Steps
		}
		vm.exceed("the script ran past its limit of %d steps; is there a loop that never ends?", limit)
	}
	if vm.ctx != nil {
		if err := vm.ctx.Err(); err != nil {
			vm.Raise(fmt.Errorf("the script was stopped: %w", err))
		}
	}
	vm.slice = min(left, sliceSteps)
	vm.reserve = left - vm.slice
}

// Charge counts work that a Go function is about to do, and bytes that it is
// about to allocate. It raises if they are over budget. Outside a call it does nothing.
func (vm *VM) Charge(steps, bytes int64) {
	if !vm.running {
		return
	}
	if bytes > 0 {
		vm.reserveMemory(bytes)
		vm.slice -= bytes / bytesPerStep
	}
	vm.slice -= min(max(steps, 0), 1<<62)
	if vm.slice < 0 {
		vm.refill()
	}
}

// reserveMemory counts what is live only when the charges say that it may be too
// much, and leaves a quarter of the limit as slack so that counts stay rare.
func (vm *VM) reserveMemory(bytes int64) {
	limit := vm.limits.Memory
	if bytes <= limit && vm.held+bytes <= limit+limit/4 {
		vm.held += bytes
		return
	}
	live, visited := vm.measureMemory()
	vm.held = live
	if bytes > limit-live {
		vm.exceed("the script needs more than its limit of %s of memory; does a string or a table grow without end?", byteSize(limit))
	}
	vm.held += bytes
	vm.slice -= visited
}

// chargeText charges for a new string of n bytes.
func (vm *VM) chargeText(n int64) {
	vm.hasLongOperands = vm.hasLongOperands || n >= longString
	vm.Charge(0, stringBytes+n)
}

func byteSize(n int64) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}

// A meter is the context that gopher-lua sees. It asks for Done once before each
// instruction, so counting the calls counts the steps.
type meter struct{ vm *VM }

func (m meter) Done() <-chan struct{} {
	vm := m.vm
	vm.slice--
	if vm.hasLongOperands {
		vm.chargeOperands()
	}
	if vm.slice < 0 {
		vm.refill()
	}
	return nil
}

func (meter) Err() error                  { return nil }
func (meter) Deadline() (time.Time, bool) { return time.Time{}, false }
func (meter) Value(any) any               { return nil }

// chargeOperands charges the next instruction for the long strings that it will
// compare, hash or read as numbers, and for the values of ... that it will copy.
func (vm *VM) chargeOperands() {
	f := vm.state.currentFrame
	const operandMask, constantBit = 0x1ff, 0x100
	instruction := f.Fn.Proto.Code[f.Pc-1]
	switch opcode(instruction) {
	case glua.OP_EQ, glua.OP_LT, glua.OP_LE, glua.OP_GETTABLE, glua.OP_SETTABLE,
		glua.OP_ADD, glua.OP_SUB, glua.OP_MUL, glua.OP_DIV, glua.OP_MOD:
	case glua.OP_VARARG:
		vm.slice -= int64(f.NArgs / 2)
		return
	default:
		return
	}
	for _, operand := range [...]int{int(instruction & operandMask), int(instruction >> 9 & operandMask)} {
		if operand&constantBit != 0 {
			vm.slice -= readSteps(f.Fn.Proto.Constants[operand&^constantBit])
		} else {
			vm.slice -= readSteps(vm.state.reg.array[f.LocalBase+operand])
		}
	}
}

// readSteps is the extra cost of reading all of v.
func readSteps(v glua.LValue) int64 {
	if s, ok := v.(glua.LString); ok && len(s) >= longString {
		return int64(len(s) / bytesPerStep)
	}
	return 0
}
