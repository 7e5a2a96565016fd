package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// An Aspect is a phrase that can be invoked and compelled.
//
// On a roll, a combatant may invoke its own aspects, the scene's, and those that
// its side or the GM placed on it or on the other party. It may not invoke one
// that another side placed on it.
type Aspect struct {
	Name string `json:"name"`
	// Placed means that it was placed in play, and ends with the scene.
	Placed bool `json:"placed,omitempty"`
	// By is the side that placed it. One that the GM placed, with no side,
	// serves whoever rolls for or against its bearer.
	By string `json:"by,omitempty"`
	// Free means that the side that placed it has yet to use its free invocation.
	Free bool `json:"free,omitempty"`
	// Lasting means that, though it was placed, it outlasts the scene.
	Lasting bool `json:"lasting,omitempty"`
}

// Aspects returns c's aspects.
func (c *Combatant) Aspects() []Aspect { return copyOf(c.state.aspects) }

// HasAspect reports whether c has an aspect, its own or placed.
func (c *Combatant) HasAspect(name string) bool { return c.findAspect(name) >= 0 }

func (c *Combatant) findAspect(name string) int {
	return slices.IndexFunc(c.state.aspects, func(a Aspect) bool { return names.Equal(a.Name, name) })
}

func (c *Combatant) aspectNames() []string {
	known := make([]string, len(c.state.aspects))
	for i, a := range c.state.aspects {
		known[i] = a.Name
	}
	return known
}

// removalHint says what to do about an aspect that is not there to remove.
func (c *Combatant) removalHint(name string) string {
	if c.fight.nesting > 0 {
		return "; a rule should test has_aspect (in Go, HasAspect) first"
	}
	return names.Hint(name, c.aspectNames())
}

// PlaceAspect puts an aspect on c for the scene, with one free invocation for
// the side of by, which may be nil. Placing one that is already there gives no
// second free invocation, but renews one that was used.
func (c *Combatant) PlaceAspect(name string, by *Combatant) error {
	return c.placeAspect(name, by, false)
}

// AddAspect is [Combatant.PlaceAspect] for an aspect that lasts until it is removed, such
// as a consequence. It goes with c to its next fight, as one of its own. With no by,
// nobody gets a free invocation.
func (c *Combatant) AddAspect(name string, by *Combatant) error { return c.placeAspect(name, by, true) }

func (c *Combatant) placeAspect(name string, by *Combatant, lasting bool) error {
	if err := names.Check(name); err != nil {
		return fmt.Errorf("an aspect: %w", err)
	}
	placed := Aspect{Name: name, Placed: true, Free: by != nil || !lasting, Lasting: lasting}
	if by != nil {
		placed.By = by.Side()
	}
	i := slices.IndexFunc(c.state.aspects, func(a Aspect) bool {
		return a.Placed && a.By == placed.By && names.Equal(a.Name, name)
	})
	if err := checkRoom(c, "aspects", len(c.state.aspects)); err != nil && i < 0 {
		return err
	}
	return c.fight.change(func() error {
		if s := c.edit(); i >= 0 {
			lasting = lasting || s.aspects[i].Lasting
			s.aspects[i].Free, s.aspects[i].Lasting = placed.Free || s.aspects[i].Free, lasting
		} else {
			s.aspects = append(s.aspects, placed)
		}
		c.report(Changed{What: "aspect", Name: name, Lasting: lasting})
		return nil
	})
}

// RemoveAspect takes an aspect from c.
func (c *Combatant) RemoveAspect(name string) error {
	if !c.HasAspect(name) {
		return fmt.Errorf("%s does not have the aspect %.*q%s", cmp.Or(c.Name(), "the scene"), names.MaxLength, name, c.removalHint(name))
	}
	return c.fight.change(func() error {
		s := c.edit()
		s.aspects = slices.DeleteFunc(s.aspects, func(a Aspect) bool { return names.Equal(a.Name, name) })
		c.report(Changed{What: "aspect", Name: name, Removed: true})
		return nil
	})
}

func (c *Combatant) dropPlacedAspects() {
	s := c.edit()
	s.aspects = slices.DeleteFunc(s.aspects, func(a Aspect) bool { return a.Placed && !a.Lasting })
}

// Aspects returns the aspects of the scene.
func (f *Fight) Aspects() []Aspect { return f.holder().Aspects() }

// PlaceAspect is [Combatant.PlaceAspect] for the scene.
func (f *Fight) PlaceAspect(name string, by *Combatant) error {
	return f.holder().PlaceAspect(name, by)
}

// AddAspect is [Combatant.AddAspect] for the scene.
func (f *Fight) AddAspect(name string, by *Combatant) error { return f.holder().AddAspect(name, by) }

// RemoveAspect takes an aspect from the scene.
func (f *Fight) RemoveAspect(name string) error { return f.holder().RemoveAspect(name) }

// FatePoints returns how many fate points c has.
func (c *Combatant) FatePoints() int { return int(c.state.fatePoints) }

// SetFatePoints gives c exactly n fate points.
func (c *Combatant) SetFatePoints(n int) error {
	if err := checkCount("fate points", n); err != nil {
		return err
	}
	return c.fight.change(func() error {
		c.edit().fatePoints = int32(n)
		c.report(Changed{What: "fate points", Amount: n})
		return nil
	})
}

// Compel compels one of c's aspects, or one of the scene's on c. Accepting earns a fate point, and
// refusing costs one.
func (c *Combatant) Compel(aspect string, accept bool) error {
	known := append(c.aspectNames(), c.fight.holder().aspectNames()...)
	i, points := names.Index(known, aspect), c.FatePoints()-1
	if accept {
		points = min(c.FatePoints()+1, MaxNumber)
	}
	switch {
	case i < 0:
		return illegal(c, "be compelled", names.Unknown("aspect", aspect, known).Error())
	case points < 0:
		return illegal(c, "refuse the compel", "refusing costs a fate point, and none is left")
	}
	e := Engine{c.fight}
	return e.Change(func() error {
		c.edit().fatePoints = int32(points)
		if e.Listening() {
			e.Emit(Compelled{Who: c.Name(), Aspect: known[i], Accepted: accept, FatePoints: points})
		}
		return nil
	})
}
