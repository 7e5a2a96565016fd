package chain

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/frayrpg/fray/dice"
)

var (
	errNegligible = errors.New("the chance of these dice is negligible")
	errMet        = errors.New("these dice have come to a junction")
	errFickle     = errors.New("the same dice led to different rolls: exact odds need rules that depend only on the state and the roller")
)

// An enumerator is the hand that deals every way for the dice to fall, one way
// in each run: it repeats the last run's choices, but for the last that has an
// option left.
type enumerator struct {
	choices []choice
	fixed   int     // the first choices lead to a junction, and are not varied
	made    int     // choices in this run
	p       float64 // of those
	err     error
	random  *rand.Rand // if it is not nil, a run takes any way, and not the first

	dealt []deal
	head  int // the next of dealt to serve again
}

type choice struct {
	taken, options int
	lumps          []lump // the options, if they are classes
}

// A deal answers a request for Fudge dice, for a die or for faces.
type deal struct {
	request
	option int
}

type request struct {
	fudge, sides int
	hidden       dice.Fudge
}

// A total is one sum of some Fudge dice.
type total struct {
	throw dice.Fudge
	p     float64
	faces []dice.Fudge // the equally likely throws that have it
}

// totals[n] lists the totals of n dice in the order of [place].
var totals = func() (all [5][]total) {
	throws := [][]int{nil}
	for n := 1; n < len(all); n++ {
		var longer [][]int
		for _, faces := range throws {
			for face := -1; face <= 1; face++ {
				longer = append(longer, append(slices.Clone(faces), face))
			}
		}
		throws, all[n] = longer, make([]total, 2*n+1)
		for _, faces := range throws {
			throw, _ := dice.FudgeFaces(faces...)
			t := &all[n][place(throw.Total())]
			t.throw, _ = dice.FudgeTotal(n, throw.Total())
			t.faces = append(t.faces, throw)
			t.p = float64(len(t.faces)) / float64(len(throws))
		}
	}
	return all
}()

// place orders totals from the likeliest: 0, +1, -1, +2 and so on.
func place(sum int) int {
	if sum > 0 {
		return 2*sum - 1
	}
	return -2 * sum
}

func (e *enumerator) begin(p float64) {
	e.made, e.p, e.err, e.dealt, e.head = 0, p, nil, e.dealt[:0], 0
}

func (e *enumerator) newChoice(options int, lumps []lump) choice {
	c := choice{options: options, lumps: lumps}
	if e.random != nil {
		c.taken = e.random.IntN(options)
	}
	return c
}

// advance sets up the next way, and reports whether there is one.
func (e *enumerator) advance() bool {
	for i := len(e.choices) - 1; i >= e.fixed; i-- {
		if c := &e.choices[i]; c.taken+1 < c.options {
			c.taken++
			e.choices = e.choices[:i+1]
			return true
		}
	}
	return false
}

// maxChoices stops a run that rolls without end and without chance, as on a d1.
const maxChoices = 1_000_000

// deal returns the option that answers r, and whether its chance is yet to be counted.
func (e *enumerator) deal(r request, options int) (option int, fresh bool) {
	for ; e.head < len(e.dealt); e.head++ {
		if d := e.dealt[e.head]; d.request == r {
			e.head++
			return d.option, false
		} else if d.hidden.Len() == 0 || r.hidden.Len() > 0 {
			break // only faces that are not read again may be passed over
		}
	}
	switch {
	case e.err != nil:
	case e.p < negligible || e.made == maxChoices:
		e.err = errNegligible
	case e.made == len(e.choices):
		e.choices = append(e.choices, e.newChoice(options, nil))
	case e.choices[e.made].options != options || e.choices[e.made].lumps != nil:
		e.err = errFickle
	}
	if e.err != nil {
		return 0, false
	}
	option = e.choices[e.made].taken
	if e.head == len(e.dealt) {
		e.dealt = append(e.dealt, deal{r, option})
	} else {
		e.dealt = slices.Insert(e.dealt, e.head, deal{r, option})
	}
	e.made++
	e.head++
	return option, e.made > e.fixed
}

func (e *enumerator) evenly(r request, options int) int {
	option, fresh := e.deal(r, options)
	if fresh {
		e.p /= float64(options)
	}
	return option
}

func (e *enumerator) Fudge(n int) (dice.Fudge, error) {
	option, fresh := e.deal(request{fudge: n}, len(totals[n]))
	t := &totals[n][option]
	if fresh {
		e.p *= t.p
	}
	return t.throw, e.err
}

func (e *enumerator) Die(sides int) (int, error) {
	face := e.evenly(request{sides: sides}, sides) + 1
	return face, e.err
}

func (e *enumerator) RevealFaces(f dice.Fudge) dice.Fudge {
	if f.Len() == 0 {
		return f
	}
	faces := totals[f.Len()][place(f.Total())].faces
	return faces[e.evenly(request{hidden: f}, len(faces))]
}

func (e *enumerator) Mark() int { return e.head }

func (e *enumerator) Rewind(mark int) { e.head = mark }
