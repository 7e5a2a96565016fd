package dice

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/frayrpg/fray/dice/internal/notation"
)

// Result is one roll of an [Expr].
type Result struct {
	Expression string `json:"expression"`
	Total      int    `json:"total"`
	Detail     string `json:"detail"` // the expression with its dice shown
	Terms      []Term `json:"terms"`  // in the order written

	// Opposed has the two totals of a roll with "vs", and is otherwise empty.
	// Total is then the margin: above 0 if the first wins, and 0 for a tie.
	Opposed []int `json:"opposed,omitempty"`
}

// A Term is a number, a ladder word or a pool of dice in a [Result].
type Term struct {
	Text  string `json:"text"`            // as in "4d6kh3", "Good" or "2"
	Label string `json:"label,omitempty"` // its own, or that of the parentheses around it
	Value int    `json:"value"`           // before any sign or arithmetic
	Fudge bool   `json:"fudge,omitempty"` // whether its dice are Fudge dice

	// Dice lists each die, followed by its rerolls and explosions. It is empty
	// if Fudge dice were given as a total.
	Dice []Die `json:"dice,omitempty"`

	// Dropped is whether the term is part of a roll that max, min or a group left out.
	Dropped bool `json:"dropped,omitempty"`
}

// A Die is one fall of one die in a [Term].
type Die struct {
	Value    int  `json:"value"`              // the face; one less for a penetrating die's extra dice
	Dropped  bool `json:"dropped,omitempty"`  // left out by a keep or a drop
	Rerolled bool `json:"rerolled,omitempty"` // replaced by the next die
	Exploded bool `json:"exploded,omitempty"` // earned the next die
}

// Kept reports whether d counts toward its term's value.
func (d Die) Kept() bool { return !d.Dropped && !d.Rerolled }

// String returns one line that is safe to print, such as
// "4dF (+ - 0 +) + 2 [flanking] = 3".
func (r Result) String() string {
	switch {
	case len(r.Opposed) == 0:
		return r.Detail + " = " + strconv.Itoa(r.Total)
	case r.Total > 0:
		return r.Detail + ": win by " + strconv.Itoa(r.Total)
	case r.Total < 0:
		return r.Detail + ": lose by " + strconv.Itoa(-r.Total)
	}
	return r.Detail + ": tie"
}

var signs = [...]string{notation.Added: " + ", notation.Subtracted: " - ", notation.Multiplied: " * ", notation.Divided: " / "}

// describe appends n to b, with the dice that it rolled.
func (c *evaluation) describe(b []byte, n *notation.Node) []byte {
	switch n.Op {
	case notation.Constant:
		c.described++
		if b = append(b, n.Text...); n.Text != strconv.FormatInt(n.Value, 10) {
			b = fmt.Appendf(b, " (%+d)", n.Value)
		}
	case notation.Rolled:
		b = fmt.Appendf(b, "%s (%s)", n.Text, c.terms[c.described].faces())
		c.described++
	case notation.Grouped:
		b = append(c.describe(append(b, '('), n.Left), ')')
	case notation.Chosen:
		b = c.describeGroup(b, n.Group)
	case notation.Opposed:
		b = fmt.Appendf(c.describe(b, n.Left), " = %d vs ", c.opposed[0])
		b = fmt.Appendf(c.describe(b, n.Right), " = %d", c.opposed[1])
	case notation.Negated:
		b = c.describe(append(b, '-'), n.Left)
	default:
		b = c.describe(append(c.describe(b, n.Left), signs[n.Op]...), n.Right)
	}
	if n.Label != "" {
		b = fmt.Appendf(b, " [%s]", n.Label)
	}
	return b
}

func (t Term) faces() (b []byte) {
	if len(t.Dice) == 0 {
		return fmt.Appendf(nil, "total %+d", t.Value)
	}
	gap := ", "
	if t.Fudge && !slices.ContainsFunc(t.Dice, func(d Die) bool { return !d.Kept() }) {
		gap = " "
	}
	for i, d := range t.Dice {
		if i > 0 {
			b = append(b, gap...)
		}
		if t.Fudge && d.Value >= -1 {
			b = append(b, "-0+"[d.Value+1])
		} else {
			b = strconv.AppendInt(b, int64(d.Value), 10)
		}
		if d.Exploded {
			b = append(b, '!')
		}
		if d.Rerolled {
			b = append(b, " rerolled"...)
		}
		if d.Dropped {
			b = append(b, " dropped"...)
		}
	}
	return b
}

// describeGroup is describe for a group, which shows each member's total.
func (c *evaluation) describeGroup(b []byte, g *notation.Group) []byte {
	b = append(b, g.Opening...)
	for i, n := range g.Members {
		if i > 0 {
			b = append(b, ", "...)
		}
		if b = c.describe(b, n); n.Op != notation.Constant {
			b = fmt.Appendf(b, " = %d", c.members[n].total)
		}
		if c.members[n].dropped {
			b = append(b, " dropped"...)
		}
	}
	return append(b, g.Closing...)
}
