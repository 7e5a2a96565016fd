package api

import (
	"cmp"
	"context"
	"fmt"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/markov"
	"github.com/frayrpg/fray/internal/study"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

// studyMembers are the questions that a scenario may ask of a fight.
func studyMembers() members {
	return members{
		{Name: "odds", Func: fightOdds, AsMethod: true, NotInHooks: true,
			Doc: "Works out the exact odds if the tactics play on from here. The fight and its dice are not touched."},
		{Name: "simulate", Func: simulate, Params: "trials seed", Optional: 2, NotInHooks: true,
			Doc: "Estimates the odds from trials, 10,000 from seed 0 unless told. The fight and its dice are not touched."},
		{Name: "hint", Func: hint, Params: "name", NotInHooks: true,
			Doc: "Ranks a combatant's legal actions by the chance that its side wins: exactly in a duel, and otherwise by trials."},
	}
}

// studyLimits are those of a script's exact odds. The memory is Go's, and is free again on return.
var studyLimits = markov.Limits{MaxMemory: 128 << 20, Workers: 1}

// charged runs a study of f on what is left of the script's steps, and charges for it.
func charged[T any](b *bridge.Bridge, f *rules.Fight, run func(context.Context, study.Start) (T, error)) (T, error) {
	b.Charge(int(fightWork(f, "Clone")) + studySteps)
	ctx, steps := b.Remaining()
	budget := study.Budget{Left: steps}
	result, err := run(ctx, study.Start{Fight: f, Budget: &budget})
	b.Charge(int(steps - budget.Left))
	return result, err
}

// studySteps is the price of setting a study up.
const studySteps = 2000

// Odds are how a fight will end.
type Odds struct {
	Win        map[string]float64 // by side
	Draw       float64
	MeanRounds float64 // counted from the fight's start
}

func oddsOf(endings map[string]float64, meanRounds float64) Odds {
	draw := endings[study.Draw]
	delete(endings, study.Draw)
	return Odds{endings, draw, meanRounds}
}

func fightOdds(b *bridge.Bridge, f *rules.Fight) (Odds, error) {
	return charged(b, f, func(ctx context.Context, s study.Start) (Odds, error) {
		solved, err := study.Exact(ctx, s, studyLimits)
		if err != nil {
			return Odds{}, err
		}
		return oddsOf(solved.Endings, solved.MeanRounds), nil
	})
}

// An Estimate is how the trials of a fight came out.
type Estimate struct {
	Odds
	Trials   int
	Interval map[string]sim.Interval // of each side's chance, at 95%
}

func simulate(b *bridge.Bridge, f *rules.Fight, trials *int, seed dice.Seed) (Estimate, error) {
	n := *cmp.Or(trials, new(sim.DefaultTrials))
	if n < 1 {
		return Estimate{}, fmt.Errorf("a run has 1 to %d trials, not %d", sim.MaxTrials, n)
	}
	return charged(b, f, func(ctx context.Context, s study.Start) (Estimate, error) {
		s.Budget.Left -= int64(n) // even those that are over at once
		if s.Budget.Left < 0 {
			return Estimate{}, nil // the charge raises the error
		}
		results, err := study.Trials(ctx, sim.Options{Trials: n, Seed: seed, Workers: 1}, study.Version{Start: s})
		if err != nil {
			return Estimate{}, err
		}
		tally, shares, intervals := results.Tallies[0], map[string]float64{}, map[string]sim.Interval{}
		for winner, wins := range tally.Wins() {
			if shares[winner] = tally.Share(wins); winner != study.Draw {
				intervals[winner] = sim.Wilson(wins, n)
			}
		}
		rounds, _ := tally.Rounds()
		return Estimate{oddsOf(shares, rounds.Mean()), n, intervals}, nil
	})
}

// A Hint ranks what a combatant may do.
type Hint struct {
	Exact   bool
	Choices []HintChoice // best first
}

// A HintChoice is an action, and the chance that the side wins after it.
type HintChoice struct {
	Action    any // as legal gives it
	Win       float64
	Low, High *float64 // the 95% interval, if it is estimated
	Tied      bool     // it cannot be told apart from the first
}

func hint(b *bridge.Bridge, f *rules.Fight, name string) (Hint, error) {
	return charged(b, f, func(ctx context.Context, s study.Start) (h Hint, err error) {
		who, err := f.Combatant(name)
		if err != nil {
			return h, err
		}
		actions, moves, err := study.Actions(who)
		if err != nil {
			return h, err
		}
		ranking, err := study.Rank(ctx, s, who.Side(), moves, studyLimits, sim.Options{Workers: 1})
		if err != nil {
			return h, err
		}
		h.Exact = ranking.Trials == 0
		for _, c := range ranking.Chances {
			choice := HintChoice{Action: actions[c.Opening], Win: c.Win, Tied: c.Tied}
			if c.Interval != nil {
				choice.Low, choice.High = &c.Interval.Low, &c.Interval.High
			}
			h.Choices = append(h.Choices, choice)
		}
		return h, nil
	})
}
