package private

import "github.com/frayrpg/fray/dice"

// States are those that one fight can reach, each known by a key. Goroutines may
// share them.
type States interface {
	// NewCursor returns a cursor at the state that the fight was in.
	NewCursor(merge MergeFunc, pick PickFunc) Cursor
	// Rounds returns the round of that state, and the last that is allowed.
	Rounds() (now, last int)
	// Memory returns about how many bytes the keys so far stand for.
	Memory() int64
}

// A MergeFunc is called at each merge point in a step, and reports whether to go on.
type MergeFunc = func(key func() []byte) bool

// A PickFunc picks a way for some dice to fall, which stands for all the ways in its
// class of outcomes.
type PickFunc = func(ways int, of func(way int) (class int, p float64)) (way int, ok bool)

// A Cursor is a copy of the fight, for one goroutine.
type Cursor interface {
	// Key returns the key of an unfinished state, which leaves out the round.
	// It serves any cursor of the same States, and is valid until the next call.
	Key() []byte
	// Load goes to the state with this key, in this round.
	Load(key string, round int)
	// Step plays on. After an error only RoundRead is set, and the cursor must
	// be loaded again.
	Step(roller *dice.Roller) (Result, error)
}

// A Result is how a step left the fight.
type Result struct {
	Round     int
	RoundRead bool // by a rule, since the state was loaded
	Over      bool
	Winner    string // "" for a draw
}
