package fate

import (
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// Lengths of rest, in periods. They add up.
const (
	BriefRest   = 0
	NightsSleep = 1
	IdleDay     = 2
	DayInBed    = 3
)

// ErrFighting is returned by [Fight.Rest] while the fight goes on.
var ErrFighting = errors.New("nobody can rest until the fight is over")

// Rest ends the scene, bandages every wound, clears the Scratched slots and
// then heals for some periods, the lowest wound first. Of its effects, c keeps
// those that last [rules.UntilRemoved], but not [rules.Bleeding].
func (c *Character) Rest(periods int) error {
	wounds, err := c.track().Open(c.Wounds)
	if err == nil {
		err = wounds.Rest(periods)
	}
	if err != nil {
		return fmt.Errorf("%s cannot rest: %w", c.Name, err)
	}
	var kept []rules.Effect
	for _, x := range c.Effects {
		if x.Until == rules.UntilRemoved && !names.Equal(x.Name, rules.Bleeding) {
			kept = append(kept, x)
		}
	}
	c.Wounds, c.Effects = wounds.Record(), kept
	return nil
}

// Rest is [Character.Rest] for everyone, before the first round or after the
// last.
func (f *Fight) Rest(periods int) error {
	return f.engine.Command(func() error {
		f.engine.Fail(f.host.Rest(f.engine, periods))
		combat.Internals(f.Fight).AfterRest(periods)
		return nil
	})
}

// Rest ends the scene and rests every character, within a command.
func (Host) Rest(e rules.Engine, periods int) error {
	if e.Begun() && !e.Over() {
		return ErrFighting
	}
	if err := new(track.Wounds).Rest(periods); err != nil {
		return err
	}
	e.Fail(e.EndScene())
	e.Emit(Rested{Periods: periods})
	for _, c := range e.All() {
		e.Fail(c.RemoveEffect(rules.Bleeding))
		if Of(c) == nil {
			continue
		}
		wounds := c.Wounds()
		if e.Fail(wounds.Rest(periods)); *wounds != *c.Wounds() {
			e.Fail(c.SetWounds(wounds.Record()))
		}
	}
	return nil
}
