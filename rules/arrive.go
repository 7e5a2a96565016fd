package rules

// ArriveOut has a combatant that is joining start out of the fight, as a unit
// does that is already broken. It is not a fall, and reports nothing. Call it
// from the role function of [Engine.Join].
func (e Engine) ArriveOut(c *Combatant, status Status) { e.place(c, status, c.state.side) }
