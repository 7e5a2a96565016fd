package markov

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/private"
)

// An enumerator goes through the ways of one step at a time.
type enumerator struct {
	path   path
	roller *dice.Roller
	weight weight

	mergePoints []mergePoint   // in the order in which they were reached
	waiting     map[string]int // the places of the merge points that are still to be continued
}

// A mergePoint is a point in a step, with one way to reach it and the chance of all.
type mergePoint struct {
	key     string
	choices []choice
	p       float64
}

func newEnumerator(w weight) *enumerator {
	e := &enumerator{weight: w, waiting: map[string]int{}}
	e.roller = dice.FromHand(&e.path)
	return e
}

// Each calls run once for every way in which the dice that it rolls can fall and,
// if it ran to its end, weigh with the chance of that way. run must take all its
// chance from the roller, and start afresh each time. The chance of the ways
// that were cut short as negligible is returned.
func Each(ctx context.Context, run func(*dice.Roller) error, weigh func(p float64) error) (unresolved float64, err error) {
	return EachGuided(ctx, func(private.Guide) func(*dice.Roller) error { return run }, weigh)
}

// EachGuided is [Each] for a run that groups its rolls. start makes it.
func EachGuided(ctx context.Context, start func(private.Guide) func(*dice.Roller) error, weigh func(p float64) error) (unresolved float64, err error) {
	e := newEnumerator(1)
	_, unresolved, err = e.each(ctx, start(private.Guide{Pick: e.path.pick}), weigh)
	return unresolved, err
}

// merge is a [private.MergeFunc]. The rest of the step depends only on the key, so
// all the paths that lead here stop, and later go on as one.
func (e *enumerator) merge(key func() []byte) bool {
	pa := &e.path
	// Dice that wait to be served again are no part of the key.
	if pa.err != nil || pa.made <= pa.fixed || pa.head < len(pa.answers) {
		return pa.err == nil
	}
	k := key()
	i, ok := e.waiting[string(k)]
	if !ok {
		i = len(e.mergePoints)
		e.mergePoints = append(e.mergePoints, mergePoint{key: string(k), choices: slices.Clone(pa.choices[:pa.made])})
		e.waiting[e.mergePoints[i].key] = i
	}
	e.mergePoints[i].p += pa.p
	pa.err = errMerged
	return false
}

// each calls run for each way and, if it ran to its end, weigh with its chance.
func (e *enumerator) each(ctx context.Context, run func(*dice.Roller) error, weigh func(p float64) error) (ways int64, unresolved float64, err error) {
	pa := &e.path
	mostWays, mostMergePoints := e.weight.share(maxWays), e.weight.share(maxMergePoints)
	clear(e.waiting)
	e.mergePoints = append(e.mergePoints[:0], mergePoint{p: 1})
	for i := 0; i < len(e.mergePoints); i++ {
		from, before, covered := e.mergePoints[i], ways, 0.0
		delete(e.waiting, from.key)
		pa.choices, pa.fixed = append(pa.choices[:0], from.choices...), len(from.choices)
		for more := true; more; more = pa.advance() {
			if ways%256 == 0 && ctx.Err() != nil {
				return 0, 0, ctx.Err()
			}
			if ways++; ways > mostWays || e.hopeless(ways-before, covered/from.p) {
				return 0, 0, tooMany("the dice of one step can fall in over %d ways", mostWays)
			}
			if int64(len(e.mergePoints)) > mostMergePoints {
				return 0, 0, tooMany("one step passes through over %d of them", mostMergePoints)
			}
			pa.begin(from.p)
			if err := e.settle(run(e.roller), weigh); err != nil {
				return 0, 0, err
			}
			if pa.err == errKnown { //nolint:errorlint // it is never wrapped
				return ways, 0, nil
			}
			if covered += pa.p; pa.err != nil && errors.Is(pa.err, errNegligible) {
				unresolved += pa.p
			}
		}
	}
	return ways, unresolved, nil
}

