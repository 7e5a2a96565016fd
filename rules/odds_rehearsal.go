package rules

import (
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/private"
)

// Rehearsal returns a function that plays something on the fight with the given dice, and
// then takes it back, at a cost in line with what it touched. Its rolls are grouped as guide
// has them. saw is shown each harm once it is done. The fight must be a clone for this alone.
func (e internals) Rehearsal(guide private.Guide, saw func(*Hit), play func() error) func(*dice.Roller) error {
	u := e.stateTable().cursorOn(e.Fight, private.Guide{Pick: guide.Pick})
	e.clock.cursor, u.saw = u, saw
	return func(roller *dice.Roller) error {
		e.roller, u.rollGroup.open = roller, false
		defer e.rollBack(e.checkpoint())
		return play()
	}
}

// Rehearsing reports whether the fight is one of [internals.Rehearsal].
func (e internals) Rehearsing() bool { return e.clock.cursor != nil && e.clock.cursor.saw != nil }
