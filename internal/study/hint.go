package study

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/markov"
	"github.com/frayrpg/fray/rules"
)

// HintTrials is how often [Rank] plays each opening, unless it is told.
const HintTrials = 2000

// A Ranking has the chances of a side after each of some openings, best first.
type Ranking struct {
	Trials  int // of each opening, or 0 if the chances are exact
	Chances []Chance
}

// A Chance is that of a win after one opening.
type Chance struct {
	Opening  int // its place among them
	Win      float64
	Interval *sim.Interval // nil if Win is exact
	// Tied means that it is not the first, and cannot be told apart from the first.
	Tied bool
}

// Rank works out the chance that a side wins after each opening, in place of the start's own:
// exactly in a duel that is within the limits, and otherwise by trials on shared seeds.
func Rank(ctx context.Context, s Start, side string, openings []Move, limits markov.Limits, o sim.Options) (*Ranking, error) {
	if Standing(s.Fight) <= 2 {
		if r, err := rankExactly(ctx, s, side, openings, limits); !errors.Is(err, markov.ErrTooMany) {
			return r, err
		}
	}
	o.Trials = cmp.Or(o.Trials, HintTrials)
	workers, err := sim.Run(ctx, o, func() *ranker {
		w := &ranker{start: s, side: side, openings: openings, fight: s.Fight.Clone(), won: make([]trialSet, len(openings))}
		combat.Internals(w.fight).Disposable()
		return w
	})
	if err != nil {
		return nil, err
	}
	won := make([]trialSet, len(openings))
	r := &Ranking{Trials: o.Trials}
	for i := range won {
		for _, w := range workers {
			won[i] = append(won[i], w.won[i]...)
		}
		wins := won[i].countWithout(nil)
		r.Chances = append(r.Chances, Chance{Opening: i, Win: float64(wins) / float64(o.Trials), Interval: new(sim.Wilson(wins, o.Trials))})
	}
	r.sort(func(best, other Chance) bool {
		a, b := won[best.Opening], won[other.Opening]
		return sim.Paired(a.countWithout(b), b.countWithout(a), o.Trials).Low <= 0
	})
	return r, nil
}

// Standing counts those who stand.
func Standing(f *rules.Fight) int {
	return len(slices.DeleteFunc(f.Combatants(), func(c *rules.Combatant) bool { return !c.Standing() }))
}

func rankExactly(ctx context.Context, s Start, side string, openings []Move, limits markov.Limits) (*Ranking, error) {
	states, keys := s.states(openings)
	solutions, err := markov.Solve(ctx, states, keys, limits)
	if err != nil {
		return nil, err
	}
	const places = 1e12 // so that sums in another order do not part equal chances
	r := new(Ranking)
	for i, solved := range solutions {
		r.Chances = append(r.Chances, Chance{Opening: i, Win: math.Round(solved.Endings[side]*places) / places})
	}
	r.sort(func(best, other Chance) bool { return best.Win == other.Win })
	return r, nil
}

func (r *Ranking) sort(tied func(best, other Chance) bool) {
	slices.SortStableFunc(r.Chances, func(a, b Chance) int { return cmp.Compare(b.Win, a.Win) })
	for i := 1; i < len(r.Chances); i++ {
		r.Chances[i].Tied = tied(r.Chances[0], r.Chances[i])
	}
}

// A trialSet has a bit for each trial, in the order in which they were played.
type trialSet []uint64

// countWithout counts the trials that are in s and not in other.
func (s trialSet) countWithout(other trialSet) (n int) {
	for i, word := range s {
		if i < len(other) {
			word &^= other[i]
		}
		n += bits.OnesCount64(word)
	}
	return n
}

// A ranker plays every opening over and over, on one copy of the fight.
type ranker struct {
	start    Start
	side     string
	openings []Move
	fight    *rules.Fight
	won      []trialSet // by opening
	played   int
}

// Play implements [sim.Worker].
func (w *ranker) Play(ctx context.Context, trial sim.Trial) error {
	word, bit := w.played/64, w.played%64
	for i, opening := range w.openings {
		w.start.Opening = opening
		if err := w.start.playOut(ctx, w.fight, trial.Seed); err != nil {
			return err
		}
		if bit == 0 {
			w.won[i] = append(w.won[i], 0)
		}
		if outcome, _ := w.fight.Outcome(); outcome.Winner == w.side {
			w.won[i][word] |= 1 << bit
		}
	}
	w.played++
	return nil
}
