package odds

import (
	"context"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/markov"
)

// ErrTooMany matches the error of work that is refused for its size.
var ErrTooMany error = markov.ErrTooMany

// Each calls run once for every way in which the dice that it rolls can fall,
// and returns the chance of each result. run must take all its chance from the
// roller, and start afresh each time.
//
// Fudge dice come as totals; [dice.Roller.Reveal] gives their faces, and only
// then are those told apart. A run whose chance has fallen below 1e-17 is cut
// short: its roller fails, and it counts as unresolved. More than four million
// ways are refused with [ErrTooMany].
func Each[Result comparable](ctx context.Context, run func(*dice.Roller) (Result, error)) (chances map[Result]float64, unresolved float64, err error) {
	chances = map[Result]float64{}
	var result Result
	unresolved, err = markov.Each(ctx, func(r *dice.Roller) (err error) {
		result, err = run(r)
		return err
	}, func(p float64) error {
		chances[result] += p
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	return chances, unresolved, nil
}
