package encounter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Comparison is how versions of a fight came out on the same seeds.
type Comparison struct {
	Reports []*Report `json:"reports"` // one for each fight, as [Simulate] gives it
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
	var calls sync.Mutex
	warnings := make([]func(rules.Engine), len(fights))
	called := make([]string, len(fights))
	copy(called, o.Names)
	for i := range fights {
		if err := combat.Internals(fights[i]).Idle(); err != nil {
			return nil, err
		}
		called[i] = cmp.Or(called[i], fmt.Sprintf("version %d", i+1))
		warnings[i] = o.warnOnce(&calls, called[i]+": ")
	}
	workers, err := sim.Run(ctx, o.forRun(&calls), func() *comparer { return newComparer(fights, called, warnings) })
	if workers == nil {
		return nil, err
	}
	sum := workers[0]
	for _, w := range workers[1:] {
		sum.merge(w)
	}
	result := new(Comparison)
	for _, a := range sum.arenas {
		result.Reports = append(result.Reports, a.tally.report(o.Seed))
	}
	for _, p := range sum.pairs {
		result.Differences = append(result.Differences, p.difference(result.Reports))
	}
	return result, err
}

// A comparer is one worker's arena for each version.
type comparer struct {
	names  []string
	arenas []*arena
	pairs  []*pairTally
}

func newComparer(fights []*rules.Fight, names []string, warnings []func(rules.Engine)) *comparer {
	c := &comparer{names: names}
	for i, fight := range fights {
		c.arenas = append(c.arenas, newArena(fight, warnings[i]))
	}
	for _, other := range c.arenas[1:] {
		c.pairs = append(c.pairs, newPairTally(c.arenas[0], other))
	}
	return c
}

// Play implements [sim.Worker].
func (c *comparer) Play(ctx context.Context, t sim.Trial) error {
	for i, a := range c.arenas {
		if err := a.fightOut(ctx, t); err != nil {
			return &VersionError{i, c.names[i], err}
		}
	}
	for _, a := range c.arenas {
		a.tally.add(t.Number, a.outcome)
	}
	for _, p := range c.pairs {
		p.add()
	}
	return nil
}

func (c *comparer) merge(o *comparer) {
	for i, a := range c.arenas {
		a.tally.merge(o.arenas[i].tally)
	}
	for i, p := range c.pairs {
		p.merge(o.pairs[i])
	}
}
