package odds

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/internal/notation"
)

const (
	// maxOutcomes bounds the values of an expression, and of each part of it.
	maxOutcomes = 100_000
	// maxArithmetic is the work allowed for one expression, in multiplications
	// of small numbers. It is a few seconds' worth.
	maxArithmetic = 20_000_000
	// reducingCost is the work of putting an outcome's fractions in lowest terms.
	reducingCost = 20
)

// tooLarge is an [ErrTooMany] in its own words.
type tooLarge string

func (e tooLarge) Error() string        { return string(e) }
func (e tooLarge) Is(target error) bool { return target == ErrTooMany }

// A calculator works out tallies within a budget.
type calculator struct {
	depth int
	spent float64
}

// A refusal is the panic that ends a calculation at a limit.
type refusal struct{ error }

// run returns the tally of a whole expression, or the error of a refusal.
func (c *calculator) run(root *notation.Node) (t tally, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			refused, ok := cause.(refusal)
			if !ok {
				panic(cause)
			}
			err = refused.error
		}
	}()
	t = c.node(root)
	c.charge(float64(len(t.ways))*reducingCost, t.bits())
	return t, nil
}

// checkLimit refuses work if n is above limit.
func checkLimit[N int | int64](n, limit N, why string) {
	if n > limit {
		panic(refusal{tooLarge(fmt.Sprintf("%s; the limit is %d", why, limit))})
	}
}

// checkSize refuses a tally of too many values.
func checkSize[N int | int64](values N) { checkLimit(values, maxOutcomes, "it has too many outcomes") }

// charge pays in advance for steps on numbers of some length.
func (c *calculator) charge(steps float64, bits int) {
	if c.spent += steps * (1 + math.Pow(float64(bits)/1024, 1.6)); c.spent > maxArithmetic {
		panic(refusal{tooLarge(fmt.Sprintf("it takes too much arithmetic; the limit is %d steps", maxArithmetic))})
	}
}

// checked holds t to the limit that a roll is held to.
func checked(t tally) tally {
	for v := range t.ways {
		if v < -dice.MaxTotal || v > dice.MaxTotal {
			panic(refusal{fmt.Errorf("the total could be too large; the limit is ±%d", dice.MaxTotal)})
		}
	}
	checkSize(len(t.ways))
	return t
}

// pairs applies an operation to every value of a with every value of b.
func (c *calculator) pairs(a, b tally, apply func(a, b int64) int64) tally {
	c.charge(float64(len(a.ways))*float64(len(b.ways)), a.bits()+b.bits())
	t := tally{counts[int64]{}, product(a.outOf, b.outOf)}
	for x, xWays := range a.ways {
		for y, yWays := range b.ways {
			t.ways.add(apply(x, y), xWays, yWays)
		}
		checkSize(len(t.ways))
	}
	return t
}

func (c *calculator) sum(a, b tally) tally {
	aLow, aSpread := a.bounds()
	bLow, bSpread := b.bounds()
	spread := aSpread + bSpread
	if sparse := int64(len(a.ways))*int64(len(b.ways)) <= 4*spread; sparse || spread >= maxOutcomes {
		return c.pairs(a, b, notation.Added.Apply)
	}
	outOf := product(a.outOf, b.outOf)
	width := c.fields(spread, outOf)
	return unpack(product(a.packed(width), b.packed(width)), width, aLow+bLow, outOf)
}

// repeated returns the sum of n dice.
func (c *calculator) repeated(die tally, n int) tally {
	low, spread := die.bounds()
	spread *= int64(n)
	checkSize(spread + 1)
	c.charge(1, n*die.bits())
	outOf := power(die.outOf, n)
	width := c.fields(spread, outOf)
	return unpack(power(die.packed(width), n), width, low*int64(n), outOf)
}

// fields charges for a packed product, and returns the width of its fields.
func (c *calculator) fields(spread int64, outOf *big.Int) (width int) {
	width = outOf.BitLen()/8 + 1
	c.charge(float64(spread), 0)
	c.charge(2, int(min(8*int64(width)*(spread+1), math.MaxInt32)))
	return width
}

// A tally counts the ways to roll each value, out of some number that are
// equally likely. Any that are missing are unresolved.
type tally struct {
	ways  counts[int64]
	outOf *big.Int
}

// counts holds no zeros.
type counts[K comparable] map[K]*big.Int

// add counts a times b more ways to k.
func (c counts[K]) add(k K, a, b *big.Int) {
	if ways := product(a, b); c[k] != nil {
		c[k].Add(c[k], ways)
	} else if ways.Sign() != 0 {
		c[k] = ways
	}
}

var one = big.NewInt(1)

func product(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

func power(a *big.Int, n int) *big.Int { return new(big.Int).Exp(a, big.NewInt(int64(n)), nil) }

func certain(v int64) tally { return tally{counts[int64]{v: one}, one} }

func (t tally) values() []int64 { return slices.Sorted(maps.Keys(t.ways)) }

func (t tally) bits() int { return t.outOf.BitLen() }

func (t tally) resolved() *big.Int {
	sum := new(big.Int)
	for _, ways := range t.ways {
		sum.Add(sum, ways)
	}
	return sum
}

// bounds returns the lowest value, and how far above it the highest is.
func (t tally) bounds() (low, spread int64) {
	values := t.values()
	return values[0], values[len(values)-1] - values[0]
}

func (t tally) negated() tally {
	turned := tally{counts[int64]{}, t.outOf}
	for v, ways := range t.ways {
		turned.ways[-v] = ways
	}
	return turned
}

// packed writes the counts side by side in one number, each in a field of
// width bytes. Multiplying two such numbers adds their dice, far faster than
// pairing their values would (Kronecker substitution).
func (t tally) packed(width int) *big.Int {
	low, spread := t.bounds()
	fields := make([]byte, int(spread+1)*width)
	for v, ways := range t.ways {
		end := len(fields) - int(v-low)*width
		ways.FillBytes(fields[end-width : end])
	}
	return new(big.Int).SetBytes(fields)
}

func unpack(packed *big.Int, width int, low int64, outOf *big.Int) tally {
	t, fields := tally{counts[int64]{}, outOf}, packed.Bytes()
	for v, end := low, len(fields); end > 0; v, end = v+1, end-width {
		t.ways.add(v, new(big.Int).SetBytes(fields[max(0, end-width):end]), one)
	}
	return t
}
