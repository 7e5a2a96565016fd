package chain

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"runtime"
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
	limits.Workers = min(cmp.Or(limits.Workers, runtime.GOMAXPROCS(0)), max(runtime.GOMAXPROCS(0), 8))
	w := weightOf(chain.Start)
	limits.MaxWork = w.share(limits.MaxWork)
	s := &solver{
		Chain: chain, Limits: limits, weight: w, now: chain.Time,
		numbers: map[string]int32{}, endings: map[string]int32{}, due: map[int]*crowd{},
	}
	s.crowdAt(s.now).add(s.number(chain.Start), 1)
	for len(s.due) > 0 {
		s.now = slices.Min(slices.Collect(maps.Keys(s.due)))
		c := s.due[s.now]
		delete(s.due, s.now)
		if err := s.advance(ctx, c); err != nil {
			return nil, err
		}
		c.members = c.members[:0]
		s.spare = append(s.spare, c)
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
	due   map[int]*crowd // by time
	spare []*crowd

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

// A crowd is the chance of being in each state at one time.
type crowd struct {
	p       []float64
	members []int32
}

func (c *crowd) add(state int32, p float64) {
	if short := int(state) + 1 - len(c.p); short > 0 {
		c.p = append(c.p, make([]float64, short)...)
	}
	if c.p[state] == 0 && p > 0 {
		c.members = append(c.members, state)
	}
	c.p[state] += p
}

func (c *crowd) take(state int32) (p float64) {
	p, c.p[state] = c.p[state], 0
	return p
}

func (s *solver) crowdAt(time int) *crowd {
	c := s.due[time]
	if c == nil {
		if last := len(s.spare) - 1; last >= 0 {
			c, s.spare = s.spare[last], s.spare[:last]
		} else {
			c = new(crowd)
		}
		s.due[time] = c
	}
	return c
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

// advance moves everyone in c on by one step.
func (s *solver) advance(ctx context.Context, c *crowd) error {
	var unknown []int32
	slices.Sort(c.members) // which keeps the tables' reads close together
	for _, n := range c.members {
		switch st := &s.states[n]; {
		case c.p[n] < negligible:
			s.unresolved += c.take(n)
		case st.edges != nil && s.now+st.longest < s.Deadline:
			s.spread(c.take(n), st.edges, st.unresolved)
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
			s.spread(c.take(batch[i]), s.learn(batch[i], &f), f.unresolved)
			ways += f.ways
		}
		if err := s.charge(ways, len(batch), len(unknown)); err != nil {
			return err
		}
		if err := s.foresee(ctx); err != nil {
			return err
		}
	}
	return cmp.Or(ctx.Err(), s.within(0))
}

// learn numbers the states that a fan leads to, and keeps its edges if they
// will serve again.
func (s *solver) learn(from int32, f *fan) []edge {
	edges := make([]edge, len(f.branches))
	for i, b := range f.branches {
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
	var next *crowd
	var elapsed int32
	for _, e := range edges {
		if e.to < 0 {
			s.ended[^e.to] += p * e.p
			s.moment += p * e.p * float64(s.now+int(e.elapsed))
			continue
		}
		if next == nil || e.elapsed != elapsed {
			next, elapsed = s.crowdAt(s.now+int(e.elapsed)), e.elapsed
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
