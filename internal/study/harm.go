package study

import (
	"fmt"

	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// This file holds what tallies and attacks know of any one system: a unit of mass
// combat takes stress and consequences, where everyone else takes wounds.

// A Harm is what an attack does to its target. The zero value is none.
type Harm struct {
	Rank int // higher is worse
	Name string
}

func harmOf(h *rules.Hit) Harm {
	if mass.Of(h.Target) != nil && h.Amount() > 0 {
		return Harm{h.Amount(), fmt.Sprintf("stress %d", h.Amount())}
	}
	if h.Wound() == "" {
		return Harm{}
	}
	row, _ := h.Target.Wounds().Track().Find(h.Wound())
	return Harm{row + 1, h.Wound()}
}

// A Mark is a row of a wound track, or a rating that consequences lower.
type Mark struct {
	Name   string
	Trials int // that end with one or more

	weight int        // of each one, in finding a side's worst trial
	count  func() int // how many the combatant has now
}

// marksOf returns the marks that c can end a fight with.
func marksOf(c *rules.Combatant) (wounds, consequences []Mark) {
	if unit := mass.Of(c); unit != nil {
		for _, trait := range []mass.Trait{mass.Force, mass.Combat, mass.Morale} {
			consequences = append(consequences, Mark{Name: trait.String(), weight: 1, count: func() int { return unit.Consequences().On(trait) }})
		}
		return nil, consequences
	}
	for i, row := range c.Wounds().Track().Rows() {
		wounds = append(wounds, Mark{Name: row.Name, weight: i + 1, count: func() int { return c.Wounds().Marked(i) }})
	}
	return wounds, nil
}
