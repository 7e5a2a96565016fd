package encounter

import (
	"context"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/internal/study"
	"github.com/frayrpg/fray/rules"
)

// SimOptions shape a simulation. The zero value is [sim.DefaultTrials] from
// seed 0, on all cores. Progress and Warn may be nil. They are called from the
// workers, one call at a time.
type SimOptions struct {
	Trials  int
	Seed    dice.Seed
	Workers int // the result is the same for any number
	// Progress is told every few milliseconds how many trials are done.
	Progress func(done, total int)
	// Warn is told as soon as a trial reaches the round limit, once for a fight.
	Warn func(message string)
	// Names are what the warnings and errors of [Compare] call its fights, in
	// order. A fight with none is "version 1", "version 2" and so on.
	Names []string
}

// Simulate plays a fight out by its tactics many times, from where it stands.
// The fight is not changed, and its roller, listener and decider are not used.
// Its hooks run on several goroutines at once.
//
// If ctx ends first, Simulate returns the report of the trials that were
// finished, and ctx's error. If a rule fails, the error is a [*sim.TrialError].
func Simulate(ctx context.Context, fight *rules.Fight, o SimOptions) (*Report, error) {
	return simulateFrom(ctx, study.Start{Fight: fight}, o)
}

func simulateFrom(ctx context.Context, start study.Start, o SimOptions) (*Report, error) {
	results, err := study.Trials(ctx, o.forRun(), study.Version{Start: start, Warn: o.Warn})
	if results == nil {
		return nil, err
	}
	return newReport(results.Tallies[0], o.Seed), err
}

func (o SimOptions) forRun() sim.Options {
	return sim.Options{Trials: o.Trials, Seed: o.Seed, Workers: o.Workers, Progress: o.Progress}
}

// A Report is how the trials of a fight came out. Chances run from 0 to 1, and
// intervals are at 95%.
type Report struct {
	Trials int       `json:"trials"` // those that were finished
	Seed   dice.Seed `json:"seed"`

	// Win and Interval have every side, with those that newcomers founded, and any
	// other that a rule founded and that won.
	Win          map[string]float64      `json:"win"`
	Interval     map[string]sim.Interval `json:"interval"`
	Draw         float64                 `json:"draw"`
	DrawInterval sim.Interval            `json:"draw_interval"`
	// Stalemate is the part of Draw in which the round limit ended the fight.
	Stalemate float64 `json:"stalemate"`

	MeanRounds float64      `json:"mean_rounds"`
	Rounds     RoundsSpread `json:"rounds"`

	// Sides are in the encounter's order, and then come those that newcomers founded.
	Sides      []SideReport      `json:"sides"`
	Combatants []CombatantReport `json:"combatants"`
	Counts     Counts            `json:"counts"`
}

// Counts is the mean number of times that each thing is done in a fight, by anyone and
// whether or not it works. What is done in no trial is left out.
type Counts struct {
	// Maneuvers go by name in Majestic. Elsewhere they go by the aspect that they would
	// place, or as "maneuver" if there is none.
	Maneuvers map[string]float64 `json:"maneuvers,omitempty"`
	Powers    map[string]float64 `json:"powers,omitempty"`
	Actions   map[string]float64 `json:"actions,omitempty"` // the house's own
	// Invocations go by aspect. A fate point that is spent without one is "fate point".
	Invocations map[string]float64 `json:"invocations,omitempty"`
}

func newCounts(t *study.Tally) (c Counts) {
	byKind := [...]*map[string]float64{
		private.Maneuver: &c.Maneuvers, private.Power: &c.Powers, private.HouseAction: &c.Actions, private.Invocation: &c.Invocations,
	}
	for _, count := range t.Counts.List {
		means := byKind[count.Kind]
		if *means == nil {
			*means = map[string]float64{}
		}
		(*means)[count.Name] = t.Share(count.N)
	}
	return c
}

// A RoundsSpread is how long the trials lasted.
type RoundsSpread struct {
	MeanInterval sim.Interval `json:"mean_interval"`
	Deviation    float64      `json:"deviation"`
	Min          int          `json:"min"`
	P10          int          `json:"p10"` // a tenth of the trials are over by this round
	Median       int          `json:"median"`
	P90          int          `json:"p90"`
	Max          int          `json:"max"`
	// Lengths has each length that came up, from the shortest.
	Lengths []RoundsShare `json:"lengths"`
}

