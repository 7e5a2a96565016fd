package fate

import (
	"errors"
	"fmt"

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
// then heals for some periods, the lowest wound first.
func (c *Character) Rest(periods int) error {
	wounds, err := c.track().Open(c.Wounds)
	if err == nil {
		err = wounds.Rest(periods)
	}
	if err != nil {
		return fmt.Errorf("%s cannot rest: %w", c.Name, err)
	}
	c.Wounds = wounds.Record()
	return nil
}

// Rest is [Character.Rest] for everyone, before the first round or after the
// last.
func (f *Fight) Rest(periods int) error {
	e := f.engine
	return e.Command(func() error {
		if e.Begun() && !f.Over() {
			return ErrFighting
		}
		if err := new(track.Wounds).Rest(periods); err != nil {
			return err
		}
		err := f.EndScene()
		e.Emit(Rested{Periods: periods})
		for _, c := range e.All() {
			wounds := c.Wounds()
			if err == nil {
				err = wounds.Rest(periods)
			}
			if err == nil && *wounds != *c.Wounds() {
				err = c.SetWounds(wounds.Record())
			}
		}
		return err
	})
}
