package rules

// Heal clears one marked slot of the named row.
func (c *Combatant) Heal(name string) error {
	row, err := c.findRow(name)
	if err != nil {
		return err
	}
	name = c.state.wounds.Track().Row(row).Name
	if c.state.wounds.Marked(row) == 0 {
		return illegal(c, "be healed", "no "+name+" slot is marked")
	}
	e := engine{c.fight}
	return e.Change(func() error {
		c.edit().wounds.Heal(row)
		if e.Listening() {
			e.Emit(Healed{Who: c.Name(), Wound: name})
		}
		e.followWounds(c)
		return nil
	})
}

// HealWorst is [Combatant.Heal] for the [Combatant.WorstWound], even one that
// put c out of the fight. If c is unhurt, it does nothing. As with Heal, it is an
// error if c has no wound track, as a unit has none.
func (c *Combatant) HealWorst() error {
	if err := c.checkTrack(); err != nil {
		return err
	}
	if worst := c.WorstWound(); worst != "" {
		return c.Heal(worst)
	}
	return nil
}

// Treat stops one of c's wounds from bleeding, with no roll. If none bleeds, it
// does nothing.
func (c *Combatant) Treat() error {
	e := engine{c.fight}
	return e.Change(func() error {
		treated := c.edit().wounds.Treat()
		if x, bleeds := c.Effect(Bleeding); bleeds && !treated {
			e.DropEffect(c, x)
			treated = true
		}
		if treated && e.Listening() {
			e.Emit(Treated{Who: c.Name(), Bleeding: c.Bleeding()})
		}
		return nil
	})
}
