package sandbox

import (
	"math"

	glua "github.com/yuin/gopher-lua"
)

// operator returns a function that does what Lua does for an arithmetic operator:
// it works on numbers and numerals, and leaves anything else to a metamethod.
func operator(event string, steps int64, op func(x, y float64) float64) *glua.LFunction {
	return native(func(vm *VM) int {
		left, right := vm.L.Get(1), vm.L.Get(2)
		x, xOK := vm.toNumber(left)
		y, yOK := vm.toNumber(right)
		if xOK && yOK {
			vm.Charge(steps, 0)
			return vm.give(glua.LNumber(op(x, y)))
		}
		result, ok := vm.binaryMetamethod(event, left, right)
		if !ok {
			vm.fail(nil, vm.site().arithmetic(left.Type().String(), right.Type().String()))
		}
		return vm.give(result)
	})
}

// binaryMetamethod passes over the metamethods of strings, which are not the script's.
func (vm *VM) binaryMetamethod(event string, left, right glua.LValue) (glua.LValue, bool) {
	for _, v := range [...]glua.LValue{left, right} {
		if handler := vm.L.GetMetaField(v, event); handler != glua.LNil && v.Type() != glua.LTString {
			return vm.apply(handler, left, right), true
		}
	}
	return nil, false
}

// modulo is Lua 5.1's, by which 1 % 0.1 is 0. The conversion keeps a processor from fusing two operations.
func modulo(x, y float64) float64 { return x - float64(math.Floor(x/y)*y) }

// stringArithmetic holds metamethods for strings. Without them gopher-lua would read
// a numeral as Go does, and take "010" for 8.
var stringArithmetic = []shelved{
	{"__add", operator("__add", 0, func(x, y float64) float64 { return x + y })},
	{"__sub", operator("__sub", 0, func(x, y float64) float64 { return x - y })},
	{"__mul", operator("__mul", 0, func(x, y float64) float64 { return x * y })},
	{"__div", operator("__div", 0, func(x, y float64) float64 { return x / y })},
	{"__unm", native(func(vm *VM) int {
		x, ok := vm.toNumber(vm.L.Get(1))
		if !ok {
			vm.fail(nil, vm.site().unfit("negate", "a number"))
		}
		return vm.give(glua.LNumber(-x))
	})},
}

// addStringArithmetic comes after the host has set up the VM, and keeps the __call that it may have given to strings.
func (vm *VM) addStringArithmetic() {
	text := glua.LString("")
	metatable := vm.sealed(vm.L.GetMetaField(text, "__index"))
	metatable.RawSetString("__call", vm.L.GetMetaField(text, "__call"))
	for _, item := range stringArithmetic {
		metatable.RawSetString(item.name, item.fn)
	}
	vm.L.SetMetatable(text, metatable)
}

// bounds reads the numerals among the start, limit and step of a for loop.
func (vm *VM) bounds() int {
	for i := 1; i <= vm.L.GetTop(); i++ {
		if v := vm.L.Get(i); v.Type() == glua.LTString {
			if x, ok := vm.toNumber(v); ok {
				vm.L.Replace(i, glua.LNumber(x))
			}
		}
	}
	return vm.L.GetTop()
}
