// Package sandbox runs Lua that the host did not write: within a budget, the
// same way every time, and with errors that a person can act on. It knows
// nothing of the game.
//
// [Compile] compiles a script so that whatever allocates or stores goes through
// a check. A [VM] runs the result with a library of its own.
package sandbox

import (
	"context"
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
	vm.bulky = vm.bulky || p.bulky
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
	for _, arg := range args {
		vm.L.Push(arg)
	}
	vm.L.Call(len(args), 1)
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
	for _, arg := range args {
		vm.L.Push(arg)
	}
	vm.L.Call(len(args), 1)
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
