package odds

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/door"
	"github.com/frayrpg/fray/internal/formula"
)

// The default and the limit of [Options.Depth].
const (
	DefaultDepth = 10
	MaxDepth     = 100
)

// Options are for [Of].
type Options struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Depth is how many times each die may explode. 0 is [DefaultDepth].
	Depth int
}

// A Distribution is the chance of each total of an expression.
type Distribution struct {
	Outcomes []Outcome // from the lowest
	// Unresolved is the chance that some die explodes more than Depth times.
	// Those rolls are in no outcome, so with the outcomes it adds up to 1.
	Unresolved *big.Rat
	// Depth is 0 if no die explodes.
	Depth int
	// Mean is that of the rolls that are resolved.
	Mean *big.Rat
}

// An Outcome is a total, with the chance of rolling exactly that, that or
// more, and that or less.
type Outcome struct {
	Value              int
	P, AtLeast, AtMost *big.Rat
}

// Of returns the exact distribution of an expression. One that is too large is
// refused with an error that matches [ErrTooMany] and names the limit.
func Of(expr *dice.Expr, options Options) (*Distribution, error) {
	root := dice.Door[door.Key]{}.Formula(expr)
	if root == nil {
		return nil, errors.New("the dice expression is empty: make one with dice.Parse")
	}
	if options.Depth < 0 || options.Depth > MaxDepth {
		return nil, fmt.Errorf("the depth of explosions must be 1 to %d, not %d", MaxDepth, options.Depth)
	}
	c := calculator{depth: cmp.Or(options.Depth, DefaultDepth)}
	t := c.node(root)
	if c.afford(float64(len(t.ways))*reducingCost, t.bits()); c.err != nil {
		return nil, fmt.Errorf("cannot work out the odds of %.60q: %w", expr.String(), c.err)
	}
	d := t.distribution()
	if d.Unresolved.Sign() > 0 {
		d.Depth = c.depth
	}
	return d, nil
}

func (c *calculator) node(n *formula.Node) tally {
	switch {
	case c.err != nil:
		return certain(0)
	case n.Pool != nil:
		return c.checked(c.pool(n.Pool))
	case n.Members != nil:
		return c.checked(c.group(n.Members, n.Choice))
	case n.Left == nil:
		return certain(n.Value)
	}
	left, right := c.node(n.Left), c.node(n.Right)
	if n.Sign != 0 {
		return c.checked(c.sum(left, right.times(n.Sign)))
	}
	return c.checked(c.pairs(left, right, n.Apply))
}

func (t tally) distribution() *Distribution {
	resolved, moment, below := t.resolved(), new(big.Int), new(big.Int)
	share := func(ways *big.Int) *big.Rat { return new(big.Rat).SetFrac(ways, t.outOf) }
	d := &Distribution{Unresolved: share(new(big.Int).Sub(t.outOf, resolved))}
	for _, v := range t.values() {
		ways := t.ways[v]
		atLeast := share(new(big.Int).Sub(resolved, below))
		d.Outcomes = append(d.Outcomes, Outcome{int(v), share(ways), atLeast, share(below.Add(below, ways))})
		moment.Add(moment, product(ways, big.NewInt(v)))
	}
	d.Mean = new(big.Rat).SetFrac(moment, resolved)
	return d
}
