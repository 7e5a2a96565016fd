package sandbox

import (
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// A guard is a Go function that the compiler puts in place of an operation.
// It is a constant of the compiled code, so no script can name or replace it.
type guard int

const (
	guardField   guard = iota // object, key, value
	guardGlobal               // name, value
	guardUpvalue              // name, value; returns value
	guardMade                 // a new table or closure; returns it
	guardConcat               // the operands of a chain of ..
	guardLength               // the operand of #
	guardModulo               // dividend, divisor
	guardPower                // base, exponent
	guardBounds               // the start, limit and step of a for loop; returns them
)

var guards = [...]*glua.LFunction{
	guardField: native(func(vm *VM) int {
		vm.store(vm.L.Get(1), vm.L.Get(2), vm.L.Get(3))
		return 0
	}),
	guardGlobal: native(func(vm *VM) int {
		vm.rawStore(vm.L.G.Global, vm.L.Get(1), vm.L.Get(2))
		return 0
	}),
	guardUpvalue: native((*VM).checkUpvalue),
	guardMade:    native((*VM).made),
	guardConcat:  native((*VM).concat),
	guardLength:  native((*VM).measure),
	guardModulo:  operator("__mod", 0, modulo),
	guardPower:   operator("__pow", seriesSteps, pow),
	guardBounds:  native((*VM).bounds),
}

func (vm *VM) checkUpvalue() int {
	if vm.frozenUpvalues != nil {
		name, fn := vm.L.ToString(1), vm.luaFrame(1).Fn
		if vm.frozenUpvalues[fn.Upvalues[slices.Index(fn.Proto.DbgUpvalues, name)]] {
			vm.refuseChange("the local " + name)
		}
	}
	return 1
}

func (vm *VM) made() int {
	v := vm.L.Get(1)
	vm.Charge(0, ownBytes(v))
	switch v := v.(type) {
	case *glua.LFunction:
		vm.remember(v)
	case *glua.LTable:
		inside(v).settle()
	}
	return 1
}

// concat joins from the right, as Lua does, a run of strings and numbers at a time.
func (vm *VM) concat() int {
	var buffer [8]string
	i := vm.L.GetTop()
	last, right := i, vm.L.Get(i)
	for i--; i > 0; {
		text, ok := plainText(right)
		if left := vm.L.Get(i); !ok || !glua.LVCanConvToString(left) {
			right = vm.concatObjects(left, right, i, last)
			i--
			continue
		}
		run, size := append(buffer[:0], text), int64(len(text))
		for ; i > 0; i-- {
			if text, ok = plainText(vm.L.Get(i)); !ok {
				break
			}
			run, size = append(run, text), size+int64(len(text))
		}
		vm.Charge(callSteps*int64(len(run)), 0)
		vm.chargeText(size)
		slices.Reverse(run)
		right = glua.LString(strings.Join(run, ""))
	}
	return vm.give(right)
}

// concatObjects joins operand i of last to what stands on its right.
func (vm *VM) concatObjects(left, right glua.LValue, i, last int) glua.LValue {
	if result, ok := vm.binaryMetamethod("__concat", left, right); ok {
		return result
	}
	if glua.LVCanConvToString(left) {
		left, i = right, i+1
	}
	at, name := vm.site(), ""
	if len(at.operands) == last {
		name = at.operands[i-1]
	}
	vm.failf("cannot join (..) %s", at.operand(name, left.Type().String()))
	return nil
}
