package sandbox

import (
	"fmt"
	"math"
	"strconv"

	glua "github.com/yuin/gopher-lua"
)

var mathLibrary = library{
	"abs":   exact(math.Abs),
	"ceil":  exact(math.Ceil),
	"floor": exact(math.Floor),
	"sqrt":  exact(math.Sqrt),
	"deg":   exact(func(x float64) float64 { return x / (math.Pi / 180) }),
	"rad":   exact(func(x float64) float64 { return x * (math.Pi / 180) }),
	"exp":   rounded(exp),
	"log10": rounded(func(x float64) float64 { return log(x) / math.Ln10 }),
	"sin":   rounded(math.Sin),
	"cos":   rounded(math.Cos),
	"tan":   rounded(math.Tan),
	"asin":  rounded(math.Asin),
	"acos":  rounded(math.Acos),
	"atan":  rounded(math.Atan),
	"atan2": binary(func(y, x float64) float64 { return roundTo15(math.Atan2(y, x)) }),
	"fmod":  binary(math.Mod),
	"pow":   binary(pow),
	"max":   extreme(func(x, best float64) bool { return x > best }),
	"min":   extreme(func(x, best float64) bool { return x < best }),
	"log": func(vm *VM) int {
		vm.Charge(seriesSteps, 0)
		result := log(vm.numberArg(1))
		if vm.L.Get(2) != glua.LNil {
			result /= log(vm.numberArg(2))
		}
		return vm.give(glua.LNumber(roundTo15(result)))
	},
	"modf": func(vm *VM) int {
		whole, fraction := math.Modf(vm.numberArg(1))
		if math.IsInf(whole, 0) {
			fraction = 0
		}
		return vm.give(glua.LNumber(whole), glua.LNumber(fraction))
	},
	"random": (*VM).random,
}

func exact(f func(float64) float64) func(*VM) int {
	return func(vm *VM) int { return vm.give(glua.LNumber(f(vm.numberArg(1)))) }
}

func rounded(f func(float64) float64) func(*VM) int {
	return func(vm *VM) int {
		vm.Charge(seriesSteps, 0)
		return vm.give(glua.LNumber(roundTo15(f(vm.numberArg(1)))))
	}
}

func binary(f func(x, y float64) float64) func(*VM) int {
	return func(vm *VM) int {
		vm.Charge(seriesSteps, 0)
		return vm.give(glua.LNumber(f(vm.numberArg(1), vm.numberArg(2))))
	}
}

func extreme(beats func(x, best float64) bool) func(*VM) int {
	return func(vm *VM) int {
		vm.Charge(int64(vm.L.GetTop()), 0)
		best := vm.numberArg(1)
		for i := 2; i <= vm.L.GetTop(); i++ {
			if x := vm.numberArg(i); beats(x, best) {
				best = x
			}
		}
		return vm.give(glua.LNumber(best))
	}
}

// FractionSides is the die that math.random rolls when it is given no range.
// It is small enough for exact odds to try every face.
const FractionSides = 1000

func (vm *VM) random() int {
	var low, high int64
	switch vm.L.GetTop() {
	case 0:
		return vm.give(glua.LNumber(vm.roll(FractionSides)-1) / FractionSides)
	case 1:
		low, high = 1, vm.wholeArg(1)
	case 2:
		low, high = vm.wholeArg(1), vm.wholeArg(2)
	default:
		vm.failf("math.random takes at most two numbers")
	}
	if low > high {
		vm.failf("math.random has no number to pick from %d to %d", low, high)
	}
	if high-low >= math.MaxInt32 {
		vm.failf("math.random cannot pick among more than %d numbers", math.MaxInt32)
	}
	return vm.give(glua.LNumber(low + int64(vm.roll(int(high-low+1))) - 1))
}

func (vm *VM) roll(sides int) int {
	if vm.Die == nil {
		vm.failf("math.random has no dice to roll here")
	}
	face, err := vm.Die(sides)
	if err != nil {
		vm.Raise(fmt.Errorf("math.random: %w", err))
	}
	return face
}

// Go's Exp and Log differ in the last bit from one processor to the next, so these
// use only operations that IEEE 754 fixes. The float64 conversions forbid fused
// multiply-adds.

const (
	seriesSteps = 20
	ln2High     = 6.93147180369123816490e-01 // times any exponent, this is exact
	ln2Low      = 1.90821492927058770002e-10
)

func exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	k := math.Round(x / math.Ln2)
	r := x - float64(k*ln2High) - float64(k*ln2Low)
	sum := 1.0
	for n := 16.0; n > 0; n-- {
		sum = 1 + float64(sum*r)/n
	}
	return math.Ldexp(sum, int(k))
}

func log(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 1) {
		return math.Log(x) // NaN or an infinity
	}
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = m+m, k-1
	}
	s := (m - 1) / (m + 1)
	sum := 0.0
	for n := 25.0; n > 0; n -= 2 {
		sum = 2/n + float64(sum*s*s)
	}
	return float64(float64(k)*ln2High) + (float64(sum*s) + float64(float64(k)*ln2Low))
}

func pow(x, y float64) float64 {
	if y == math.Trunc(y) || math.Abs(y) == 0.5 || !(x > 0) || x == 1 || math.IsInf(x, 1) {
		return math.Pow(x, y) // by multiplication, a square root or a special case
	}
	return roundTo15(exp(float64(y * log(x))))
}

// roundTo15 rounds to 15 digits, so that 8^(1/3) is 2 and not a hair less.
func roundTo15(x float64) float64 {
	var buffer [32]byte
	rounded, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', 14, 64)), 64)
	if err != nil {
		return x
	}
	return rounded
}
