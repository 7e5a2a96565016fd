package combat

import "github.com/frayrpg/fray/rules"

// IsForAllies reports whether c's power of this name is no attack. One that c lacks is left
// for the system to refuse.
func IsForAllies(c *rules.Combatant, power string) bool {
	p, err := c.Power(power)
	return err != nil || p.Delivery == rules.Ally
}

// IsOnAlly reports whether c takes the house's action of this name on itself or on one of
// its side. An unknown action or target is left for the system to refuse.
func IsOnAlly(c *rules.Combatant, name, target string) bool {
	switch a := HouseAction(c.Fight(), name); {
	case a == nil:
		return true
	case a.Target != rules.TargetAnyone:
		return a.Target != rules.TargetFoe
	}
	other, err := c.Fight().Combatant(target)
	return target != "" && (err != nil || other.Side() == c.Side())
}
