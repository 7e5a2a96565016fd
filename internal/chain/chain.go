// Package chain deals every way in which dice can fall, and follows a process
// that goes by dice from state to state, as a fight does through its rounds.
package chain

import (
	"context"
	"encoding/binary"
	"sync"
	"sync/atomic"

	"github.com/frayrpg/fray/dice"
)

// A Chain is a process that goes by dice from state to state until it ends. A
// state is known by a key, which holds all that its future depends on but the
// time, such as the number of the round.
type Chain struct {
	Start string // the first state
	Time  int    // at the start
	// Deadline, unless it is 0, is the time from which steps may go otherwise
	// than before without being Timed, as in a fight's last round.
	Deadline int
	// NewStep returns a step for one goroutine's use.
	NewStep func(Meet, Lump) Step
	// Memory, unless it is nil, returns the bytes that the keys stand for,
	// which count toward [Limits.MaxMemory].
	Memory func() int64
}

// A Step plays on from a state at a time, under the terms of [Each].
type Step func(state string, time int, roller *dice.Roller) (Move, error)

// A Meet makes a long step cheaper; a step need not call it. Called part way
// through, it says that the rest of the step depends only on the key, so that
// all the falls of the dice that lead there can go on as one. If it returns
// false, the step should return, and of its results only Timed counts.
type Meet = func(key func() []byte) (goOn bool)

// A Move is where a [Step] led.
type Move struct {
	// To is the next state's key or, if the chain has Ended, the name of the
	// ending. It need last only until the next step.
	To    []byte
	Ended bool
	// Elapsed is the time that the step took: 0 or more.
	Elapsed int
	// Timed means that the step depended on the time. Any other is run once for
	// each way, however often its state recurs.
	Timed bool
}

// A fan is all the moves from one state.
type fan struct {
	branches   []branch
	unresolved float64
	ways       int64
	longest    int // the most time that a move takes
	timed      bool
	err        error
}

type branch struct {
	to      string
	ended   bool
	elapsed int
	p       float64
}

// An explorer works out fans, on one goroutine at a time.
type explorer struct {
	*dealer
	step   Step
	places map[string]int // of the fan's branches, by label
	label  []byte
}

// explore gives up if the fan would hold more than room bytes.
func (x *explorer) explore(ctx context.Context, state string, time int, room int64) (f fan) {
	clear(x.places)
	var m Move
	f.branches = make([]branch, 0, 16)
	f.ways, f.unresolved, f.err = x.each(ctx, func(r *dice.Roller) (err error) {
		m, err = x.step(state, time, r)
		f.timed = f.timed || m.Timed
		return err
	}, func(p float64) error {
		if m.Elapsed < 0 {
			return errBackward
		}
		kind := uint64(m.Elapsed) << 1
		if m.Ended {
			kind++
		}
		x.label = append(binary.AppendUvarint(x.label[:0], kind), m.To...)
		if i, ok := x.places[string(x.label)]; ok {
			f.branches[i].p += p
			return nil
		}
		label := string(x.label)
		x.places[label], f.longest = len(f.branches), max(f.longest, m.Elapsed)
		f.branches = append(f.branches, branch{label[len(label)-len(m.To):], m.Ended, m.Elapsed, p})
		if room -= stateBytes + int64(len(label)); room < 0 {
			return errNoRoom
		}
		return nil
	})
	return f
}

// exploreAll returns the fans of some states in their order, whichever
// goroutine works out each. Those after one that fails may be left empty.
func (s *solver) exploreAll(ctx context.Context, states []int32) []fan {
	fans := make([]fan, len(states))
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
			if fans[i] = x.explore(ctx, s.states[states[i]].key, s.now, room); fans[i].err != nil {
				failed.Store(true)
			}
		}
	}
	workers := min(s.Workers, len(states))
	for len(s.explorers) < workers {
		d := newDealer(s.weight)
		s.explorers = append(s.explorers, &explorer{dealer: d, step: s.NewStep(d.meet, d.hand.lump), places: map[string]int{}})
	}
	for _, x := range s.explorers[1:workers] {
		group.Go(func() { work(x) })
	}
	work(s.explorers[0])
	group.Wait()
	return fans
}
