package dice

import (
	"errors"

	"github.com/frayrpg/fray/dice/internal/notation"
)

// The limits of dice notation. [Parse] refuses what it can tell will pass
// them; only rerolled and exploding dice can pass one during a roll.
const (
	MaxLength    = notation.MaxLength  // 1,000 characters in an expression
	MaxNesting   = notation.MaxNesting // 32 brackets and signs around one term
	MaxDice      = notation.MaxDice    // 10,000 dice written in an expression
	MaxExtraDice = 100_000             // rerolls and explosions in one roll
	MaxSides     = notation.MaxSides   // 1,000,000 sides on a die
	MaxTotal     = notation.MaxTotal   // 1,000,000,000: the size of any number, subtotal or total
)

// An Expr is dice notation that [Parse] has read and checked. Rolling does not
// change it, so goroutines may share it, each with a [Roller] of its own.
type Expr struct {
	text string
	root *notation.Node
}

// Roll rolls e and accounts for every die. It fails if r does, if a limit is
// passed, or with [ErrFacesNeeded]. To have the dice of a failed roll served
// again, use [Roller.Mark].
func (e *Expr) Roll(r *Roller) (Result, error) {
	c := evaluation{roller: r, explains: true, members: map[*notation.Node]memberResult{}}
	total, err := c.total(e)
	if err != nil {
		return Result{}, err
	}
	return Result{Expression: e.text, Total: total, Detail: string(c.describe(nil, e.root)), Terms: c.terms}, nil
}

// Total rolls the same dice as [Expr.Roll] and returns just their total. It
// allocates only to keep or drop among more than 32 dice.
func (e *Expr) Total(r *Roller) (int, error) {
	c := evaluation{roller: r}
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