// A RoundsShare is the share of the trials that lasted exactly so many rounds.
type RoundsShare struct {
	Rounds int     `json:"rounds"`
	P      float64 `json:"p"`
}

// A SideReport names two trials worth watching. Both are nil if none was finished.
type SideReport struct {
	Name string `json:"name"`
	// Typical is the first of its wins of median length or, if it never won,
	// the first trial of median length.
	Typical *NotableTrial `json:"typical"`
	// Worst is a loss before a draw before a win, and then the trial with the
	// most fallen, the heaviest wounds and the fewest rounds.
	Worst *NotableTrial `json:"worst"`
}

// A NotableTrial is played again by giving the fight [dice.Seeded] of its Seed.
type NotableTrial struct {
	sim.Trial
	Winner string `json:"winner,omitempty"` // "" for a draw
	Rounds int    `json:"rounds"`
}

// A CombatantReport gives the chances of how one combatant ends the fight.
type CombatantReport struct {
	Name string  `json:"name"`
	Side string  `json:"side"` // the one it starts on
	Fall float64 `json:"fall"` // down, or for a unit broken
	Left float64 `json:"left"` // escaped, surrendered or removed
	// Dead is the chance of a mark in a row called Dead, as Majestic has.
	Dead float64 `json:"dead"`
	// Wounds is the chance of a mark in each row of a character's track.
	Wounds []NamedChance `json:"wounds,omitempty"`
	// Consequences is the chance of one or more on each of a unit's ratings.
	Consequences []NamedChance `json:"consequences,omitempty"`
}

// A NamedChance is the chance of a wound or a consequence.
type NamedChance struct {
	Name string  `json:"name"`
	P    float64 `json:"p"`
}

func newReport(t *study.Tally, seed dice.Seed) *Report {
	r := &Report{
		Trials: t.Trials, Seed: seed, Stalemate: t.Share(t.Stalemates), Counts: newCounts(t),
		Win: map[string]float64{}, Interval: map[string]sim.Interval{},
	}
	for winner, n := range t.Wins() {
		if winner == study.Draw {
			r.Draw, r.DrawInterval = t.Share(n), sim.Wilson(n, t.Trials)
		} else {
			r.Win[winner], r.Interval[winner] = t.Share(n), sim.Wilson(n, t.Trials)
		}
	}
	moments, lengths := t.Rounds()
	r.MeanRounds, r.Rounds = moments.Mean(), RoundsSpread{
		MeanInterval: moments.Interval(), Deviation: moments.Deviation(), Lengths: []RoundsShare{},
		Min: t.Percentile(0), P10: t.Percentile(10), Median: t.Percentile(50), P90: t.Percentile(90), Max: t.Percentile(100),
	}
	for _, rounds := range slices.Sorted(maps.Keys(lengths)) {
		r.Rounds.Lengths = append(r.Rounds.Lengths, RoundsShare{rounds, t.Share(lengths[rounds])})
	}
	notable := func(trial int, ending study.Ending) *NotableTrial {
		return &NotableTrial{sim.Trial{Number: trial, Seed: sim.TrialSeed(seed, trial)}, ending.Winner, ending.Rounds}
	}
	for _, s := range t.Sides {
		side := SideReport{Name: s.Name}
		if t.Trials > 0 {
			typical := t.Typical(s.Name)
			side.Typical, side.Worst = notable(typical.First, typical.Ending), notable(s.Worst.Trial, s.Worst.Ending)
		}
		r.Sides = append(r.Sides, side)
	}
	for _, c := range t.Combatants {
		r.Combatants = append(r.Combatants, newCombatantReport(t, c))
	}
	return r
}

func newCombatantReport(t *study.Tally, c study.Combatant) CombatantReport {
	chances := func(marks []study.Mark) (all []NamedChance) {
		for _, m := range marks {
			all = append(all, NamedChance{m.Name, t.Share(m.Trials)})
		}
		return all
	}
	r := CombatantReport{
		Name: c.Name, Side: t.Sides[c.Side].Name, Fall: t.Share(c.Fell), Left: t.Share(c.Left),
		Wounds: chances(c.Wounds), Consequences: chances(c.Consequences),
	}
	if c.Dead != nil {
		r.Dead = t.Share(c.Dead.Trials)
	}
	return r
}
