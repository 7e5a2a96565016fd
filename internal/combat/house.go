package combat

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// FindTrack finds one of a house's tracks, in any case, or the standard one.
func FindTrack(name string, tracks map[string]*track.Track, standard *track.Track) (*track.Track, error) {
	known := append([]string{"standard"}, slices.Sorted(maps.Keys(tracks))...)
	key, err := names.Latest("track", name, known, func(key string) string { return key })
	if err != nil {
		return nil, err
	}
	return cmp.Or(tracks[key], standard), nil
}

// CheckTactic reports what is wrong with a tactic, or nil.
func CheckTactic(name string, hasChoose bool) error {
	if err := names.Check(name); err != nil {
		return fmt.Errorf("a tactic: %w", err)
	}
	if !hasChoose {
		return fmt.Errorf("the tactic %q has no Choose function", name)
	}
	return nil
}

// CheckAll returns the first thing that is wrong with any of all, or nil.
func CheckAll[T interface{ Check() error }](all []T) error {
	for _, one := range all {
		if err := one.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Overrule reports that the plan stands, because the fight as it is now does not
// allow what c's tactic chose. why is the refusal of that choice.
func Overrule(c *rules.Combatant, why error) {
	e := rules.EngineOf(c.Fight())
	if illegal, ok := errors.AsType[*rules.IllegalError](why); ok && e.Listening() {
		e.Emit(rules.Lapsed{Who: c.Name(), Action: illegal.Action, Reason: illegal.Reason})
	}
}

// Consult runs one of the house's tactics for c, as a hook of that name. It is asked
// only while c and a foe stand, and its choice goes to take if c still does.
func Consult[Choice any](c *rules.Combatant, name string, choose func() (Choice, error), take func(Choice) error) {
	rules.EngineOf(c.Fight()).Hook(name, c, func() error {
		if !c.Standing() || c.Opponent() == nil {
			return nil
		}
		chosen, err := choose()
		if err != nil || !c.Standing() {
			return err
		}
		return take(chosen)
	})
}
