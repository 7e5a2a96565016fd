package encounter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/study"
	"github.com/frayrpg/fray/rules"
)

// A Comparison is how versions of a fight came out on the same seeds.
type Comparison struct {
	// Reports has one for each fight, as [Simulate] gives it, but that each lists the
	// newcomers to any of the fights, and their sides.
	Reports []*Report `json:"reports"`
	// Differences[i] is how fight i+1 differs from fight 0.
	Differences []Difference `json:"differences"`
}

// A Difference is one version of a fight less the first, trial by trial.
type Difference struct {
	Win        map[string]Shift `json:"win"` // for every side in the Win of any report
	Draw       Shift            `json:"draw"`
	MeanRounds Shift            `json:"mean_rounds"`
	// MeanFallen is the change in how many combatants fall.
	MeanFallen Shift `json:"mean_fallen"`
	// MeanDead is the change in how many die, as [CombatantReport] counts it.
	MeanDead Shift `json:"mean_dead"`
	// Fall is the change in the chance of falling, for those who are in both.
	Fall map[string]Shift `json:"fall"`
}

// A Shift is a change and its 95% interval. If that holds 0, the change may be luck.
type Shift struct {
	Change float64 `json:"change"`
	sim.Interval
}

// MarshalJSON writes the change beside the ends of the interval.
func (s Shift) MarshalJSON() ([]byte, error) {
	flat := struct {
		Change float64  `json:"change"`
		Low    *float64 `json:"low"`
		High   *float64 `json:"high"`
	}{Change: s.Change}
	if s.Bounded() {
		flat.Low, flat.High = &s.Low, &s.High
	}
	return json.Marshal(flat)
}

// A VersionError says which of the fights given to [Compare] failed.
type VersionError struct {
	Index int    // from 0
	Name  string // from [SimOptions]
	Err   error
}

func (e *VersionError) Error() string { return fmt.Sprintf("%s: %v", e.Name, e.Err) }

// Unwrap returns the fight's own error.
func (e *VersionError) Unwrap() error { return e.Err }

// Compare is [Simulate] for two or more versions of a fight. Each plays every
// trial with the same dice, so that luck cancels out as far as it can. A trial
// counts once all have finished it. The [*sim.TrialError] of a rule that fails
// wraps a [*VersionError].
func Compare(ctx context.Context, fights []*rules.Fight, o SimOptions) (*Comparison, error) {
	if len(fights) < 2 || slices.Contains(fights, nil) {
		return nil, errors.New("a comparison needs two or more fights, none of them nil")
	}
	called := make([]string, len(fights))
	copy(called, o.Names)
	versions := make([]study.Version, len(fights))
	for i, fight := range fights {
		name := cmp.Or(called[i], fmt.Sprintf("version %d", i+1))
		versions[i] = study.Version{Start: study.Start{Fight: fight}, Wrap: func(err error) error { return &VersionError{i, name, err} }}
		if o.Warn != nil {
			versions[i].Warn = func(message string) { o.Warn(name + ": " + message) }
		}
	}
	results, err := study.Trials(ctx, o.forRun(), versions...)
	if results == nil {
		return nil, err
	}
	c := new(Comparison)
	for _, t := range results.Tallies {
		c.Reports = append(c.Reports, newReport(t, o.Seed))
	}
	for _, d := range results.Differences {
		c.Differences = append(c.Differences, newDifference(d, results.Tallies[0], c.Reports))
	}
	return c, err
}

func newDifference(counted *study.Difference, first *study.Tally, reports []*Report) Difference {
	chance := func(f study.Flips) Shift {
		return Shift{first.Share(f.Gained - f.Lost), sim.Paired(f.Gained, f.Lost, first.Trials)}
	}
	mean := func(m sim.Moments) Shift { return Shift{m.Mean(), m.Interval()} }
	d := Difference{
		Win: map[string]Shift{}, Fall: map[string]Shift{}, Draw: chance(counted.Wins[study.Draw]),
		MeanRounds: mean(counted.Rounds), MeanFallen: mean(counted.Fallen), MeanDead: mean(counted.Dead),
	}
	for _, r := range reports {
		for side := range r.Win {
			d.Win[side] = chance(counted.Wins[side])
		}
	}
	for _, f := range counted.Falls {
		d.Fall[f.Name] = chance(f.Flips)
	}
	return d
}
