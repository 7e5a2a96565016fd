package sandbox

import (
	"math"
	"strconv"
)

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
	return tidy(exp(float64(y * log(x))))
}

// tidy rounds to 15 digits, so that 8^(1/3) is 2 and not a hair less.
func tidy(x float64) float64 {
	var buffer [32]byte
	rounded, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', 14, 64)), 64)
	if err != nil {
		return x
	}
	return rounded
}
