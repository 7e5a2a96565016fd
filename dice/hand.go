package dice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Hand supplies dice by what they show, where a Source supplies random
// bits: a player at a prompt is a Hand. It may also be a [Rewinder]. Neither
// interface will gain a method.
type Hand interface {
	// Fudge returns a throw of n Fudge dice, from 1 to 4.
	Fudge(n int) (Fudge, error)
	// Die returns a number from 1 to sides.
	Die(sides int) (int, error)
}

// A Rewinder is a [Hand] that can serve its dice again. Any other Hand is
// simply asked anew after [Roller.Rewind].
type Rewinder interface {
	// Mark returns how many dice or throws have been served.
	Mark() int
	// Rewind returns to a number that Mark gave.
	Rewind(mark int)
}

// A Revealer is a [Hand] that gives Fudge dice as totals, and settles their faces
// only when they are read. The hand of exact odds is one, since most rules read
// only totals, and those are far fewer. The interface will gain no method.
type Revealer interface {
	// RevealFaces returns a throw with faces, and with f's dice and total.
	RevealFaces(f Fudge) Fudge
}

// FromHand returns a roller that asks hand for every roll.
func FromHand(hand Hand) *Roller { return &Roller{mode: handed, hand: hand} }

// Reveal returns f with its faces. If a player gave only the total, as many
// faces are blank as it allows. Under exact odds, where dice come as totals,
// each way to make the total is followed.
func (r *Roller) Reveal(f Fudge) Fudge {
	if f.HasFaces() {
		return f
	}
	if h, ok := r.hand.(Revealer); ok {
		if shown := h.RevealFaces(f); shown.Len() == f.Len() && shown.Total() == f.Total() {
			return shown
		}
		r.fail(fmt.Errorf("the faces that were revealed are not %ddF with a total of %v", f.Len(), f))
	}
	return f.plainest()
}

// TryReveal is [Roller.Reveal] if r's hand is a [Revealer]. Any other roller makes
// up no faces, and returns f as it is.
func (r *Roller) TryReveal(f Fudge) Fudge {
	if _, ok := r.hand.(Revealer); ok {
		return r.Reveal(f)
	}
	return f
}

// canAsk reports whether the hand is there and has not failed.
func (r *Roller) canAsk() bool {
	if r.hand == nil {
		r.fail(errors.New("the roller was given no source of dice"))
	}
	return r.err == nil
}

func (r *Roller) askFudge(n int) Fudge {
	if r.canAsk() {
		f, err := r.hand.Fudge(n)
		if err == nil && f.Len() != n {
			err = fmt.Errorf("asked for %ddF and given %ddF", n, f.Len())
		}
		if err == nil {
			return f
		}
		r.fail(err)
	}
	return packFudge(0, n, 0).plainest()
}

func (r *Roller) askDie(sides int) int {
	if r.canAsk() {
		face, err := r.hand.Die(sides)
		if err == nil && (face < 1 || face > sides) {
			err = fmt.Errorf("a d%d shows 1 to %d, not %d", sides, sides, face)
		}
		if err == nil {
			return face
		}
		r.fail(err)
	}
	return 1
}

// ErrOutOfDice is the failure of a [Real] roller that has read out every roll.
var ErrOutOfDice = errors.New("no real dice are left")

// Real returns a roller that reads out rolls made at the table, in order.
// Each is one throw of Fudge dice, in a form that [ParseFudge] reads, or the
// number on one other die.
func Real(rolls ...string) *Roller { return FromHand(&realDice{rolls: slices.Clone(rolls)}) }

type realDice struct {
	rolls []string
	next  int
}

func (d *realDice) take() (string, error) {
	if d.next >= len(d.rolls) {
		return "", fmt.Errorf("%w: %d given, and roll %d is needed", ErrOutOfDice, len(d.rolls), d.next+1)
	}
	d.next++
	return d.rolls[d.next-1], nil
}

func (d *realDice) Fudge(n int) (Fudge, error) {
	text, err := d.take()
	if err != nil {
		return Fudge{}, err
	}
	return ParseFudge(n, text)
}

func (d *realDice) Die(sides int) (int, error) {
	text, err := d.take()
	if err != nil {
		return 0, err
	}
	// A sign is refused: "+1" is a Fudge roll given out of turn.
	face, err := strconv.ParseUint(strings.TrimSpace(text), 10, strconv.IntSize-1)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a roll of a d%d: type the number that it shows", text, sides)
	}
	return int(face), nil
}

func (d *realDice) Mark() int       { return d.next }
func (d *realDice) Rewind(mark int) { d.next = mark }

var _ Rewinder = (*realDice)(nil)
