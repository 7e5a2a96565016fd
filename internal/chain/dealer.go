package chain

import (
	"context"
	"errors"
	"slices"

	"github.com/frayrpg/fray/dice"
)

// A dealer goes through the ways of one step at a time.
type dealer struct {
	hand   enumerator
	roller *dice.Roller
	weight weight

	junctions []junction     // in the order in which they were met
	waiting   map[string]int // the places of those yet to be gone on from
}

// A junction is a point in a step, with one way to reach it and the chance of all.
type junction struct {
	key     string
	choices []choice
	p       float64
}

func newDealer(w weight) *dealer {
	d := &dealer{weight: w, waiting: map[string]int{}}
	d.roller = dice.FromHand(&d.hand)
	return d
}

// Each calls run once for every way in which the dice that it rolls can fall and,
// if it ran to its end, weigh with the chance of that way. run must take all its
// chance from the roller, and start afresh each time. The chance of the ways
// that were cut short as negligible is returned.
func Each(ctx context.Context, run func(*dice.Roller) error, weigh func(p float64) error) (unresolved float64, err error) {
	_, unresolved, err = newDealer(1).each(ctx, run, weigh)
	return unresolved, err
}

// meet is the dealer's [Meet].
func (d *dealer) meet(key func() []byte) bool {
	e := &d.hand
	// Dice that wait to be served again are no part of the key.
	if e.err != nil || e.made <= e.fixed || e.head < len(e.dealt) {
		return e.err == nil
	}
	k := key()
	i, ok := d.waiting[string(k)]
	if !ok {
		i = len(d.junctions)
		d.junctions = append(d.junctions, junction{key: string(k), choices: slices.Clone(e.choices[:e.made])})
		d.waiting[d.junctions[i].key] = i
	}
	d.junctions[i].p += e.p
	e.err = errMet
	return false
}

// each calls run for each way and, if it ran to its end, weigh with its chance.
func (d *dealer) each(ctx context.Context, run func(*dice.Roller) error, weigh func(p float64) error) (ways int64, unresolved float64, err error) {
	e := &d.hand
	mostWays, mostJunctions := d.weight.share(maxWays), d.weight.share(maxJunctions)
	clear(d.waiting)
	d.junctions = append(d.junctions[:0], junction{p: 1})
	for i := 0; i < len(d.junctions); i++ {
		from, before, covered := d.junctions[i], ways, 0.0
		delete(d.waiting, from.key)
		e.choices, e.fixed = append(e.choices[:0], from.choices...), len(from.choices)
		for more := true; more; more = e.advance() {
			if ways%256 == 0 && ctx.Err() != nil {
				return 0, 0, ctx.Err()
			}
			if ways++; ways > mostWays || d.hopeless(ways-before, covered/from.p) {
				return 0, 0, tooMany("the dice of one step can fall in over %d ways", mostWays)
			}
			if int64(len(d.junctions)) > mostJunctions {
				return 0, 0, tooMany("one step passes through over %d of them", mostJunctions)
			}
			e.begin(from.p)
			if err := d.settle(run(d.roller), weigh); err != nil {
				return 0, 0, err
			}
			if covered += e.p; e.err != nil && errors.Is(e.err, errNegligible) {
				unresolved += e.p
			}
		}
	}
	return ways, unresolved, nil
}

// settle takes the error of a run, and returns any that is not the dealer's doing.
func (d *dealer) settle(err error, weigh func(p float64) error) error {
	switch e := &d.hand; {
	case e.err != nil && !errors.Is(e.err, errFickle):
		d.roller.Rewind(dice.Mark{}) // which clears its error
		return nil
	case e.err != nil || err == nil && e.made < len(e.choices):
		return errFickle
	case err != nil:
		return err
	case d.roller.Err() != nil:
		return d.roller.Err()
	default:
		return weigh(e.p)
	}
}

// hopeless reports whether there will be too many ways. The likeliest come
// first, so a long start that has covered very little shows it early.
func (d *dealer) hopeless(ways int64, covered float64) bool {
	const longStart = 20_000
	return ways > d.weight.share(longStart) && float64(ways) > covered*float64(d.weight.share(4*maxWays))
}
