package odds

import (
	"context"
	"errors"

	"github.com/frayrpg/fray/dice"
)

// Each calls run once for every way in which the dice that it rolls can fall,
// and returns the chance of each result. run must take all its chance from the
// roller, and start afresh each time.
//
// Fudge dice come as totals; [dice.Roller.Reveal] gives their faces, and only
// then are those told apart. A run whose chance has become [Negligible] is cut
// short: its roller fails, and it counts as unresolved. More than [MaxWays]
// ways are refused with [ErrTooMany].
func Each[Result comparable](ctx context.Context, run func(*dice.Roller) (Result, error)) (chances map[Result]float64, unresolved float64, err error) {
	chances = map[Result]float64{}
	var result Result
	_, unresolved, err = newDealer().each(ctx, func(r *dice.Roller) (err error) {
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

// A dealer is an enumerator with its roller.
type dealer struct {
	hand   enumerator
	roller *dice.Roller
}

func newDealer() *dealer {
	d := new(dealer)
	d.roller = dice.FromHand(&d.hand)
	return d
}

// each calls run for each way, and then weigh with its chance.
func (d *dealer) each(ctx context.Context, run func(*dice.Roller) error, weigh func(p float64) error) (ways int64, unresolved float64, err error) {
	e, covered := &d.hand, 0.0
	e.choices = e.choices[:0]
	for more := true; more; more = e.advance() {
		if ways%256 == 0 && ctx.Err() != nil {
			return 0, 0, ctx.Err()
		}
		if ways++; hopeless(ways, covered) {
			return 0, 0, tooMany("the dice of one step can fall in over %d ways", MaxWays)
		}
		e.begin()
		switch err = run(d.roller); {
		case errors.Is(e.err, errNegligible):
			unresolved, err = unresolved+e.p, nil
			*d.roller = *dice.FromHand(e)
		case e.err != nil || err == nil && e.made < len(e.choices):
			err = errFickle
		case err == nil:
			if err = d.roller.Err(); err == nil {
				err = weigh(e.p)
			}
		}
		if err != nil {
			return 0, 0, err
		}
		covered += e.p
	}
	return ways, unresolved, nil
}

// hopeless reports whether there are too many ways. The likeliest come first,
// so a long start that has covered very little shows it early.
func hopeless(ways int64, covered float64) bool {
	const longStart = 20_000
	return ways > MaxWays || ways > longStart && float64(ways) > covered*MaxWays*4
}
