package sandbox

import (
	"math"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// A guard is a Go function that the compiler puts in place of an operation.
// It is a constant of the compiled code, so no script can name or replace it.
type guard = *glua.LFunction

var (
	guardField = native(func(vm *VM) int { // object, key, value
		vm.store(vm.L.Get(1), vm.L.Get(2), vm.L.Get(3))
		return 0
	})
	guardGlobal = native(func(vm *VM) int { // name, value
		vm.rawStore(vm.L.G.Global, vm.L.Get(1), vm.L.Get(2))
		return 0
	})
	guardUpvalue = native((*VM).checkUpvalue)                  // name, value; returns value
	guardMade    = native((*VM).noteNew)                       // a new table or closure; returns it
	guardConcat  = native((*VM).concat)                        // the operands of a chain of ..
	guardPower   = native(operator("__pow", seriesSteps, pow)) // base, exponent
	guardBounds  = refunding(2, (*VM).bounds)                  // the start, limit and step of a for loop; returns them
	guardLength  = oneStep((*VM).lengthOperator)
	guardModulo  = oneStep(operator("__mod", 0, modulo))
)

// refunding is native for a function that costs nothing to enter, and
// gives back the steps of the instructions that serve only to call it.
func refunding(steps int64, fn func(*VM) int) guard {
	return &glua.LFunction{IsG: true, GFunction: func(l *glua.LState) int {
		vm := l.Context().(meter).vm
		vm.slice += steps
		return fn(vm)
	}}
}

// A oneStepGuard costs one step, as Lua's own instruction does. It has a form for
// each count of copies that its call may need: of two operands and of the result.
type oneStepGuard [4]guard

func oneStep(fn func(*VM) int) (forms oneStepGuard) {
	for copies := range forms {
		forms[copies] = refunding(1+int64(copies), fn) // the 1 loads the guard
	}
	return forms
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

func (vm *VM) noteNew() int {
	v := vm.L.Get(1)
	vm.Charge(0, ownBytes(v))
	switch v := v.(type) {
	case *glua.LFunction:
		vm.noteClosure(v)
	case *glua.LTable:
		internalsOf(v).trim()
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

// operator returns a function that does what Lua does for an arithmetic operator:
// it works on numbers and numerals, and leaves anything else to a metamethod.
func operator(event string, steps int64, op func(x, y float64) float64) func(*VM) int {
	return func(vm *VM) int {
		left, right := vm.L.Get(1), vm.L.Get(2)
		x, xOK := vm.toOperand(left)
		y, yOK := vm.toOperand(right)
		if xOK && yOK {
			vm.Charge(steps, 0)
			return vm.give(glua.LNumber(op(x, y)))
		}
		vm.Refund(callSteps) // an operator's metamethod costs nothing to enter
		result, ok := vm.binaryMetamethod(event, left, right)
		if !ok {
			vm.fail(nil, vm.site().arithmetic(left.Type().String(), right.Type().String()))
		}
		return vm.give(result)
	}
}

// toOperand is toNumber at an instruction's price, by which a short numeral is free.
func (vm *VM) toOperand(v glua.LValue) (float64, bool) {
	if text, ok := v.(glua.LString); ok && len(text) < longString {
		return readNumber(string(text))
	}
	return vm.toNumber(v)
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

var arithmetic = map[string]func(x, y float64) float64{
	"+": func(x, y float64) float64 { return x + y },
	"-": func(x, y float64) float64 { return x - y },
	"*": func(x, y float64) float64 { return x * y },
	"/": func(x, y float64) float64 { return x / y },
	"%": modulo,
}

// stringArithmetic holds metamethods for strings. Without them gopher-lua would read
// a numeral as Go does, and take "010" for 8.
var stringArithmetic = []namedFunc{
	{"__add", refunding(0, operator("__add", 0, arithmetic["+"]))},
	{"__sub", refunding(0, operator("__sub", 0, arithmetic["-"]))},
	{"__mul", refunding(0, operator("__mul", 0, arithmetic["*"]))},
	{"__div", refunding(0, operator("__div", 0, arithmetic["/"]))},
	{"__unm", refunding(0, func(vm *VM) int {
		x, ok := vm.toOperand(vm.L.Get(1))
		if !ok {
			vm.fail(nil, vm.site().wrongOperand("negate", "a number"))
		}
		return vm.give(glua.LNumber(-x))
	})},
}

// addStringArithmetic comes after the host has set up the VM, and keeps the __call that it may have given to strings.
func (vm *VM) addStringArithmetic() {
	text := glua.LString("")
	metatable := vm.Sealed(vm.L.GetMetaField(text, "__index"))
	metatable.RawSetString("__call", vm.L.GetMetaField(text, "__call"))
	setFuncs(metatable, stringArithmetic)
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
