// Package markov lists every way in which dice can fall, and follows a fight from
// state to state through its rounds, as a Markov chain. A state is known by a key,
// which holds all that its future depends on but the number of the round.
package markov

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/frayrpg/fray/internal/private"
)

// ErrTooMany matches the error of work that is refused for its size.
var ErrTooMany = errors.New("too many states for exact odds")

// negligible is the chance below which a run of dice, or a state in one round,
// is not followed further and counts as unresolved. It is what lets dice that
// explode and fights that may never end be solved.
const negligible = 1e-17

// The limits on [Each] and [Solve].
const (
	// maxWays is the most ways in which the dice of one step may fall, and
	// maxMergePoints the most merge points that they may pass through.
	maxWays        = 4_000_000
	maxMergePoints = 50_000
	// defaultMaxMemory and defaultMaxWork stand in for a zero in [Limits].
	defaultMaxMemory = 512 << 20
	defaultMaxWork   = 40_000_000
)

// A weight is how many ordinary steps one step of a chain counts as. The time
// and memory that a step takes grow with the state, as a round's do with the
// number of combatants, so every limit that counts steps shrinks in proportion.
type weight int64

// weightOf goes by the key of a state. That of a fight of six weighs 1.
func weightOf(key string) weight {
	const bytesPerStep = 16
	return weight(max(1, len(key)/bytesPerStep))
}

// share returns how many steps of this weight come to n ordinary ones.
func (w weight) share(n int64) int64 { return max(1, n/int64(w)) }

// Workers returns how many goroutines to start when n are asked for; 0 is one for
// each core. Each holds a copy of the work, so no more start than there are cores,
// or 8 if that is more.
func Workers(n int) int {
	cores := runtime.GOMAXPROCS(0)
	return min(cmp.Or(n, cores), max(cores, 8))
}

// Limits bound [Solve], as encounter.OddsOptions documents. A step from a large
// state counts as several toward MaxWork.
type Limits struct {
	MaxMemory, MaxWork int64
	Workers            int
	// Progress, if set, is told now and then how many states have been found.
	Progress func(states int)
}

func tooMany(format string, limit int64) error {
	return fmt.Errorf("%w: %s; sim gives an estimate", ErrTooMany, fmt.Sprintf(format, limit))
}

// A Solution is how a fight ends.
type Solution struct {
	Endings map[string]float64 // the chance of each, by winner
	// MeanRounds is the last round, on average over what is resolved.
	MeanRounds float64
	// Unresolved is the sum of the negligible chances that were not followed.
	// No ending's chance is short by more than this.
	Unresolved float64
	States     int // how many were reached
}

var errNoRoom = errors.New("no room")

// Solve works out the chance of each ending from each of some states, which share the steps
// that are run. It carries probability forward through the rounds until none is left. States
// may recur. The result is the same, to the last bit, for any number of workers.
//
// A step is run under the terms of [Each]: once for each way, however often its
// state recurs, unless it could reach the last round, or a rule makes something new of the round.
//
// Solve fails with a step's error, with the context's, or with [ErrTooMany].
func Solve(ctx context.Context, fight private.States, starts []string, limits Limits) (solutions []*Solution, err error) {
	if limits.MaxMemory < 0 || limits.MaxWork < 0 || limits.Workers < 0 {
		return nil, errors.New("the limits on memory, work and workers cannot be negative")
	}
	limits.MaxMemory, limits.MaxWork = cmp.Or(limits.MaxMemory, defaultMaxMemory), cmp.Or(limits.MaxWork, defaultMaxWork)
	limits.Workers = Workers(limits.Workers)
	w := weightOf(string(fight.NewCursor(private.Guide{}).Key()))
	limits.MaxWork = w.share(limits.MaxWork)
	s := &solver{
		Limits: limits, fight: fight, weight: w,
		numbers: map[string]int32{}, endings: map[string]int32{}, due: map[int]*distribution{},
	}
	for _, start := range starts {
		solved, err := s.solve(ctx, start)
		if err != nil {
			return nil, err
		}
		solutions = append(solutions, solved)
	}
	return solutions, nil
}

