package mass

import "github.com/frayrpg/fray/rules"

// takeStress marks the slot that the damage names, or the next free one above
// it. If there is none, c takes a consequence instead.
func (c *Combatant) takeStress(h *rules.Hit) {
	if h.Amount() < 1 || !c.Standing() {
		return
	}
	e, stress := c.engine(), c.Stress()
	slot, marked := stress.Mark(h.Amount())
	e.SetStress(c.Combatant, stress)
	if e.Listening() {
		e.Emit(Stressed{Who: c.Name(), Attacker: h.Attacker.Name(), Amount: h.Amount(), Slot: slot, Track: stress})
	}
	if !marked {
		c.suffer(FromStress)
	}
}

// ClearStress frees every slot of c's stress track, as the GM or a power may.
// To mark one, call Harm.
func (c *Combatant) ClearStress() error {
	e, stress := c.engine(), c.Stress()
	stress.Clear()
	return e.Change(func() error {
		e.SetStress(c.Combatant, stress)
		if e.Listening() {
			e.Emit(StressCleared{Who: c.Name()})
		}
		return nil
	})
}
