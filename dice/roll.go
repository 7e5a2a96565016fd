package dice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice/internal/notation"
)

// ErrFacesNeeded is the failure of a roll that keeps, drops, rerolls or
// explodes Fudge dice of which a player gave only the total.
var ErrFacesNeeded = errors.New("the faces are needed, not just their total")

// An evaluation is one roll of an expression, under way.
type evaluation struct {
	roller    *Roller
	extraDice int

	explains  bool
	terms     []Term
	dice      []Die // of the term being rolled
	members   map[*notation.Node]memberResult
	described int    // how many of the terms
	opposed   [2]int // the totals on each side of "vs"
}

func (c *evaluation) total(e *Expr) (int, error) {
	if e == nil || e.root == nil {
		return 0, errUnparsed
	}
	if c.roller == nil {
		return 0, errNoRoller
	}
	total, err := c.value(e.root, "")
	if err != nil {
		return 0, fmt.Errorf("cannot roll %.60q: %w", e.text, err)
	}
	return int(total), nil
}

// value works out n, from left to right. Every value lies within MaxTotal, so
// no step overflows an int64.
func (c *evaluation) value(n *notation.Node, label string) (v int64, err error) {
	if n.Label != "" {
		label = n.Label
	}
	var left, right int64
	if n.Left != nil {
		if left, err = c.value(n.Left, label); err != nil {
			return 0, err
		}
	}
	if n.Right != nil {
		if right, err = c.value(n.Right, label); err != nil {
			return 0, err
		}
	}
	switch n.Op {
	case notation.Constant:
		v = n.Value
	case notation.Rolled:
		if v, err = c.rollPool(n.Pool); err != nil {
			return 0, err
		}
	case notation.Chosen:
		if v, err = c.rollGroup(n.Group, label); err != nil {
			return 0, err
		}
	case notation.Opposed:
		v, c.opposed = left-right, [2]int{int(left), int(right)}
	default:
		v = n.Op.Apply(left, right)
	}
	if v < -MaxTotal || v > MaxTotal {
		return 0, fmt.Errorf("the dice came to %d; the limit is ±%d", v, MaxTotal)
	}
	if c.explains && (n.Op == notation.Constant || n.Op == notation.Rolled) {
		fudge := n.Op == notation.Rolled && n.Pool.Kind != notation.Numbered
		c.terms = append(c.terms, Term{Text: n.Text, Label: label, Value: int(v), Fudge: fudge, Dice: c.dice})
		c.dice = nil
	}
	return v, nil
}

// A candidate is a die, or a member of a group, that may be kept or dropped.
type candidate struct {
	value    int64
	from, to int // among the evaluation's dice, of which a compounded die has several; for a member, among its terms
	member   int // its place in a group
}

func (c *evaluation) rollPool(p *notation.Pool) (int64, error) {
	if p.Kind == notation.Fudge && p.Rerolled == nil && p.Explosion == notation.NoExplosion && p.Selected == 0 {
		return c.sumFudge(p.Count)
	}
	var (
		room       [32]candidate
		candidates = room[:0]
		total      int64
		throw      Fudge
	)
	for i := range p.Count {
		var face int64
		if p.Kind == notation.Fudge {
			if i%4 == 0 {
				var err error
				if throw, err = c.fudgeFaces(min(4, p.Count-i)); err != nil {
					return 0, err
				}
			}
			face = int64(throw.face(i % 4))
		} else {
			face = c.rollDie(p)
		}
		for extra := false; ; extra = true {
			from := len(c.dice)
			value, explodes, err := c.settle(p, face, extra)
			if err != nil {
				return 0, err
			}
			switch {
			case p.Selected == 0:
				total += value
			case extra && p.Explosion == notation.Compounding:
				last := &candidates[len(candidates)-1]
				last.value, last.to = last.value+value, len(c.dice)
			default:
				candidates = append(candidates, candidate{value: value, from: from, to: len(c.dice)})
			}
			if !explodes {
				break
			}
			if face, err = c.rollExtra(p); err != nil {
				return 0, err
			}
		}
	}
	return total + choose(p.Choice, candidates, func(dropped candidate) {
		for i := dropped.from; i < dropped.to; i++ {
			c.dice[i].Dropped = !c.dice[i].Rerolled
		}
	}), nil
}

