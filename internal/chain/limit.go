package chain

import (
	"errors"
	"fmt"
)

// ErrTooMany matches the error of work that is refused for its size.
var ErrTooMany = errors.New("too many states for exact odds")

// negligible is the chance below which a run of dice, or a state at one time,
// is not followed further and counts as unresolved. It is what lets dice that
// explode and fights that may never end be solved.
const negligible = 1e-17

// The limits on [Each] and [Solve].
const (
	// maxWays is the most ways in which the dice of one step may fall, and
	// maxJunctions the most junctions that they may pass through.
	maxWays      = 4_000_000
	maxJunctions = 50_000
	// defaultMaxMemory and defaultMaxWork stand in for a zero in [Limits].
	defaultMaxMemory = 512 << 20
	defaultMaxWork   = 40_000_000
)

// A weight is how many ordinary steps one step of a chain counts as. The time
// and memory that a step takes grow with the state, as a round's do with the
// crowd, so every limit that counts steps shrinks in proportion.
type weight int64

// weightOf goes by the key of a state. That of a fight of six weighs 1.
func weightOf(key string) weight {
	const bytesPerStep = 16
	return weight(max(1, len(key)/bytesPerStep))
}

// share returns how many steps of this weight come to n ordinary ones.
func (w weight) share(n int64) int64 { return max(1, n/int64(w)) }

// Limits bound [Solve]. Whether one is passed does not depend on the machine
// or on the number of workers.
type Limits struct {
	// MaxMemory is the most bytes in the tables of states. Until garbage is
	// collected, the process may hold twice as much.
	MaxMemory int64
	// MaxWork is the most steps to run, of which one from a large state counts as
	// several. Work is refused as soon as the states that are found, or that an
	// early survey expects, would take more at the going rate.
	MaxWork int64
	// Workers is the most goroutines to use. 0 is one for each core. Each holds
	// a step, so no more start than there are cores, or 8 if that is more.
	Workers int
}

func tooMany(format string, limit int64) error {
	return fmt.Errorf("%w: %s; sim gives an estimate", ErrTooMany, fmt.Sprintf(format, limit))
}