func (s *solver) solve(ctx context.Context, start string) (*Solution, error) {
	clear(s.ended)
	s.moment, s.unresolved, s.followed = 0, 0, 0
	s.now, s.lastRound = s.fight.Rounds()
	s.distributionAt(s.now).add(s.number(start), 1)
	for len(s.due) > 0 {
		s.now = slices.Min(slices.Collect(maps.Keys(s.due)))
		d := s.due[s.now]
		delete(s.due, s.now)
		if err := s.advance(ctx, d); err != nil {
			return nil, err
		}
		d.states = d.states[:0]
		s.spare = append(s.spare, d)
	}
	return s.solution(), nil
}

type solver struct {
	Limits
	fight     private.States
	weight    weight
	explorers []*explorer

	states  []state
	numbers map[string]int32 // of the states, by key
	endings map[string]int32

	now, lastRound int
	due            map[int]*distribution // by round
	spare          []*distribution

	ended              []float64
	moment, unresolved float64

	budget
}

type state struct {
	key      string
	variants []variant
}

// A variant is the moves from a state in any round before the last in which its step has
// this [private.Result.Timing]. Most states have one, with no timing.
type variant struct {
	timing     string
	edges      []edge
	unresolved float64
	longest    int
}

// maxVariants bounds what is kept of a state under a rule that does something new in each round.
const maxVariants = 4

func (st *state) variant(timing []byte, roundsLeft int) *variant {
	for i := range st.variants {
		if v := &st.variants[i]; v.timing == string(timing) && v.longest < roundsLeft {
			return v
		}
	}
	return nil
}

type edge struct {
	to      int32 // a state, or the complement of an ending
	elapsed int32
	p       float64
}

// A distribution is the chance of being in each state in one round.
type distribution struct {
	p      []float64
	states []int32
}

func (d *distribution) add(state int32, p float64) {
	if short := int(state) + 1 - len(d.p); short > 0 {
		d.p = append(d.p, make([]float64, short)...)
	}
	if d.p[state] == 0 && p > 0 {
		d.states = append(d.states, state)
	}
	d.p[state] += p
}

func (d *distribution) take(state int32) (p float64) {
	p, d.p[state] = d.p[state], 0
	return p
}

func (s *solver) distributionAt(round int) *distribution {
	d := s.due[round]
	if d == nil {
		if last := len(s.spare) - 1; last >= 0 {
			d, s.spare = s.spare[last], s.spare[:last]
		} else {
			d = new(distribution)
		}
		s.due[round] = d
	}
	return d
}

func (s *solver) number(key string) int32 {
	n, ok := s.numbers[key]
	if !ok {
		n = int32(len(s.states))
		s.numbers[key], s.states = n, append(s.states, state{key: key})
		s.bytes += stateBytes + int64(len(key))
	}
	return n
}

func (s *solver) ending(name string) int32 {
	n, ok := s.endings[name]
	if !ok {
		n = int32(len(s.ended))
		s.endings[name], s.ended = n, append(s.ended, 0)
		s.bytes += stateBytes + int64(len(name))
	}
	return n
}

// advance moves every state in d on by one step.
func (s *solver) advance(ctx context.Context, d *distribution) error {
	var unknown []int32
	slices.Sort(d.states) // which keeps the tables' reads close together
	for _, n := range d.states {
		switch known := s.states[n].variant(nil, s.lastRound-s.now); {
		case d.p[n] < negligible:
			s.unresolved += d.take(n)
		case known != nil:
			s.spread(d.take(n), known)
		default:
			unknown = append(unknown, n)
		}
	}
	for len(unknown) > 0 {
		batch := unknown[:min(max(s.batch, 1), len(unknown))]
		unknown = unknown[len(batch):]
		var ways int64
		for i, t := range s.exploreAll(ctx, batch) {
			if errors.Is(t.err, errNoRoom) {
				return s.outOfMemory()
			} else if t.err != nil {
				return t.err
			}
			s.spread(d.take(batch[i]), s.learn(batch[i], &t))
			ways += t.ways
		}
		if s.Progress != nil {
			s.Progress(len(s.states))
		}
		if err := s.charge(ways, len(batch), len(unknown)); err != nil {
			return err
		}
		if err := s.refuseIfTooLarge(ctx); err != nil {
			return err
		}
	}
	return cmp.Or(ctx.Err(), s.within(0))
}

