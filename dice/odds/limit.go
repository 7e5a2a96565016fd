package odds

import "github.com/frayrpg/fray/internal/chain"

// ErrTooMany matches the error of work that is refused for its size.
var ErrTooMany error = chain.ErrTooMany

// maxOutcomes bounds the values of an expression, and of each part of it.
const maxOutcomes = 100_000

// tooLarge is an [ErrTooMany] in its own words.
type tooLarge string

func (e tooLarge) Error() string        { return string(e) }
func (e tooLarge) Is(target error) bool { return target == ErrTooMany }
