package rules

import "errors"

var errMerged = errors.New("exact odds take this step up again from here")

// Merging reports whether exact odds are being worked out, so that
// [engine.Junction] is worth calling.
func (e engine) Merging() bool { return e.clock.cursor != nil }

// Junction marks a point in a step from which the rest of it depends only on
// the engine's state and on local, which says where the step is and what the
// system holds besides. Exact odds go on from there just once, however many
// falls of the dice lead to it; the others fail the command.
func (e engine) Junction(local ...byte) {
	if u := e.clock.cursor; u != nil && e.err == nil && e.nesting == 0 && !e.muted {
		if u.local = append(u.local[:0], local...); !u.meet(u.junctionKey) {
			e.fail(errMerged)
		}
	}
}

func (u *cursor) keyAtJunction() []byte {
	f := u.fight
	u.key = appendNumber(append(u.Key(), bit(f.clock.over), byte(f.clock.reason)), f.clock.round)
	if f.clock.over {
		u.key = appendText(u.key, f.roster.sides[f.clock.winner].name)
	}
	u.key = append(u.key, u.local...)
	return u.key
}
