package dice

import (
	"github.com/frayrpg/fray/internal/door"
	"github.com/frayrpg/fray/internal/formula"
)

// Door is Fray's own, and outside its promise of compatibility. It lets exact odds
// in; no other module has the key.
type Door[_ door.Key] = insider

// An insider sees what exact odds need of rollers and expressions.
type insider struct{}

// Formula returns the structure of e, or nil if e was not parsed.
func (insider) Formula(e *Expr) *formula.Node {
	if e == nil || e.root == nil {
		return nil
	}
	return e.root.formula()
}

// Uncover is [Roller.Reveal] if r's hand is a revealer. Any other roller makes up
// no faces, and f is returned as it is.
func (insider) Uncover(r *Roller, f Fudge) Fudge {
	if r.hides() {
		return r.Reveal(f)
	}
	return f
}

// A revealer is a [Hand] that gives totals, and settles the faces only when they
// are read.
type revealer interface {
	// Reveal returns a throw with faces and with f's total.
	Reveal(_ door.Key, f Fudge) Fudge
}
