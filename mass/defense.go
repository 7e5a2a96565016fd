package mass

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// The ways to meet an attack, as the Defense of a roll or of an attack's event
// names them. A character may also meet one by [fate.ByResolve],
// [fate.ByAlertness] or [fate.ByDodge].
const (
	ByClash  = "clash"  // an opposed test, which either may win
	ByCombat = "combat" // a unit, against an aimed or area power
	ByMorale = "morale" // a unit, against a mental power
)

// A defense is how a target meets one attack.
type defense struct {
	blow
	// An unaware character's roll counts only if it reaches difficulty.
	difficulty int
}

// defend throws the target's roll against an attack.
func (f *Fight) defend(target *rules.Combatant, attack *blow) (d defense) {
	if unit := Of(target); unit != nil {
		d = unit.meet(attack)
	} else {
		// Each roll counts as a character's next action, so Clipped falls on it.
		f.engine.BeginAction(target)
		d = f.meet(fate.Of(target), attack)
	}
	d.actor, d.roll.Ranged, d.roll.Power = target, attack.roll.Ranged, attack.roll.Power
	f.engine.Throw(d.roll)
	if Of(target) == nil {
		f.engine.EndAction(target)
	}
	return d
}

func (c *Combatant) meet(attack *blow) (d defense) {
	by, t := ByClash, Combat
	if attack.afar() {
		if by = ByCombat; attack.power.Delivery == rules.Mental {
			by, t = ByMorale, Morale
		}
	}
	d.roll = c.newRoll(rules.Defense, t, attack.actor, false)
	d.roll.Defense = by
	return d
}

func (f *Fight) meet(c *fate.Combatant, attack *blow) (d defense) {
	difficulty, unaware := f.host.Unaware(c)
	by, skill := fate.ByDodge, "Dodge"
	switch {
	case attack.afar() && attack.power.Delivery != rules.Aimed:
		by, skill = fate.ByResolve, "Resolve"
	case unaware:
		by, skill, d.difficulty = fate.ByAlertness, "Alertness", difficulty
	case !attack.afar() && !f.dodges(c, attack):
		d.weapon = f.weapon(c.Combatant, "")
		d.roll = f.host.WeaponRoll(c, rules.Defense, d.weapon, attack.actor)
		d.roll.Defense = ByClash
		return d
	}
	d.roll = f.host.NewRoll(c, rules.Defense, skill, attack.actor)
	d.roll.Defense = by
	return d
}

// dodges reports whether c meets another character's weapon with Dodge, as one does
// who is shot at or who flees.
func (f *Fight) dodges(c *fate.Combatant, attack *blow) bool {
	t := f.turns[c.Index()]
	return attack.weapon != nil && (attack.weapon.Ranged || t.fleeing || t.declared != nil && t.declared.Verb == Flee)
}

// holds reports whether the defense's roll counts.
func (d *defense) holds() bool {
	return d.roll.Defense != fate.ByAlertness || d.roll.Total() >= d.difficulty
}

func (d *defense) total() int {
	if d.holds() {
		return d.roll.Total()
	}
	return int(fate.Mediocre)
}
