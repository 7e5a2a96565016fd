package private

import "github.com/frayrpg/fray/dice"

// States are those that one fight can reach, each known by a key. Goroutines may
// share them.
type States interface {
	// NewCursor returns a cursor at the state that the fight was in.
	NewCursor(guide Guide) Cursor
	// Rounds returns the round of that state, and the last that is allowed.
	Rounds() (now, last int)
	// Memory returns about how many bytes the keys so far stand for.
	Memory() int64
}

// A Guide is how a solver steers the steps of a [Cursor]. Any of it may be nil.
type Guide struct {
	Merge MergeFunc
	Pick  PickFunc
	// Rolled reports whether any dice have fallen in this step.
	Rolled func() bool
}

// A MergeFunc is called at each merge point in a step, and reports whether to go on.
type MergeFunc = func(key func() []byte) bool

// A PickFunc picks one of so many ways for some dice to fall, which stands for all the ways
// in its class. It calls classes at most once, and keeps the list without changing it.
type PickFunc = func(ways int, classes func() []Class) (way int, ok bool)

// A Class is some ways that lead to the same result: one of them, and the chance of all.
type Class struct {
	Way int
	P   float64
	id  int
}

// ClassesOf sorts ways into classes, in the order of the first way of each.
func ClassesOf(ways int, of func(way int) (class int, p float64)) []Class {
	classes := make([]Class, 0, 8)
	for way := range ways {
		id, p := of(way)
		i := len(classes) - 1
		for i >= 0 && classes[i].id != id {
			i--
		}
		if i < 0 {
			classes = append(classes, Class{way, p, id})
		} else {
			classes[i].P += p
		}
	}
	return classes
}

// A Cursor is a copy of the fight, for one goroutine.
type Cursor interface {
	// Key returns the key of an unfinished state, which leaves out the round.
	// It serves any cursor of the same States, and is valid until the next call.
	Key() []byte
	// Load goes to the state with this key, in this round.
	Load(key string, round int)
	// Step plays on. After an error only RoundRead and Timing are set, and the cursor must
	// be loaded again.
	Step(roller *dice.Roller) (Result, error)
}

// A Result is how a step left the fight.
type Result struct {
	Round int
	// RoundRead means that the step holds for this round alone, since a rule has read it.
	RoundRead bool
	// Timing is all that came of rules that read the round before any dice fell, which does
	// not count as RoundRead. Steps from one state with the same Timing go on alike. It is
	// valid until the next step.
	Timing []byte
	Over   bool
	Winner string // "" for a draw
}
