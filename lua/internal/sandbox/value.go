package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// maxExact is the largest of the whole numbers that a Lua number holds without gaps.
const maxExact = 1 << 53

// Whole returns v as an int. A fraction, NaN or anything but a number is an error,
// and so is a number beyond 32 bits, so that every platform agrees.
func (vm *VM) Whole(v glua.LValue) (int, error) {
	n, ok := v.(glua.LNumber)
	f := float64(n)
	switch {
	case !ok:
		return 0, fmt.Errorf("want a whole number, not %s", describe(v))
	case math.IsNaN(f):
		return 0, errors.New("want a whole number, not NaN (as from 0/0)")
	case f != math.Trunc(f):
		return 0, fmt.Errorf("want a whole number, not %v; round it with math.floor or math.ceil", f)
	case f < math.MinInt32 || f > math.MaxInt32:
		return 0, fmt.Errorf("want a whole number from %d to %d, not %s", math.MinInt32, math.MaxInt32, numberText(f))
	}
	return int(f), nil
}

// describe names a value for a message.
func describe(v glua.LValue) string {
	switch v := v.(type) {
	case nil:
		return "nil"
	case glua.LString:
		return fmt.Sprintf("the string %q", clip(string(v)))
	case glua.LNumber:
		return numberText(float64(v))
	case glua.LBool:
		return v.String()
	}
	return article(v.Type().String())
}

// numberText writes a whole number in full and any other to 14 digits.
func numberText(f float64) string {
	switch {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case f == math.Trunc(f) && math.Abs(f) <= maxExact:
		return strconv.FormatInt(int64(f), 10)
	}
	return strconv.FormatFloat(f, 'g', 14, 64)
}

// plainText returns a string, or a number as one.
func plainText(v glua.LValue) (string, bool) {
	switch v := v.(type) {
	case glua.LString:
		return string(v), true
	case glua.LNumber:
		return numberText(float64(v)), true
	}
	return "", false
}

// toNumber returns a number, or a decimal or hexadecimal numeral as one.
func (vm *VM) toNumber(v glua.LValue) (float64, bool) {
	switch v := v.(type) {
	case glua.LNumber:
		return float64(v), true
	case glua.LString:
		vm.Charge(int64(len(v)), 0)
		return readNumber(string(v))
	}
	return 0, false
}

// spaces are what may stand around a numeral.
const spaces = " \t\n\v\f\r"

func readNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.Trim(text, spaces))
	if strings.ContainsAny(text, "_n") { // Go also reads 1_000, inf and nan
		return 0, false
	}
	if strings.Contains(text, "x") && !strings.Contains(text, "p") {
		text += "p0"
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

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
