// Package notation parses dice notation into a tree, which package dice rolls and
// package odds counts.
package notation

import "slices"

// The limits of the notation, which package dice documents.
const (
	MaxLength  = 1000
	MaxNesting = 32
	MaxDice    = 10_000
	MaxSides   = 1_000_000
	MaxTotal   = 1_000_000_000
)

// A Node is a term, a group, or an operation on Left and, if it takes two, Right.
type Node struct {
	Op          Op
	Left, Right *Node
	Value       int64 // of a constant
	Pool        *Pool // of rolled dice
	Group       *Group
	Text        string // of a term
	Label       string
	Span        Span
}

// An Op is what a [Node] does.
type Op uint8

// The kinds of node.
const (
	Constant Op = iota
	Rolled
	Grouped // in parentheses
	Chosen  // from a group
	Negated
	Added
	Subtracted
	Multiplied
	Divided
	Opposed // only at the root; its value is the margin of Left over Right
)

// Apply does the arithmetic. Parse has seen to it that no divisor is 0.
func (op Op) Apply(left, right int64) int64 {
	switch op {
	case Negated:
		return -left
	case Added:
		return left + right
	case Subtracted, Opposed:
		return left - right
	case Multiplied:
		return left * right
	case Divided:
		quotient := left / right
		if left%right != 0 && (left < 0) != (right < 0) {
			quotient-- // down, not toward zero
		}
		return quotient
	default:
		return left
	}
}

// A Pool is some dice of one kind and what is done with them, as in 4d6r1kh3.
type Pool struct {
	Count int
	Kind  DieKind
	Faces Span

	Rerolled   []Span
	RerollOnce bool

	Explosion  Explosion
	explodesOn Span

	Choice
}

// A DieKind says what is on the faces of a die.
type DieKind uint8

// The kinds of die.
const (
	Numbered    DieKind = iota
	Fudge               // dF and dF.2: two faces each of minus, blank and plus
	SparseFudge         // dF.1: one minus, four blanks and one plus
)

// An Explosion says what becomes of the extra die that a die earns.
type Explosion uint8

// The kinds of explosion.
const (
	NoExplosion Explosion = iota
	Exploding             // the extra die joins the pool
	Compounding           // it adds to the die that exploded
	Penetrating           // it joins the pool and counts one less
)

// A Choice says which dice of a pool count, or which members of a group. Selected
// of them are kept, or else dropped, from the highest, or else the lowest. If
// Selected is 0, all count.
type Choice struct {
	Selected       int
	Keeps, Highest bool
}

// Kept returns which of n count, as places in order from the lowest.
func (c Choice) Kept(n int) (from, to int) {
	kept := n - c.Selected
	if c.Keeps {
		kept = c.Selected
	}
	if c.Keeps == c.Highest {
		return n - kept, n
	}
	return 0, kept
}

// Rerolls reports whether a die that shows this face is rolled again.
func (p *Pool) Rerolls(face int64) bool {
	for _, s := range p.Rerolled {
		if s.Holds(face) {
			return true
		}
	}
	return false
}

// Explodes reports whether a die that shows this face earns another.
func (p *Pool) Explodes(face int64) bool {
	return p.Explosion != NoExplosion && p.explodesOn.Holds(face)
}

// standing returns the lowest and highest face that rerolls can leave.
func (p *Pool) standing() Span {
	if p.RerollOnce {
		return p.Faces
	}
	return p.Faces.without(p.Rerolled)
}

// span returns bounds on the pool's total.
func (p *Pool) span() Span {
	from, to := p.Kept(p.Count)
	n, die := int64(to-from), p.standing()
	total := Span{Low: n * die.Low, High: n * die.High}
	if p.Explosion == NoExplosion {
		return total
	}
	total.High, total.open = MaxTotal, true
	if p.Kind != Numbered {
		total.Low = -MaxTotal
	} else if p.Explosion == Penetrating && p.Selected > 0 {
		total.Low -= n
	}
	return total
}

// endless says why the pool's modifiers leave no face alone, if so.
func (p *Pool) endless() string {
	if p.Faces.without(p.Rerolled).empty() {
		return "every face would be rerolled"
	}
	if p.Explosion == NoExplosion {
		return ""
	}
	again := []Span{p.explodesOn}
	if !p.RerollOnce {
		again = append(again, p.Rerolled...)
	}
	if p.Faces.without(again).empty() {
		return "the dice would explode forever"
	}
	return ""
}

// A Group is several expressions of which some count, as in max(4dF, 4dF) or
// {d6, d8, d10}kh2.
type Group struct {
	Members []*Node
	Choice
	Opening, Closing string // as they are shown: "max(" and ")", or "{" and "}kh2"
}

// span returns bounds on the group's total, which never falls as a member rises.
func (g *Group) span() (total Span) {
	var lows, highs []int64
	for _, n := range g.Members {
		lows, highs = append(lows, n.Span.Low), append(highs, n.Span.High)
		total.open = total.open || n.Span.open
	}
	slices.Sort(lows)
	slices.Sort(highs)
	for i, to := g.Kept(len(g.Members)); i < to; i++ {
		total.Low, total.High = total.Low+lows[i], total.High+highs[i]
	}
	return total
}

// A Span is a run of whole numbers, both ends included: the faces that a
// condition picks, or the values that part of an expression can take.
type Span struct {
	Low, High int64
	open      bool // exploding dice have a part in it, so an end may be only the limit
}

// Holds reports whether v lies in s.
func (s Span) Holds(v int64) bool { return s.Low <= v && v <= s.High }

// without narrows s until neither end is in any of the others. If they cover
// s, Low ends above High.
func (s Span) without(others []Span) Span {
	for range others {
		for _, o := range others {
			if o.Holds(s.Low) {
				s.Low = o.High + 1
			}
			if o.Holds(s.High) {
				s.High = o.Low - 1
			}
		}
	}
	return s
}

func (s Span) empty() bool { return s.Low > s.High }

// combine returns the span of an operation, which takes its extremes at the
// ends of its operands.
func (s Span) combine(op Op, t Span) Span {
	a, b := op.Apply(s.Low, t.Low), op.Apply(s.Low, t.High)
	c, d := op.Apply(s.High, t.Low), op.Apply(s.High, t.High)
	return Span{min(a, b, c, d), max(a, b, c, d), s.open || t.open}
}

// limited cuts s to MaxTotal. It is not ok if a closed span had to be cut, or
// if nothing is left of an open one.
func (s Span) limited() (cut Span, ok bool) {
	cut = Span{max(s.Low, -MaxTotal), min(s.High, MaxTotal), s.open}
	return cut, cut == s || s.open && !cut.empty()
}
