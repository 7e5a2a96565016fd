package sandbox

import (
	"fmt"
	"math"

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
	"atan2": binary(func(y, x float64) float64 { return tidy(math.Atan2(y, x)) }),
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
		return vm.give(glua.LNumber(tidy(result)))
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
		return vm.give(glua.LNumber(tidy(f(vm.numberArg(1)))))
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
