package odds

import (
	"maps"
	"math/big"
	"slices"
)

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

func (t tally) times(sign int64) tally {
	turned := tally{counts[int64]{}, t.outOf}
	for v, ways := range t.ways {
		turned.ways[v*sign] = ways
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