// learn numbers the states that some transitions lead to, and keeps the edges if they
// will serve again.
func (s *solver) learn(from int32, t *transitions) *variant {
	if t.same != nil {
		return t.same
	}
	edges := make([]edge, len(t.list))
	for i, b := range t.list {
		edges[i] = edge{elapsed: int32(b.elapsed), p: b.p}
		if b.ended {
			edges[i].to = ^s.ending(b.to)
		} else {
			edges[i].to = s.number(b.to)
		}
	}
	v := variant{t.timing, edges, t.unresolved, t.longest}
	if st := &s.states[from]; !t.readsRound && s.now+t.longest < s.lastRound {
		if len(st.variants) == maxVariants {
			s.bytes -= st.variants[0].bytes()
			st.variants = slices.Delete(st.variants, 0, 1)
		}
		st.variants, s.bytes = append(st.variants, v), s.bytes+v.bytes()
	}
	return &v
}

func (v *variant) bytes() int64 { return edgeBytes*int64(len(v.edges)) + int64(len(v.timing)) }

func (s *solver) spread(p float64, v *variant) {
	s.unresolved += p * v.unresolved
	s.followed += int64(len(v.edges))
	var next *distribution
	var elapsed int32
	for _, e := range v.edges {
		if e.to < 0 {
			s.ended[^e.to] += p * e.p
			s.moment += p * e.p * float64(s.now+int(e.elapsed))
			continue
		}
		if next == nil || e.elapsed != elapsed {
			next, elapsed = s.distributionAt(s.now+int(e.elapsed)), e.elapsed
		}
		next.add(e.to, p*e.p)
	}
}

func (s *solver) solution() *Solution {
	solved := &Solution{Endings: map[string]float64{}, Unresolved: s.unresolved, States: len(s.states)}
	resolved := 0.0
	for _, p := range s.ended {
		resolved += p
	}
	for name, n := range s.endings {
		solved.Endings[name] = min(s.ended[n], 1) // rounding may pass it
	}
	if resolved > 0 {
		solved.MeanRounds = s.moment / resolved
	}
	return solved
}

const (
	// What the tables hold for a state, besides its key, and for an edge.
	stateBytes        = 160
	edgeBytes         = 16
	distributionBytes = 12 // for each state

	// edgesPerStep is how many known edges can be followed for the work of
	// running one step, and passWork is the work of moving a distribution on at all.
	edgesPerStep = 32
	passWork     = 8

	// A batch of states is explored between checks on the limits.
	batchWays          = 200_000
	minBatch, maxBatch = 8, 2048
)

// A budget is what a solver has spent.
type budget struct {
	bytes    int64
	ways     int64 // steps that were run
	followed int64 // edges
	explored int   // states, once for each time
	batch    int   // how many to explore next
	surveyed bool
}

// charge counts a batch of states, and sizes the next. waiting is how many more
// are to be explored in this round.
func (s *solver) charge(ways int64, states, waiting int) error {
	first, rate := s.explored == 0, ways/int64(states)
	s.ways, s.explored = s.ways+ways, s.explored+states
	s.batch = int(max(minBatch, min(s.weight.share(batchWays)/rate, maxBatch, 2*int64(s.batch))))
	if first {
		return s.within(0) // an opening step, with its initiative, is no guide to the rest
	}
	rate = min(rate, s.ways/int64(s.explored))
	return s.within(rate * int64(max(waiting, len(s.states)-s.explored)))
}

// within checks the limits, given the work that is foreseen.
func (s *solver) within(foreseen int64) error {
	s.followed += passWork * edgesPerStep
	if s.ways+s.followed/edgesPerStep+foreseen > s.MaxWork {
		return tooMany("they would take over %d steps to solve", s.MaxWork)
	}
	bytes := s.bytes + distributionBytes*int64(len(s.states))*int64(len(s.due)+len(s.spare)+1)
	if bytes+s.fight.Memory() > s.MaxMemory {
		return s.outOfMemory()
	}
	return nil
}

func (s *solver) outOfMemory() error {
	if s.MaxMemory < 1<<20 {
		return tooMany("they would take over %d bytes of memory", s.MaxMemory)
	}
	return tooMany("they would take over %d MiB of memory", s.MaxMemory>>20)
}
