package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"time"

	glua "github.com/yuin/gopher-lua"
)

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
	slice   int64 // steps until the next refill
	reserve int64 // steps beyond the slice
	granted int64
	held    int64 // bytes live at the last census, plus all charged since
	ctx     context.Context
	lender  *VM
	bulky   bool // whether this VM has ever had a long string or a ..., which make an instruction slow
}

func (vm *VM) begin(ctx context.Context, outer *VM) {
	vm.running, vm.ctx = true, ctx
	vm.granted = vm.limits.Steps
	if outer != nil && outer.running {
		vm.lender = outer
		vm.granted = min(vm.granted, outer.slice+outer.reserve)
	}
	vm.slice, vm.reserve = 0, vm.granted
	if vm.frozenTables != nil {
		vm.held = 0 // nothing outlives a call
	}
}

func (vm *VM) finish() {
	vm.running, vm.ctx = false, nil
	if vm.lender != nil {
		vm.lender.slice -= vm.Steps()
		vm.lender = nil
	}
}

// Steps returns the steps used by the running call, or by the last one.
func (vm *VM) Steps() int64 { return vm.granted - max(vm.slice+vm.reserve, 0) }

// Spent reports whether the running call, or the last one, ran out of steps.
func (vm *VM) Spent() bool { return vm.slice+vm.reserve < 0 }

// Refund gives the running call back up to this many of the steps that it has used.
func (vm *VM) Refund(steps int64) { vm.reserve += min(steps, vm.Steps()) }

// refill starts the next slice of steps, or raises if the call must end.
func (vm *VM) refill() {
	left := vm.slice + vm.reserve
	if left < 0 {
		limit := vm.limits.Steps
		for v := vm; v.lender != nil && v.granted < v.limits.Steps; v = v.lender {
			limit = v.lender.limits.Steps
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
	live, visited := vm.census()
	vm.held = live
	if bytes > limit-live {
		vm.exceed("the script needs more than its limit of %s of memory; does a string or a table grow without end?", byteSize(limit))
	}
	vm.held += bytes
	vm.slice -= visited
}

// chargeText charges for a new string of n bytes.
func (vm *VM) chargeText(n int64) {
	vm.bulky = vm.bulky || n >= longString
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
	if vm.bulky {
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
	switch int(instruction >> 26) {
	case glua.OP_EQ, glua.OP_LT, glua.OP_LE, glua.OP_GETTABLE, glua.OP_GETTABLEKS, glua.OP_SETTABLE,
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
