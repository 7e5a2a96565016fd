package encounter

import (
	"context"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/chain"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// OddsOptions bound the memory, the work and the cores of [FightOdds]. The zero
// value is the defaults. Whether a bound is passed does not depend on the machine
// or on the number of workers.
type OddsOptions struct {
	_ [0]func() // not comparable, so that it can gain any field

	// MaxMemory is the most bytes in the tables of states; 0 is 512 MB. Until
	// garbage is collected, the process may hold twice as much.
	MaxMemory int64
	// MaxWork is the most steps to run; 0 is 40 million. Work is refused as soon
	// as the states that are found, or that an early survey expects, would take
	// more at the going rate.
	MaxWork int64
	// Workers is the most goroutines to use. 0 is one for each core.
	Workers int
}

// Odds are the exact odds of a fight. Win, Draw and Unresolved add up to 1.
type Odds struct {
	Win  map[string]float64 `json:"win"` // by side
	Draw float64            `json:"draw"`
	// MeanRounds is the round in which the fight ends, on average.
	MeanRounds float64 `json:"mean_rounds"`
	// Unresolved is the sum of the chances that were too small to follow, each
	// below 1e-17. No other chance is short by more than this.
	Unresolved float64 `json:"unresolved"`
	States     int     `json:"states"` // how many the fight can be in
}

// FightOdds works out how a fight will end if the tactics play it on from where
// it stands, under its house rules. The fight is not changed, and its roller,
// listener and decider play no part. A fight that reaches its limit on rounds
// is a draw of that length.
//
// It can take half a minute, on every core, before it answers or gives up, so a
// server should give ctx a deadline or lower the options' bounds. If there are too
// many states, the error matches [github.com/frayrpg/fray/dice/odds.ErrTooMany];
// [Simulate] then gives an estimate.
func FightOdds(ctx context.Context, fight *rules.Fight, options OddsOptions) (*Odds, error) {
	if err := combat.Internals(fight).Idle(); err != nil {
		return nil, err
	}
	solved, err := solveFight(ctx, fight, chain.Limits{MaxMemory: options.MaxMemory, MaxWork: options.MaxWork, Workers: options.Workers})
	if err != nil {
		return nil, err
	}
	o := &Odds{Win: map[string]float64{}, MeanRounds: solved.MeanTime, Unresolved: solved.Unresolved, States: solved.States}
	for _, side := range fight.Sides() {
		o.Win[side] = 0
	}
	for winner, p := range solved.Endings {
		if winner == "" {
			o.Draw = p
		} else {
			o.Win[winner] = p
		}
	}
	return o, nil
}

func solveFight(ctx context.Context, fight *rules.Fight, limits chain.Limits) (*chain.Solution, error) {
	if end, over := fight.Outcome(); over {
		return &chain.Solution{Endings: map[string]float64{end.Winner: 1}, MeanTime: float64(end.Rounds), States: 1}, nil
	}
	states := combat.Internals(fight).States()
	rounds := chain.Chain{
		Start: string(states.NewCursor(nil, nil).Key()), Memory: states.Memory,
		NewStep: func(meet chain.Meet, lump chain.Lump) chain.Step { return stepOf(states.NewCursor(meet, lump)) },
	}
	rounds.Time, rounds.Deadline = states.Rounds()
	return chain.Solve(ctx, rounds, limits)
}

func stepOf(cursor private.Cursor) chain.Step {
	var winner []byte
	return func(state string, round int, roller *dice.Roller) (chain.Move, error) {
		cursor.Load(state, round)
		after, err := cursor.Step(roller)
		if err != nil {
			return chain.Move{Timed: after.RoundRead}, err
		}
		move := chain.Move{Ended: after.Over, Elapsed: after.Round - round, Timed: after.RoundRead}
		if after.Over {
			winner = append(winner[:0], after.Winner...)
			move.To = winner
		} else {
			move.To = cursor.Key()
		}
		return move, nil
	}
}
