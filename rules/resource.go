package rules

import (
	"cmp"
	"fmt"

	"github.com/frayrpg/fray/internal/names"
)

// Resource returns how much c has of something that powers cost, such as
// Essence. It has 0 of anything that it was not given.
func (c *Combatant) Resource(name string) int {
	if i := findPart(c.state.resources, name); i >= 0 {
		return c.state.resources[i].Amount
	}
	return 0
}

// Resources returns a copy of c's resources, or nil if it has none.
func (c *Combatant) Resources() map[string]int { return partMap(c.state.resources) }

// SetResource gives c exactly this much of a resource.
func (c *Combatant) SetResource(name string, amount int) error {
	if err := cmp.Or(names.Check(name), checkCount(name, amount)); err != nil {
		return fmt.Errorf("a resource: %w", err)
	}
	if findPart(c.state.resources, name) < 0 {
		if err := checkRoom(c, "resources", len(c.state.resources)); err != nil {
			return err
		}
	}
	return c.fight.change(func() error {
		s := c.edit()
		s.resources = setPart(s.resources, Part{name, amount})
		c.report(Changed{What: "resource", Name: name, Amount: amount})
		return nil
	})
}

// Spend takes some of a resource from c, or is illegal if c has too little.
func (c *Combatant) Spend(name string, amount int) error {
	if err := checkCount("the amount of "+name, amount); err != nil {
		return err
	}
	if held := c.Resource(name); held < amount {
		return illegal(c, fmt.Sprintf("spend %d %s", amount, name), fmt.Sprintf("only %d is left", held))
	}
	return c.SetResource(name, c.Resource(name)-amount)
}
