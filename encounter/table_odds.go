package encounter

import (
	"context"
	"errors"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/markov"
	"github.com/frayrpg/fray/internal/study"
	"github.com/frayrpg/fray/rules"
)

// Odds is [FightOdds] from here. Declarations hold, and a waiting command keeps the dice
// that have fallen and the answers that were given. The tactics decide all the rest,
// whatever the standing answers. The table's dice to come play no part.
func (t *Table) Odds(ctx context.Context, o OddsOptions) (*Odds, error) {
	start, err := t.start()
	if err != nil {
		return nil, err
	}
	return oddsFrom(ctx, start, o)
}

// Simulate is [Simulate] from here, in the sense of [Table.Odds].
func (t *Table) Simulate(ctx context.Context, o SimOptions) (*Report, error) {
	start, err := t.start()
	if err != nil {
		return nil, err
	}
	return simulateFrom(ctx, start, o)
}

// Branch returns a copy of the fight that goes on with other dice, and with a listener
// unless that is nil. A waiting command has been played to its end, as in [Table.Odds],
// and the listener has heard all of it. With a trial's seed, the copy plays as that trial
// of [Table.Simulate] did.
func (t *Table) Branch(seed dice.Seed, listener func(rules.Event)) (*rules.Fight, error) {
	start, err := t.start()
	if err != nil {
		return nil, err
	}
	start.Fight.Roller().MoveTo(dice.Position{Seed: seed})
	start.Fight.Listen(listener)
	if start.Opening != nil {
		if err := start.Opening(start.Fight); err != nil {
			return nil, err
		}
	}
	return start.Fight, nil
}

// A Forecast is the odds of a fight, exact or estimated.
type Forecast struct {
	// Exact is false if the odds come from Trials. Unresolved and States are then 0.
	Exact bool `json:"exact"`
	Odds
	Trials int `json:"trials,omitempty"`
	// Interval has each side's 95% interval, for an estimate.
	Interval map[string]sim.Interval `json:"interval,omitempty"`
}

// A forecast tries exact odds if no more than quickCast stand, for up to quickWork steps.
// Among more, one round alone can take seconds.
const (
	quickCast = 4
	quickWork = 1_200_000
)

// Forecast is [Table.Odds] if that is quick, and otherwise sums up [Table.Simulate]. Which
// it is does not depend on the machine.
func (t *Table) Forecast(ctx context.Context, o SimOptions) (*Forecast, error) {
	start, err := t.start()
	if err != nil {
		return nil, err
	}
	if study.Standing(start.Fight) <= quickCast {
		exact, err := oddsFrom(ctx, start, OddsOptions{MaxWork: quickWork, Workers: o.Workers})
		if err == nil {
			return &Forecast{Exact: true, Odds: *exact}, nil
		} else if !errors.Is(err, markov.ErrTooMany) {
			return nil, err
		}
	}
	r, err := simulateFrom(ctx, start, o)
	if err != nil {
		return nil, err
	}
	return &Forecast{Odds: Odds{Win: r.Win, Draw: r.Draw, MeanRounds: r.MeanRounds}, Trials: r.Trials, Interval: r.Interval}, nil
}
