package sandbox

import (
	"cmp"
	"math"

	glua "github.com/yuin/gopher-lua"
)

// badArgument raises an error about argument n of the running library function.
func (vm *VM) badArgument(n int, problem string) {
	at := vm.site()
	if !at.call {
		at = site{}
	}
	if at.receiver != "" {
		n--
	}
	vm.failf("argument %d to %s: %s", n, cmp.Or(at.left, "this function"), problem)
}

func (vm *VM) wrongType(n int, want string) {
	vm.badArgument(n, "want "+want+", not "+describe(vm.L.Get(n)))
}

func (vm *VM) anyArg(n int) glua.LValue {
	if n > vm.L.GetTop() {
		vm.badArgument(n, "want a value")
	}
	return vm.L.Get(n)
}

func (vm *VM) tableArg(n int) *glua.LTable {
	t, ok := vm.L.Get(n).(*glua.LTable)
	if !ok {
		vm.wrongType(n, "a table")
	}
	return t
}

func (vm *VM) textArg(n int) string {
	text, ok := plainText(vm.L.Get(n))
	if !ok {
		vm.wrongType(n, "a string")
	}
	return text
}

func (vm *VM) optionalText(n int) string {
	if vm.L.Get(n) == glua.LNil {
		return ""
	}
	return vm.textArg(n)
}

func (vm *VM) numberArg(n int) float64 {
	f, ok := vm.toNumber(vm.L.Get(n))
	if !ok {
		vm.wrongType(n, "a number")
	}
	return f
}

// wholeArg returns a whole number; one beyond 53 bits counts as the nearest within them.
func (vm *VM) wholeArg(n int) int64 {
	f := vm.numberArg(n)
	if f != math.Trunc(f) {
		_, err := vm.Whole(glua.LNumber(f))
		vm.badArgument(n, err.Error())
	}
	return int64(min(max(f, -maxExact), maxExact))
}

func (vm *VM) optionalWhole(n int, absent int64) int64 {
	if vm.L.Get(n) == glua.LNil {
		return absent
	}
	return vm.wholeArg(n)
}
