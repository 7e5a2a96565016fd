package markov

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/private"
)

var (
	errNegligible    = errors.New("the chance of these dice is negligible")
	errMerged        = errors.New("these dice have come to a merge point")
	errKnown         = errors.New("this step has been worked out before")
	errNotRepeatable = errors.New("the same dice led to different rolls: exact odds need rules that depend only on the state and the roller")
)

// A path is one way for the dice to fall, which it serves as a [dice.Hand]. Each
// run repeats the last run's choices, except the last choice that has an option
// left, and so the runs go through every way.
type path struct {
	choices []choice
	fixed   int     // the first choices lead to a merge point, and are not varied
	made    int     // choices in this run
	p       float64 // of those
	err     error
	random  *rand.Rand // if it is not nil, a run takes any way, and not the first

	answers []answer
	head    int // the next of answers to serve again
}

type choice struct {
	taken, options int
	classes        []private.Class // the options, if they are classes
}

// An answer is the option that was served to a request for Fudge dice, for a die or for faces.
type answer struct {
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

func (pa *path) begin(p float64) {
	pa.made, pa.p, pa.err, pa.answers, pa.head = 0, p, nil, pa.answers[:0], 0
}

func (pa *path) newChoice(options int, classes []private.Class) choice {
	c := choice{options: options, classes: classes}
	if pa.random != nil {
		c.taken = pa.random.IntN(options)
	}
	return c
}

// advance sets up the next way, and reports whether there is one.
func (pa *path) advance() bool {
	for i := len(pa.choices) - 1; i >= pa.fixed; i-- {
		if c := &pa.choices[i]; c.taken+1 < c.options {
			c.taken++
			pa.choices = pa.choices[:i+1]
			return true
		}
	}
	return false
}

// maxChoices stops a run that rolls without end and without chance, as on a d1.
const maxChoices = 1_000_000

// serve returns the option that answers r, and whether its chance is yet to be counted.
func (pa *path) serve(r request, options int) (option int, fresh bool) {
	for ; pa.head < len(pa.answers); pa.head++ {
		if d := pa.answers[pa.head]; d.request == r {
			pa.head++
			return d.option, false
		} else if d.hidden.Len() == 0 || r.hidden.Len() > 0 {
			break // only faces that are not read again may be passed over
		}
	}
	switch {
	case pa.err != nil:
	case pa.p < negligible || pa.made == maxChoices:
		pa.err = errNegligible
	case pa.made == len(pa.choices):
		pa.choices = append(pa.choices, pa.newChoice(options, nil))
	case pa.choices[pa.made].options != options || pa.choices[pa.made].classes != nil:
		pa.err = errNotRepeatable
	}
	if pa.err != nil {
		return 0, false
	}
	option = pa.choices[pa.made].taken
	if pa.head == len(pa.answers) {
		pa.answers = append(pa.answers, answer{r, option})
	} else {
		pa.answers = slices.Insert(pa.answers, pa.head, answer{r, option})
	}
	pa.made++
	pa.head++
	return option, pa.made > pa.fixed
}

func (pa *path) evenly(r request, options int) int {
	option, fresh := pa.serve(r, options)
	if fresh {
		pa.p /= float64(options)
	}
	return option
}

func (pa *path) Fudge(n int) (dice.Fudge, error) {
	option, fresh := pa.serve(request{fudge: n}, len(totals[n]))
	t := &totals[n][option]
	if fresh {
		pa.p *= t.p
	}
	return t.throw, pa.err
}

func (pa *path) Die(sides int) (int, error) {
	face := pa.evenly(request{sides: sides}, sides) + 1
	return face, pa.err
}

func (pa *path) RevealFaces(f dice.Fudge) dice.Fudge {
	if f.Len() == 0 {
		return f
	}
	faces := totals[f.Len()][place(f.Total())].faces
	return faces[pa.evenly(request{hidden: f}, len(faces))]
}

func (pa *path) Mark() int { return pa.head }

func (pa *path) Rewind(mark int) { pa.head = mark }

// pick is a [private.PickFunc]. It returns one way of each class in turn.
func (pa *path) pick(ways int, classesOf func() []private.Class) (way int, ok bool) {
	if pa.err != nil || pa.head < len(pa.answers) || pa.p < negligible || pa.made == maxChoices || ways < 1 {
		return 0, false
	}
	if pa.made == len(pa.choices) {
		classes := classesOf()
		pa.choices = append(pa.choices, pa.newChoice(len(classes), classes))
	}
	c := &pa.choices[pa.made]
	if c.classes == nil || c.classes[c.taken].Way >= ways {
		pa.err = errNotRepeatable
		return 0, false
	}
	if pa.made++; pa.made > pa.fixed {
		pa.p *= c.classes[c.taken].P
	}
	return c.classes[c.taken].Way, true
}

var (
	_ dice.Rewinder = (*path)(nil)
	_ dice.Revealer = (*path)(nil)
)