// sumFudge rolls Fudge dice whose faces matter only to an account of the roll.
func (c *evaluation) sumFudge(count int) (total int64, err error) {
	seen := c.explains
	for ; count > 0; count -= 4 {
		throw := c.roller.FudgeN(min(4, count))
		if seen {
			throw = c.roller.TryReveal(throw)
		}
		total += int64(throw.Total())
		if seen = seen && throw.HasFaces(); seen {
			for die := range throw.Len() {
				c.dice = append(c.dice, Die{Value: throw.face(die)})
			}
		}
	}
	if !seen {
		c.dice = nil
	}
	return total, c.roller.err
}

// fudgeFaces rolls a throw whose faces matter, and will not guess them.
func (c *evaluation) fudgeFaces(n int) (Fudge, error) {
	throw := c.roller.TryReveal(c.roller.FudgeN(n))
	if !throw.HasFaces() && n > 1 {
		return Fudge{}, fmt.Errorf("%ddF was given as %v: %w", n, throw, ErrFacesNeeded)
	}
	return c.roller.Reveal(throw), nil
}

func (c *evaluation) rollDie(p *notation.Pool) int64 {
	switch p.Kind {
	case notation.Fudge:
		return int64(c.roller.FudgeN(1).Total())
	case notation.SparseFudge:
		return [...]int64{-1, 0, 0, 0, 0, 1}[c.roller.Die(6)-1]
	default:
		return int64(c.roller.Die(int(p.Faces.High)))
	}
}

func (c *evaluation) rollExtra(p *notation.Pool) (int64, error) {
	if c.extraDice++; c.extraDice > MaxExtraDice {
		return 0, fmt.Errorf("the dice were rerolled or exploded too often; the limit is %d times", MaxExtraDice)
	}
	return c.rollDie(p), c.roller.err
}

// settle rerolls a die until it stands, and returns what it counts for.
func (c *evaluation) settle(p *notation.Pool, face int64, extra bool) (value int64, explodes bool, err error) {
	for again := true; again && p.Rerolls(face); again = !p.RerollOnce {
		c.note(Die{Value: int(face), Rerolled: true})
		if face, err = c.rollExtra(p); err != nil {
			return 0, false, err
		}
	}
	value, explodes = face, p.Explodes(face)
	if extra && p.Explosion == notation.Penetrating {
		value--
	}
	c.note(Die{Value: int(value), Exploded: explodes})
	return value, explodes, c.roller.err
}

func (c *evaluation) note(d Die) {
	if c.explains {
		c.dice = append(c.dice, d)
	}
}

// choose sums the candidates that are kept, and passes the others to drop.
func choose(c notation.Choice, candidates []candidate, drop func(candidate)) (total int64) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.value, b.value) })
	from, to := c.Kept(len(candidates))
	for place, d := range candidates {
		if from <= place && place < to {
			total += d.value
		} else {
			drop(d)
		}
	}
	return total
}

// A memberResult is how one member of a group came out.
type memberResult struct {
	total   int64
	dropped bool
}

func (c *evaluation) rollGroup(g *notation.Group, label string) (int64, error) {
	var room [32]candidate
	candidates := room[:0]
	for i, n := range g.Members {
		from := len(c.terms)
		value, err := c.value(n, label)
		if err != nil {
			return 0, err
		}
		candidates = append(candidates, candidate{value: value, from: from, to: len(c.terms), member: i})
		if c.explains {
			c.members[n] = memberResult{total: value}
		}
	}
	return choose(g.Choice, candidates, func(dropped candidate) {
		if c.explains {
			c.members[g.Members[dropped.member]] = memberResult{dropped.value, true}
			for i := dropped.from; i < dropped.to; i++ {
				c.terms[i].Dropped = true
			}
		}
	}), nil
}
