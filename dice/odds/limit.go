package odds

import "github.com/frayrpg/fray/internal/chain"

// ErrTooMany matches the error of work that is refused for its size.
var ErrTooMany error = chain.ErrTooMany

// Negligible is the chance below which a run of dice, or a state of a fight in
// one round, is not followed further and counts as unresolved. It is what lets
// dice that explode and fights that may never end be solved.
const Negligible = 1e-17

// MaxWays is the most ways in which the dice may fall in [Each], or in one step
// of a fight.
const MaxWays = 4_000_000

// tooLarge is an [ErrTooMany] in its own words.
type tooLarge string

func (e tooLarge) Error() string        { return string(e) }
func (e tooLarge) Is(target error) bool { return target == ErrTooMany }
