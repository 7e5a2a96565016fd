package dice

import (
	"errors"
	"fmt"
)

// The limits of dice notation. [Parse] refuses what it can tell will pass
// them; only rerolled and exploding dice can pass one during a roll.
const (
	MaxLength    = 1000          // characters in an expression
	MaxNesting   = 32            // brackets and signs around one term
	MaxDice      = 10_000        // dice written in an expression
	MaxExtraDice = 100_000       // rerolls and explosions in one roll
	MaxSides     = 1_000_000     // sides on a die
	MaxTotal     = 1_000_000_000 // the size of any number, subtotal or total
)

// An Expr is dice notation that [Parse] has read and checked. Rolling does not
// change it, so goroutines may share it, each with a [Roller] of its own.
type Expr struct {
	text string
	root *node
}

type operation uint8

const (
	constant operation = iota
	rolled
	grouped // in parentheses
	chosen  // from a group
	negated
	added
	subtracted
	multiplied
	divided
)

// A node is a term, a group, or an operation on left and, if it takes two, right.
type node struct {
	op          operation
	left, right *node
	value       int64 // of a constant
	pool        *pool // of rolled dice
	group       *group
	text        string // of a term
	label       string
	span        span
}

// Roll rolls e and accounts for every die. It fails if r does, if a limit is
// passed, or with [ErrFacesNeeded]. To have the dice of a failed roll served
// again, use [Roller.Mark].
func (e *Expr) Roll(r *Roller) (Result, error) {
	c := cast{roller: r, explains: true, standings: map[*node]standing{}}
	total, err := c.total(e)
	if err != nil {
		return Result{}, err
	}
	return Result{Expression: e.text, Total: total, Detail: string(c.describe(nil, e.root)), Terms: c.terms}, nil
}

// Total rolls the same dice as [Expr.Roll] and returns just their total. It
// allocates only to keep or drop among more than 32 dice.
func (e *Expr) Total(r *Roller) (int, error) {
	c := cast{roller: r}
	return c.total(e)
}

// String returns the notation as it was written, with plain signs and spaces
// and without the marks of a chat message.
func (e Expr) String() string { return e.text }

// MarshalText implements [encoding.TextMarshaler].
func (e Expr) MarshalText() ([]byte, error) {
	if e.root == nil {
		return nil, errUnparsed
	}
	return []byte(e.text), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler] with [Parse].
func (e *Expr) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*e = *parsed
	}
	return err
}

var (
	errUnparsed = errors.New("the dice expression is empty: make one with Parse")
	errNoRoller = errors.New("there is no roller to roll the dice")
)

// A cast is one roll of an expression, under way.
type cast struct {
	roller    *Roller
	extraDice int

	explains  bool
	terms     []Term
	dice      []Die // of the term being rolled
	standings map[*node]standing
	described int // how many of the terms
}

func (c *cast) total(e *Expr) (int, error) {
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
func (c *cast) value(n *node, label string) (v int64, err error) {
	if n.label != "" {
		label = n.label
	}
	var left, right int64
	if n.left != nil {
		if left, err = c.value(n.left, label); err != nil {
			return 0, err
		}
	}
	if n.right != nil {
		if right, err = c.value(n.right, label); err != nil {
			return 0, err
		}
	}
	switch n.op {
	case constant:
		v = n.value
	case rolled:
		if v, err = c.rollPool(n.pool); err != nil {
			return 0, err
		}
	case chosen:
		if v, err = c.rollGroup(n.group, label); err != nil {
			return 0, err
		}
	default:
		v = n.op.apply(left, right)
	}
	if v < -MaxTotal || v > MaxTotal {
		return 0, fmt.Errorf("the dice came to %d; the limit is ±%d", v, MaxTotal)
	}
	if c.explains && (n.op == constant || n.op == rolled) {
		fudge := n.op == rolled && n.pool.kind != numbered
		c.terms = append(c.terms, Term{Text: n.text, Label: label, Value: int(v), Fudge: fudge, Dice: c.dice})
		c.dice = nil
	}
	return v, nil
}

// apply does the arithmetic. Parse has seen to it that no divisor is 0.
func (op operation) apply(left, right int64) int64 {
	switch op {
	case negated:
		return -left
	case added:
		return left + right
	case subtracted:
		return left - right
	case multiplied:
		return left * right
	case divided:
		quotient := left / right
		if left%right != 0 && (left < 0) != (right < 0) {
			quotient-- // down, not toward zero
		}
		return quotient
	default:
		return left
	}
}
