package chain

import (
	"errors"
	"fmt"
)

// ErrTooMany matches the error of work that is refused for its size.
var ErrTooMany = errors.New("too many states for exact odds")

// Negligible is the chance below which a run of dice, or a state at one time,
// is not followed further and counts as unresolved. It is what lets dice that
// explode and fights that may never end be solved.
const Negligible = 1e-17

// The limits on [Each] and [Solve].
const (
	// MaxWays is the most ways in which the dice of one step may fall.
	MaxWays = 4_000_000
	// DefaultMaxMemory and DefaultMaxWork stand in for a zero in [Limits].
	DefaultMaxMemory = 512 << 20
	DefaultMaxWork   = 40_000_000
)

// Limits bound [Solve]. Whether one is passed does not depend on the machine
// or on the number of workers.
type Limits struct {
	// MaxMemory is the most bytes in the tables of states. Until garbage is
	// collected, the process may hold twice as much.
	MaxMemory int64
	// MaxWork is the most steps to run. Work is refused as soon as the states
	// that are found, or that an early survey expects, would take more at the
	// going rate.
	MaxWork int64
	// Workers is the most goroutines to use. 0 is one for each core.
	Workers int
}

func tooMany(format string, limit int64) error {
	return fmt.Errorf("%w: %s; sim gives an estimate", ErrTooMany, fmt.Sprintf(format, limit))
}
