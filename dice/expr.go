package dice

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/frayrpg/fray/dice/internal/notation"
	"github.com/frayrpg/fray/internal/names"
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
	result := Result{Expression: e.text, Total: total, Detail: string(c.describe(nil, e.root)), Terms: c.terms}
	if e.root.Op == notation.Opposed {
		result.Opposed = slices.Clone(c.opposed[:])
	}
	return result, nil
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

// Parse reads dice notation, such as "4dF+Good", "4d6kh3" or
// "(2d6!+1)*2 [fire]". Letters may be in either case. Division rounds down. The
// marks of a chat message, as in "/r 4dF # sneak" or "[[4dF]]", are passed over.
// The total of an opposed roll, such as "4dF+3 vs 4dF+2", is the first less the second.
//
// Any error is a [*ParseError]. Besides bad syntax, Parse refuses dice that
// would never stop rolling, a divisor whose range includes 0, and whatever is
// beyond the limits ([MaxLength] and the rest).
func Parse(text string) (*Expr, error) {
	root, plain, err := notation.Parse(text)
	if mistake, ok := errors.AsType[*notation.Error](err); ok {
		return nil, (*ParseError)(mistake)
	}
	return &Expr{text: plain, root: root}, nil
}

// A ParseError is a mistake in dice notation, and where it lies.
type ParseError struct {
	Text    string // as given to Parse
	Column  int    // in characters, from 1; one past the last if the text stops short
	Message string
}

// Error returns one line that is safe to print.
func (e *ParseError) Error() string {
	before, after := e.around(30)
	return fmt.Sprintf(`"%s%s", column %d: %s`, before, after, e.Column, e.Message)
}

// Caret returns two lines that are safe to print: the text, shortened if it
// is long, and a ^ under the mistake. No newline follows the second.
func (e *ParseError) Caret() string {
	before, after := e.around(36)
	return before + after + "\n" + strings.Repeat(" ", width(before)) + "^"
}

// around returns up to reach characters on each side of the mistake.
func (e *ParseError) around(reach int) (before, after string) {
	var lead, rest strings.Builder
	column := 0
	for _, r := range e.Text {
		switch column++; {
		case column < e.Column-reach:
			before = "..."
		case column < e.Column:
			lead.WriteRune(r)
		case column < e.Column+reach:
			rest.WriteRune(r)
		default:
			return before + names.Printable(lead.String()), names.Printable(rest.String()) + "..."
		}
	}
	return before + names.Printable(lead.String()), names.Printable(rest.String())
}

// width estimates how many cells of a terminal text fills.
func width(text string) (cells int) {
	for _, r := range text {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul),
			r >= '！' && r <= '｠', r >= '🌀' && r <= '🫿':
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