// settle takes the error of a run, and returns any that is not the enumerator's doing.
func (e *enumerator) settle(err error, weigh func(p float64) error) error {
	switch pa := &e.path; {
	case pa.err != nil && !errors.Is(pa.err, errNotRepeatable):
		e.roller.Rewind(dice.Mark{}) // which clears its error
		return nil
	case pa.err != nil || err == nil && pa.made < len(pa.choices):
		return errNotRepeatable
	case err != nil:
		return err
	case e.roller.Err() != nil:
		return e.roller.Err()
	default:
		return weigh(pa.p)
	}
}

// hopeless reports whether there will be too many ways. The likeliest come
// first, so a long start that has covered very little shows it early.
func (e *enumerator) hopeless(ways int64, covered float64) bool {
	const longStart = 20_000
	return ways > e.weight.share(longStart) && float64(ways) > covered*float64(e.weight.share(4*maxWays))
}

// transitions are all the moves from one state.
type transitions struct {
	list       []transition
	unresolved float64
	ways       int64
	longest    int // the most rounds that a move takes
	readsRound bool
	timing     string
	same       *variant // in place of the list: they are known already
	err        error
}

type transition struct {
	to      string
	ended   bool
	elapsed int
	p       float64
}

// An explorer works out transitions, on one goroutine at a time.
type explorer struct {
	*enumerator
	cursor private.Cursor
	places map[string]int // in the list of transitions, by label
	label  []byte
}

// explore gives up if the transitions would hold more than room bytes.
func (x *explorer) explore(ctx context.Context, from *state, round, roundsLeft int, room int64) (t transitions) {
	const mostGuessed = 32
	t.list = make([]transition, 0, min(len(x.places)+2, mostGuessed)) // about as many as the last state had
	clear(x.places)
	var after private.Result
	first := true
	t.ways, t.unresolved, t.err = x.each(ctx, func(r *dice.Roller) (err error) {
		x.cursor.Load(from.key, round)
		after, err = x.cursor.Step(r)
		t.readsRound = t.readsRound || after.RoundRead
		if first && (err == nil || x.path.err != nil) {
			if t.same = from.variant(after.Timing, roundsLeft); t.same != nil && !t.readsRound {
				x.path.err = errKnown
			} else {
				t.same, t.timing = nil, string(after.Timing)
			}
		}
		first = false
		return err
	}, func(p float64) error {
		// The label is the rounds that passed, whether the fight is over, and where it led.
		elapsed := after.Round - round
		x.label = binary.AppendUvarint(x.label[:0], uint64(elapsed)<<1)
		prefix := len(x.label)
		if after.Over {
			x.label[0] |= 1
			x.label = append(x.label, after.Winner...)
		} else {
			x.label = append(x.label, x.cursor.Key()...)
		}
		if i, ok := x.places[string(x.label)]; ok {
			t.list[i].p += p
			return nil
		}
		label := string(x.label)
		x.places[label], t.longest = len(t.list), max(t.longest, elapsed)
		t.list = append(t.list, transition{label[prefix:], after.Over, elapsed, p})
		if room -= stateBytes + int64(len(label)); room < 0 {
			return errNoRoom
		}
		return nil
	})
	return t
}

// exploreAll returns the transitions of some states in their order, whichever
// goroutine works out each. Those after one that fails may be left empty.
func (s *solver) exploreAll(ctx context.Context, states []int32) []transitions {
	all := make([]transitions, len(states))
	room := s.MaxMemory / int64(len(states))
	var (
		next   atomic.Int64
		failed atomic.Bool
		group  sync.WaitGroup
	)
	work := func(x *explorer) {
		for !failed.Load() {
			i := int(next.Add(1)) - 1
			if i >= len(states) {
				return
			}
			if all[i] = x.explore(ctx, &s.states[states[i]], s.now, s.lastRound-s.now, room); all[i].err != nil {
				failed.Store(true)
			}
		}
	}
	workers := min(s.Workers, len(states))
	for len(s.explorers) < workers {
		e := newEnumerator(s.weight)
		guide := private.Guide{Merge: e.merge, Pick: e.path.pick, Rolled: func() bool { return e.path.made > 0 }}
		s.explorers = append(s.explorers, &explorer{enumerator: e, cursor: s.fight.NewCursor(guide), places: map[string]int{}})
	}
	for _, x := range s.explorers[1:workers] {
		group.Go(func() { work(x) })
	}
	work(s.explorers[0])
	group.Wait()
	return all
}
