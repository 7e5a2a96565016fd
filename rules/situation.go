package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

// Situations returns the situations that exist in this fight, each with what
// it adds to attacks against a combatant who is in it.
func (f *Fight) Situations() []Part { return copyOf(f.fixed().situations) }

func (f *Fight) situation(name string) (Part, error) {
	i := findPart(f.situations, name)
	if i < 0 {
		return Part{}, names.Unknown("situation", name, partNames(f.situations))
	}
	return f.situations[i], nil
}

// Situations returns the situations that c is in, with one that [FlankingAuto] gives it.
func (c *Combatant) Situations() []Part { return copyOf(c.situationsNow()) }

// HasSituation reports whether c is in a situation.
func (c *Combatant) HasSituation(name string) bool { return findPart(c.situationsNow(), name) >= 0 }

// AddSituation puts c in one of the fight's situations, if it is not already.
func (c *Combatant) AddSituation(name string) error {
	situation, err := c.fight.situation(name)
	if err != nil || findPart(c.state.situations, name) >= 0 {
		return err
	}
	return c.fight.change(func() error {
		s := c.edit()
		s.situations = append(s.situations, situation)
		c.report(Changed{What: "situation", Name: situation.Name, Amount: situation.Amount})
		return nil
	})
}

// RemoveSituation takes c out of a situation, if it is in it.
func (c *Combatant) RemoveSituation(name string) error {
	i := findPart(c.state.situations, name)
	if i < 0 && c.HasSituation(name) {
		return fmt.Errorf(`%s is %s by where its foes stand: move them, or set the option flanking to "gm"`, c.Name(), name)
	}
	if i < 0 {
		_, err := c.fight.situation(name)
		return err
	}
	return c.fight.change(func() error {
		s := c.edit()
		c.report(Changed{What: "situation", Name: s.situations[i].Name, Removed: true})
		s.situations = slices.Delete(s.situations, i, i+1)
		return nil
	})
}

// noteSituations reminds the GM of those that hold on into a new scene or fight.
func (f *Fight) noteSituations() {
	e := Engine{f}
	for i := 0; i < len(f.combatants) && e.Listening(); i++ {
		if c := f.combatants[i]; c.Present() && len(c.state.situations) > 0 {
			e.Emit(Note{Text: c.Name() + "'s situation still holds: " + strings.Join(partNames(c.state.situations), ", ")})
		}
	}
}
