package majestic

import (
	"github.com/frayrpg/fray/internal/engine"
	"github.com/frayrpg/fray/internal/names"
)

// imposable lists the conditions that the GM, a power or a maneuver can begin.
var imposable = []struct {
	name   string
	impose func(c, by *Combatant)
}{
	{Surprised, func(c, _ *Combatant) { c.begin(mark(Surprised)) }},
	{Prone, func(c, _ *Combatant) { c.begin(mark(Prone)) }},
	{Held, (*Combatant).hold},
	{Pinned, (*Combatant).pin},
	{Stunned, func(c, _ *Combatant) { c.begin(forNextTurn(Stunned)) }},
	{Blinded, func(c, _ *Combatant) { c.begin(forNextTurn(Blinded)) }},
	{Overextended, func(c, _ *Combatant) { c.overextend() }},
	{Away, func(c, _ *Combatant) { c.sendAway(actionsToClose) }},
	{Bleeding, func(c, _ *Combatant) { c.begin(mark(Bleeding)) }},
	{Sundered, func(c, _ *Combatant) { c.sunder() }},
	{Dropped, func(c, _ *Combatant) { c.drop() }},
	{Dented, func(c, _ *Combatant) { c.dent() }},
}

// Impose puts a condition on c with no roll to resist: Surprised, Prone, Held,
// Pinned, Stunned, Blinded, Overextended, Away, Bleeding, Sundered, Dropped or
// Dented. Those that concern a weapon fall on the one in hand, if any. by is who
// holds or pins; with nil, c gets free by a test of Strength against 0.
func (c *Combatant) Impose(condition string, by *Combatant) error {
	if by != nil && (by == c || by.Fight() != c.Fight()) {
		return engine.Illegal(c.Combatant, "be "+condition+" by "+by.Name(), "that takes another in the same fight")
	}
	for _, known := range imposable {
		if names.Equal(known.name, condition) {
			return c.engine().Change(func() error {
				known.impose(c, by)
				return nil
			})
		}
	}
	known := make([]string, len(imposable))
	for i := range imposable {
		known[i] = imposable[i].name
	}
	return names.Unknown("condition", condition, known)
}
