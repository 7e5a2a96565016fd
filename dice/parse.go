package dice

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/frayrpg/fray/dice/internal/notation"
	"github.com/frayrpg/fray/internal/names"
)

// Parse reads dice notation, such as "4dF+Good", "4d6kh3" or
// "(2d6!+1)*2 [fire]". Letters may be in either case. Division rounds down. The
// marks of a chat message, as in "/r 4dF # sneak" or "[[4dF]]", are passed over.
//
// Any error is a [*ParseError]. Besides bad syntax, Parse refuses dice that
// would never stop rolling, a divisor whose range includes 0, and whatever is
// beyond the limits ([MaxLength] and the rest).
func Parse(text string) (*Expr, error) {
	parsed, err := notation.Parse(text)
	if mistake, ok := errors.AsType[*notation.Error](err); ok {
		return nil, (*ParseError)(mistake)
	}
	return &Expr{text: parsed.Text, root: parsed.Root}, nil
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
