// Package markov lists every way in which dice can fall, and follows a process
// that goes by dice from state to state, as a fight does through its rounds.
package markov

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/private"
)

// A Chain is a process that goes by dice from state to state until it ends. A
// state is known by a key, which holds all that its future depends on but the
// time, such as the number of the round.
type Chain struct {
	Start string // the first state
	Time  int    // at the start
	// Deadline, unless it is 0, is the time from which a step may differ from
	// earlier ones without being Timed, as in a fight's last round.
	Deadline int
	// NewStep returns a step for one goroutine's use. The two functions make a step
	// cheaper, and it need not call them.
	//
	// Calling merge says that the rest of the step depends only on the key, so that
	// all the paths that lead there can go on as one. If merge returns false, the
	// step should return, and of its results only Timed counts.
	//
	// Calling pick stands in for dice of which only a class of outcomes matters to
	// the rest of the step. If pick returns false, the step should roll those dice.
	NewStep func(merge private.MergeFunc, pick private.PickFunc) Step
	// Memory, unless it is nil, returns the bytes that the keys stand for,
	// which count toward [Limits.MaxMemory].
	Memory func() int64
}

// A Step plays on from a state at a time, under the terms of [Each].
type Step func(state string, time int, roller *dice.Roller) (Move, error)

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

// ErrTooMany matches the error of work that is refused for its size.
var ErrTooMany = errors.New("too many states for exact odds")

// negligible is the chance below which a run of dice, or a state at one time,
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
}

func tooMany(format string, limit int64) error {
	return fmt.Errorf("%w: %s; sim gives an estimate", ErrTooMany, fmt.Sprintf(format, limit))
}
