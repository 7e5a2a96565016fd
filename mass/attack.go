package mass

import (
	"cmp"
	"math"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// A blow is one party's side of an attack.
type blow struct {
	actor  *rules.Combatant
	weapon *fate.Weapon // nil for a unit, and if the power is the attack
	power  *rules.Power
	roll   *rules.Roll
	safe   bool // the actor attacks from beyond its target's reach and range
}

// isPowerOnly reports whether the blow is a power that rides on no weapon.
func (b *blow) isPowerOnly() bool { return b.power != nil && b.weapon == nil }

// causeName names the power, the weapon or else the unit.
func (b *blow) causeName() string {
	switch {
	case b.power != nil:
		return b.power.Name
	case b.weapon != nil:
		return b.weapon.Name
	}
	return b.actor.Name()
}

// minTotalToHit returns the lowest total with which b can harm the target. Between
// characters that is Average, and a power from afar must reach its difficulty.
func (b *blow) minTotalToHit(target *rules.Combatant) int {
	least := math.MinInt
	if Of(b.actor) == nil && Of(target) == nil {
		least = int(fate.Average)
	}
	if b.isPowerOnly() {
		return max(least, b.power.Difficulty)
	}
	return least
}

// combatRoll starts a roll of a unit's Combat and Force, or of the skill of a
// character's weapon.
func (f *Fight) combatRoll(c *rules.Combatant, kind rules.Kind, weapon *fate.Weapon, other *rules.Combatant) *rules.Roll {
	if unit := Of(c); unit != nil {
		return unit.newRoll(kind, Combat, other, kind != rules.Defense)
	}
	return f.host.WeaponRoll(fate.Of(c), kind, weapon, other)
}

// attack rolls b against the target, and deals what comes of it.
func (f *Fight) attack(b *blow, target *rules.Combatant) {
	e := f.engine
	rules.StateOf(b.actor).BeginAction()
	if b.isPowerOnly() {
		b.roll = f.host.NewRoll(fate.Of(b.actor), rules.Attack, b.power.Skill, target)
	} else {
		b.roll = f.combatRoll(b.actor, rules.Attack, b.weapon, target)
	}
	b.roll.Ranged = b.isPowerOnly() || b.weapon != nil && b.weapon.Ranged || shoots(b.actor, target)
	b.safe = outranges(b.actor, target)
	if b.power != nil {
		b.roll.Power = b.power.Name
	}
	f.groupClash(b.actor, target, b.safe)
	e.Throw(b.roll)
	rules.StateOf(b.actor).EndAction()
	if d, weapon := f.defend(target, b); d.Roll.Defense == ByClash {
		f.clash(b, &blow{actor: target, weapon: weapon, roll: d.Roll})
	} else {
		f.strike(b, &d)
	}
}

// clash decides an opposed test. The winner harms the loser, whoever attacked,
// unless the attacker is safe. A tie does nothing.
func (f *Fight) clash(attack, defense *blow) {
	e, a, d := f.engine, attack.roll, defense.roll
	least := attack.minTotalToHit(defense.actor)
	wins := func(r *rules.Roll) bool { return r.Total() > min(a.Total(), d.Total()) && r.Total() >= least }
	degree := func(r *rules.Roll) int {
		switch {
		case r == a:
			return f.host.Degree(a, wins(a), a.Total()-d.Total(), attack.weapon, attack.power)
		case wins(d) && !attack.safe:
			return f.host.Degree(d, true, d.Total()-a.Total(), defense.weapon, nil)
		}
		return 0
	}
	combat.Internals(f.Fight).InvokeWith(a, d, func(r *rules.Roll) bool { return wins(r) || attack.safe && r == d && !wins(a) }, degree)
	margin, attackWins, defenseWins := a.Total()-d.Total(), wins(a), wins(d)
	if e.Listening() {
		event := Clashed{Attacker: a.Actor.Name(), Target: d.Actor.Name(), Total: a.Total(), TargetTotal: d.Total()}
		switch {
		case attackWins:
			event.Winner, event.Margin = event.Attacker, margin
		case defenseWins:
			event.Winner, event.Margin, event.Harmless = event.Target, -margin, attack.safe
		case margin != 0:
			event.Needed = new(least)
		}
		e.Emit(event)
	}
	f.land(attack, ByClash, margin, attackWins)
	if defenseWins && !attack.safe {
		f.land(defense, ByClash, -margin, true)
	}
}

// strike decides an attack that the target can only ward off.
func (f *Fight) strike(b *blow, d *fate.InternalDefense[private.Key]) {
	e, a, target := f.engine, b.roll, d.Roll.Actor
	hits := func() bool { return a.Total() > d.Total() && a.Total() >= b.minTotalToHit(target) }
	degree := func(*rules.Roll) int { return f.host.Degree(a, hits(), a.Total()-d.Total(), b.weapon, b.power) }
	combat.Internals(f.Fight).InvokeWith(a, d.Roll, func(r *rules.Roll) bool { return hits() == (r == a) }, degree)
	margin := a.Total() - d.Total()
	if e.Listening() {
		event := rules.Attacked{
			Attacker: b.actor.Name(), Target: target.Name(), With: b.causeName(), Ranged: a.Ranged,
			Total: a.Total(), Defense: d.By(), DefenseTotal: d.Total(), Margin: margin, Hit: hits(),
		}
		if margin > 0 && !event.Hit {
			event.Needed = new(b.minTotalToHit(target))
		}
		e.Emit(event)
	}
	f.land(b, d.By(), margin, hits())
}

// land deals what a decided blow does.
func (f *Fight) land(b *blow, defense string, margin int, hit bool) {
	if !hit {
		h := f.engine.NewHit(b.roll, b.causeName(), margin)
		h.Defense = defense
		f.engine.AfterAttack(h, false)
		return
	}
	f.turns[b.roll.Target.Index()].wasHit = true
	f.host.Land(b.roll, b.causeName(), defense, margin, b.weapon, b.power)
}

// The ways to meet an attack, as the Defense of a roll or of an attack's event
// names them. A character may also meet one by [fate.ByResolve],
// [fate.ByAlertness] or [fate.ByDodge].
const (
	ByClash  = "clash"  // an opposed test, which either may win
	ByCombat = "combat" // a unit, against an aimed or area power
	ByMorale = "morale" // a unit, against a mental power
)

// defend throws the target's roll against an attack. It returns the weapon that a
// character fights back with, if any.
func (f *Fight) defend(target *rules.Combatant, attack *blow) (d fate.InternalDefense[private.Key], weapon *fate.Weapon) {
	if unit := Of(target); unit != nil {
		d.Roll = unit.defenseRoll(attack)
		f.engine.Throw(d.Roll)
		return d, nil
	}
	if !attack.isPowerOnly() && !f.dodges(target, attack) {
		weapon = f.weapon(target, "")
	}
	// Each roll counts as a character's next action, so Clipped falls on it.
	rules.StateOf(target).BeginAction()
	d = f.host.Defend(fate.Of(target), attack.roll, attack.power, weapon)
	d.Roll.Defense = cmp.Or(d.Roll.Defense, ByClash)
	f.engine.Throw(d.Roll)
	rules.StateOf(target).EndAction()
	return d, weapon
}

func (c *Combatant) defenseRoll(attack *blow) *rules.Roll {
	by, t := ByClash, Combat
	if attack.isPowerOnly() {
		if by = ByCombat; attack.power.Delivery == rules.Mental {
			by, t = ByMorale, Morale
		}
	}
	r := c.newRoll(rules.Defense, t, attack.actor, false)
	r.Defense, r.Ranged, r.Power = by, attack.roll.Ranged, attack.roll.Power
	return r
}

// dodges reports whether c meets another character's weapon with Dodge, as one does
// who is shot at or who flees.
func (f *Fight) dodges(c *rules.Combatant, attack *blow) bool {
	t := f.turns[c.Index()]
	return attack.weapon != nil && (attack.weapon.Ranged || t.fleeing || t.action != nil && t.action.Verb == Flee && !t.byTactics)
}
