package markov

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
)

// A Solution is how a [Chain] ends.
type Solution struct {
	Endings map[string]float64 // the chance of each
	// MeanTime is the time at the end, on average over what is resolved.
	MeanTime float64
	// Unresolved is the sum of the negligible chances that were not followed.
	// No ending's chance is short by more than this.
	Unresolved float64
	States     int // how many were reached
}

var (
	errBackward = errors.New("a step cannot take less than no time")
	errNoRoom   = errors.New("no room")
)

// Solve works out the chance of each ending, by carrying probability forward
// through time until none is left. States may recur. The result is the same,
// to the last bit, for any number of workers.
//
// It fails with a step's error, with the context's, or with [ErrTooMany].
func Solve(ctx context.Context, chain Chain, limits Limits) (*Solution, error) {
	if chain.NewStep == nil {
		return nil, errors.New("the chain has no NewStep")
	}
	if limits.MaxMemory < 0 || limits.MaxWork < 0 || limits.Workers < 0 {
		return nil, errors.New("the limits on memory, work and workers cannot be negative")
	}
	chain.Deadline = cmp.Or(chain.Deadline, math.MaxInt)
	limits.MaxMemory, limits.MaxWork = cmp.Or(limits.MaxMemory, defaultMaxMemory), cmp.Or(limits.MaxWork, defaultMaxWork)
	limits.Workers = Workers(limits.Workers)
	w := weightOf(chain.Start)
	limits.MaxWork = w.share(limits.MaxWork)
	s := &solver{
		Chain: chain, Limits: limits, weight: w, now: chain.Time,
		numbers: map[string]int32{}, endings: map[string]int32{}, due: map[int]*distribution{},
	}
	s.distributionAt(s.now).add(s.number(chain.Start), 1)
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
	Chain
	Limits
	weight    weight
	explorers []*explorer

	states  []state
	numbers map[string]int32 // of the states, by key
	endings map[string]int32

	now   int
	due   map[int]*distribution // by time
	spare []*distribution

	ended              []float64
	moment, unresolved float64

	budget
}

type state struct {
	key string
	// edges are kept if they hold at any time before the deadline.
	edges      []edge
	unresolved float64
	longest    int
}

type edge struct {
	to      int32 // a state, or the complement of an ending
	elapsed int32
	p       float64
}

// A distribution is the chance of being in each state at one time.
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

func (s *solver) distributionAt(time int) *distribution {
	d := s.due[time]
	if d == nil {
		if last := len(s.spare) - 1; last >= 0 {
			d, s.spare = s.spare[last], s.spare[:last]
		} else {
			d = new(distribution)
		}
		s.due[time] = d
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
		switch st := &s.states[n]; {
		case d.p[n] < negligible:
			s.unresolved += d.take(n)
		case st.edges != nil && s.now+st.longest < s.Deadline:
			s.spread(d.take(n), st.edges, st.unresolved)
		default:
			unknown = append(unknown, n)
		}
	}
	for len(unknown) > 0 {
		batch := unknown[:min(max(s.batch, 1), len(unknown))]
		unknown = unknown[len(batch):]
		var ways int64
		for i, f := range s.exploreAll(ctx, batch) {
			if errors.Is(f.err, errNoRoom) {
				return s.outOfMemory()
			} else if f.err != nil {
				return f.err
			}
			s.spread(d.take(batch[i]), s.learn(batch[i], &f), f.unresolved)
			ways += f.ways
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
func (s *solver) learn(from int32, f *transitions) []edge {
	edges := make([]edge, len(f.list))
	for i, b := range f.list {
		edges[i] = edge{elapsed: int32(b.elapsed), p: b.p}
		if b.ended {
			edges[i].to = ^s.ending(b.to)
		} else {
			edges[i].to = s.number(b.to)
		}
	}
	if st := &s.states[from]; !f.timed && s.now+f.longest < s.Deadline {
		st.edges, st.unresolved, st.longest = edges, f.unresolved, f.longest
		s.bytes += edgeBytes * int64(len(edges))
	}
	return edges
}

func (s *solver) spread(p float64, edges []edge, unresolved float64) {
	s.unresolved += p * unresolved
	s.followed += int64(len(edges))
	var next *distribution
	var elapsed int32
	for _, e := range edges {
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
		solved.MeanTime = s.moment / resolved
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
// are to be explored at this time.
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
	if s.Memory != nil {
		bytes += s.Memory()
	}
	if bytes > s.MaxMemory {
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
