package mass

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Sheet is a unit with its rolls worked out as things stand. Its Ratings are
// Morale, Combat and Force, and its Stress is the track.
type Sheet struct {
	rules.Summary
	Figures      int          `json:"figures"`
	Size         int          `json:"size"`
	Refresh      int          `json:"refresh"`
	Consequences Consequences `json:"consequences"`
	// Rolls are named "morale", "attack", "defense" and "maneuver".
	Rolls []rules.Line `json:"rolls"`
	Tags  []string     `json:"tags,omitempty"`
}

// Sheet returns c's rolls with its consequences, its effects and the house
// rules' modifiers. Those see a roll that has no Target.
func (c *Combatant) Sheet() (Sheet, error) {
	e, u := c.engine(), c.Unit()
	s := Sheet{
		Summary: c.Summary(), Figures: u.Figures, Size: max(u.Size, 1), Refresh: u.Refresh(),
		Consequences: u.Consequences, Tags: c.Tags(),
	}
	err := e.Inspect(func() {
		defense := c.newRoll(rules.Defense, Combat, nil, false)
		defense.Defense = ByClash
		for _, r := range [...]*rules.Roll{
			c.newRoll(rules.Morale, Morale, nil, false), c.newRoll(rules.Attack, Combat, nil, true),
			defense, c.newRoll(rules.Maneuver, Combat, nil, true),
		} {
			s.Rolls = append(s.Rolls, combat.Line(r.Kind.String(), r))
		}
	})
	if err != nil {
		return Sheet{}, err
	}
	return s, nil
}
