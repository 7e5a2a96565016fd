package dice

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A Roller rolls dice. The zero value is Seeded(0). One goroutine may use a
// Roller at a time.
//
// Rolling returns no error. A roller that cannot roll, because its real dice
// have run out for instance, gives blanks and ones, and [Roller.Err] says why.
type Roller struct {
	mode mode
	err  error

	at  Position
	key uint64

	source rand.Source
	tape   []uint64 // draws from source that may be needed again
	head   int      // the next draw on the tape
	marks  int      // how many marks are open

	hand Hand
}

type mode uint8

const (
	fromSeed mode = iota
	direct        // draws from source
	taped         // draws from source by way of the tape
	handed        // asks hand
)

// Seeded returns a roller whose dice depend on the seed alone, on every
// machine. It is the only kind that can be saved.
func Seeded(seed Seed) *Roller { return At(Position{Seed: seed}) }

// At returns a seeded roller that goes on from a saved position.
func At(p Position) *Roller {
	r := new(Roller)
	r.MoveTo(p)
	return r
}

// FromSource returns a roller that draws on source, once for each 4dF.
func FromSource(source rand.Source) *Roller {
	if source == nil {
		return FromHand(nil)
	}
	return &Roller{mode: direct, source: source}
}

// Position returns where a seeded roller is. For any other, ok is false.
func (r *Roller) Position() (p Position, ok bool) { return r.at, r.mode == fromSeed }

// MoveTo makes r a seeded roller at p, whatever it was before.
func (r *Roller) MoveTo(p Position) {
	if r.mode != fromSeed {
		*r = Roller{}
	}
	r.at, r.key, r.err = p, scramble(uint64(p.Seed)), nil
}

// Clone returns a roller that goes on from where r is. A clone of a [Seeded]
// or [Real] roller is independent of it. Any other shares r's Source or Hand.
func (r *Roller) Clone() *Roller {
	c := *r
	c.tape, c.head, c.marks = slices.Clone(r.tape[r.head:]), 0, 0
	if list, ok := r.hand.(*realDice); ok {
		c.hand = &realDice{rolls: list.rolls, next: list.next}
	}
	return &c
}

// Err returns the first failure to roll, or nil. [Roller.Rewind] clears it.
func (r *Roller) Err() error { return r.err }

func (r *Roller) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// Fudge rolls 4dF.
func (r *Roller) Fudge() Fudge { return r.inTwoSteps((*Roller).drawDirect, (*Roller).throwOf) }

// inTwoSteps exists so that Fudge is inlined whole, and a 4dF from a Source
// makes no call but the Source's own. The compiler inlines a function with two
// calls only if they are to its parameters. Written as one plain function,
// Fudge takes about a quarter longer: see BenchmarkFudgeAgainstABareDraw.
func (r *Roller) inTwoSteps(draw func(*Roller) uint64, read func(*Roller, uint64, redraw) Fudge) Fudge {
	return read(r, draw(r), (*Roller).anyFudge)
}

type redraw func(*Roller) Fudge

// surplus is how many draws are left over when 2⁶⁴ are shared evenly among 81
// throws. 0 is one of them.
const surplus = 1 << 64 % 81

// drawDirect draws on a Source with no mark open. Any other roller gets 0, and
// so goes on to the redraw.
func (r *Roller) drawDirect() uint64 {
	if r.mode == direct {
		return r.source.Uint64()
	}
	return 0
}

func (r *Roller) throwOf(x uint64, again redraw) Fudge {
	if i, rest := bits.Mul64(x, 81); rest >= surplus {
		return throws[4][i%throwsRoom]
	}
	return again(r)
}

func (r *Roller) anyFudge() Fudge {
	if r.mode == fromSeed {
		if i, rest := bits.Mul64(r.nextSeeded(), 81); rest >= surplus {
			return throws[4][i%throwsRoom]
		}
	}
	return r.FudgeN(4)
}

// FudgeN rolls n Fudge dice, from 1 to 4.
func (r *Roller) FudgeN(n int) Fudge {
	if err := checkThrowSize(n); err != nil {
		r.fail(err)
		return Fudge{}
	}
	if r.mode == handed {
		return r.askFudge(n)
	}
	return throws[n][r.below(ways[n])]
}

// Die rolls one die whose faces run from 1 to sides.
func (r *Roller) Die(sides int) int {
	if sides < 1 {
		r.fail(fmt.Errorf("a die has at least 1 side, not %d", sides))
		return 1
	}
	if r.mode == handed {
		return r.askDie(sides)
	}
	return int(r.below(uint64(sides))) + 1
}

// below returns a number under n, each equally likely, by Lemire's method:
// the few draws that would favor some numbers are drawn again.
func (r *Roller) below(n uint64) uint64 {
	// A working source passes at the first or second try.
	for range 100 {
		i, rest := bits.Mul64(r.draw(), n)
		if rest >= n || rest >= -n%n {
			return i
		}
	}
	r.fail(fmt.Errorf("the source %T is not random: 100 draws in a row were unusable", r.source))
	return 0
}

func (r *Roller) nextSeeded() uint64 {
	r.at.Draws++
	return scramble(r.key + r.at.Draws*golden)
}

func (r *Roller) draw() uint64 {
	switch r.mode {
	case fromSeed:
		return r.nextSeeded()
	case taped:
		return r.nextTaped()
	default:
		return r.source.Uint64()
	}
}

// A Mark is a point to which a roller can return.
type Mark struct{ draws uint64 }

// Mark notes where r is, so that work that fails can give its dice back.
// Each mark is closed once, the newest first, by [Roller.Keep] or
// [Roller.Rewind].
func (r *Roller) Mark() Mark {
	switch r.mode {
	case fromSeed:
		return Mark{r.at.Draws}
	case handed:
		if h, ok := r.hand.(Rewinder); ok {
			return Mark{uint64(h.Mark())}
		}
		return Mark{}
	default:
		r.mode = taped
		r.marks++
		return Mark{uint64(r.head)}
	}
}

// Keep closes a mark, and the dice rolled since stay rolled.
func (r *Roller) Keep(Mark) {
	if r.mode == taped && r.marks > 0 {
		r.marks--
		r.dropSpentTape()
	}
}

// Rewind closes a mark, and r serves the draws made since then again.
func (r *Roller) Rewind(m Mark) {
	r.err = nil
	switch r.mode {
	case fromSeed:
		r.at.Draws = m.draws
	case handed:
		if h, ok := r.hand.(Rewinder); ok {
			h.Rewind(int(m.draws))
		}
	default:
		r.head = min(int(m.draws), len(r.tape))
		r.Keep(m)
	}
}

func (r *Roller) nextTaped() uint64 {
	if r.head == len(r.tape) {
		r.tape = append(r.tape, r.source.Uint64())
	}
	x := r.tape[r.head]
	r.head++
	r.dropSpentTape()
	return x
}

func (r *Roller) dropSpentTape() {
	if r.marks == 0 && r.head == len(r.tape) {
		r.tape, r.head, r.mode = r.tape[:0], 0, direct
	}
}
