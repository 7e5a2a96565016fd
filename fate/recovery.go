package fate

import (
	"errors"
	"fmt"
	"slices"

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
func (f *Fight) Rest(periods int) error { return f.RestOnly(periods) }

// RestOnly is [Fight.Rest] for those who are named, or with no names for everyone. The
// scene ends for the others too, but their wounds stay as they are.
func (f *Fight) RestOnly(periods int, who ...string) error {
	return f.engine.Command(func() error {
		rested, err := f.host.RestOnly(f.engine, periods, who...)
		if err == nil {
			combat.Internals(f.Fight).AfterRest(periods, rested)
		}
		return err
	})
}

// RestOnly ends the scene and rests those who are named, whom it returns in the encounter's
// order. With no names, everyone rests and it returns nil.
func (host) RestOnly(e rules.Engine, periods int, who ...string) (named []*rules.Combatant, err error) {
	if e.Begun() && !e.Over() {
		return nil, ErrFighting
	}
	if err := new(track.Wounds).Rest(periods); err != nil {
		return nil, err
	}
	resting, event := e.All(), Rested{Periods: periods}
	if len(who) > 0 {
		if named, err = findAll(e.Fight, who); err != nil {
			return nil, err
		}
		resting = named
	}
	for _, c := range named {
		event.Who = append(event.Who, c.Name())
	}
	e.Fail(combat.Internals(e.Fight).EndSceneOnce())
	e.Emit(event)
	for _, c := range resting {
		e.Fail(c.RemoveEffect(rules.Bleeding))
		if Of(c) == nil {
			continue
		}
		wounds := c.Wounds()
		if e.Fail(wounds.Rest(periods)); *wounds != *c.Wounds() {
			e.Fail(c.SetWounds(wounds.Record()))
		}
	}
	return named, nil
}

// findAll returns those who are named, once each and in the encounter's order.
func findAll(f *rules.Fight, who []string) (found []*rules.Combatant, _ error) {
	for _, name := range who {
		c, err := f.Combatant(name)
		if err != nil {
			return nil, err
		}
		found = append(found, c)
	}
	slices.SortFunc(found, func(a, b *rules.Combatant) int { return a.Index() - b.Index() })
	return slices.Compact(found), nil
}
