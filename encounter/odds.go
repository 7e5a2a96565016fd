package encounter

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/markov"
	"github.com/frayrpg/fray/internal/study"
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
	// Progress, if set, is told now and then how many states have been found.
	Progress func(states int)
}

func (o OddsOptions) limits() markov.Limits {
	return markov.Limits{MaxMemory: o.MaxMemory, MaxWork: o.MaxWork, Workers: o.Workers, Progress: o.Progress}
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
	return oddsFrom(ctx, study.Start{Fight: fight}, options)
}

func oddsFrom(ctx context.Context, start study.Start, options OddsOptions) (*Odds, error) {
	solved, err := study.Exact(ctx, start, options.limits())
	if err != nil {
		return nil, err
	}
	o := &Odds{Win: solved.Endings, Draw: solved.Endings[study.Draw], MeanRounds: solved.MeanRounds, Unresolved: solved.Unresolved, States: solved.States}
	delete(o.Win, study.Draw)
	return o, nil
}

// NoWound is the name of an attack's result when it leaves no wound.
const NoWound = "none"

// WoundOdds are the exact odds of one attack.
type WoundOdds struct {
	// Wounds are those that can happen: [NoWound], and then the track's rows in
	// order, such as "Hurt". For a unit they are slots, such as "stress 2".
	Wounds []NamedChance `json:"wounds"`
	// Unresolved is as in [Odds].
	Unresolved float64 `json:"unresolved"`
}

// AttackOdds works out what one attack does to its target, with both as they
// stand in the fight, which is not changed. In Fate the target does what it has
// declared or a tactic chooses, and otherwise attacks back. In Majestic there is no initiative,
// and a win strikes even if advantage could be banked. In mass combat no Morale test comes first.
// On a field it fails if the attack does not reach from where the two stand.
//
// One attack is a single step, which only the limit of [odds.Each] bounds.
func AttackOdds(ctx context.Context, fight *rules.Fight, attacker, target string) (*WoundOdds, error) {
	if err := combat.Internals(fight).Idle(); err != nil {
		return nil, err
	}
	harms, unresolved, err := study.Attack(ctx, fight, nameIn(fight, attacker), nameIn(fight, target))
	if err != nil {
		return nil, err
	}
	o := &WoundOdds{Unresolved: unresolved}
	for _, h := range slices.SortedFunc(maps.Keys(harms), func(a, b study.Harm) int { return a.Rank - b.Rank }) {
		o.Wounds = append(o.Wounds, NamedChance{cmp.Or(h.Name, NoWound), min(harms[h], 1)})
	}
	return o, nil
}
