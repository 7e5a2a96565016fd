// Package odds works out the exact odds of anything that rolls dice.
//
// [Of] gives the distribution of a dice expression, in fractions. [Each] runs a
// function once for every way in which its dice can fall. For the odds of a
// whole fight, see package encounter.
//
// Nothing here samples. Probability that was not followed to its end is
// reported as unresolved, and work that is too large is refused with
// [ErrTooMany]; package sim gives estimates.
package odds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/internal/notation"
	"github.com/frayrpg/fray/internal/markov"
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
	// Win, Tie and Lose are the chances of the first of two opposed rolls, as in
	// "4dF+3 vs 4dF+2", whose Outcomes are margins. For any other roll they are nil.
	Win, Tie, Lose *big.Rat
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
	if expr == nil || expr.String() == "" {
		return nil, errors.New("the dice expression is empty: make one with dice.Parse")
	}
	if options.Depth < 0 || options.Depth > MaxDepth {
		return nil, fmt.Errorf("the depth of explosions must be 1 to %d, not %d", MaxDepth, options.Depth)
	}
	root, _, err := notation.Parse(expr.String()) // a dice.Expr keeps its own tree private
	if err != nil {
		return nil, err
	}
	c := calculator{depth: cmp.Or(options.Depth, DefaultDepth)}
	t, err := c.run(root)
	if err != nil {
		return nil, fmt.Errorf("cannot work out the odds of %.60q: %w", expr.String(), err)
	}
	d := t.distribution()
	if d.Unresolved.Sign() > 0 {
		d.Depth = c.depth
	}
	if root.Op == notation.Opposed {
		d.sumByWinner()
	}
	return d, nil
}

// sumByWinner fills in Win, Tie and Lose.
func (d *Distribution) sumByWinner() {
	d.Win, d.Tie, d.Lose = new(big.Rat), new(big.Rat), new(big.Rat)
	for _, o := range d.Outcomes {
		switch {
		case o.Value < 0:
			d.Lose.Set(o.AtMost)
		case o.Value == 0:
			d.Tie.Set(o.P)
		default:
			d.Win.Set(o.AtLeast)
			return
		}
	}
}

func (c *calculator) node(n *notation.Node) tally {
	switch n.Op {
	case notation.Constant:
		return certain(n.Value)
	case notation.Rolled:
		return checked(c.pool(n.Pool))
	case notation.Chosen:
		return checked(c.group(n.Group.Members, n.Group.Choice))
	case notation.Grouped:
		return c.node(n.Left)
	case notation.Negated:
		return checked(c.sum(certain(0), c.node(n.Left).negated()))
	case notation.Added:
		return checked(c.sum(c.node(n.Left), c.node(n.Right)))
	case notation.Subtracted, notation.Opposed:
		return checked(c.sum(c.node(n.Left), c.node(n.Right).negated()))
	default:
		return checked(c.pairs(c.node(n.Left), c.node(n.Right), n.Op.Apply))
	}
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

// ErrTooMany matches the error of work that is refused for its size.
var ErrTooMany error = markov.ErrTooMany

// Each calls run once for every way in which the dice that it rolls can fall,
// and returns the chance of each result. run must take all its chance from the
// roller, and start afresh each time.
//
// Fudge dice come as totals; [dice.Roller.Reveal] gives their faces, and only
// then are those told apart. A run whose chance has fallen below 1e-17 is cut
// short: its roller fails, and it counts as unresolved. More than four million
// ways are refused with [ErrTooMany].
func Each[Result comparable](ctx context.Context, run func(*dice.Roller) (Result, error)) (chances map[Result]float64, unresolved float64, err error) {
	chances = map[Result]float64{}
	var result Result
	unresolved, err = markov.Each(ctx, func(r *dice.Roller) (err error) {
		result, err = run(r)
		return err
	}, func(p float64) error {
		chances[result] += p
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	return chances, unresolved, nil
}
