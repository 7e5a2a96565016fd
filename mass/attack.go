package mass

import (
	"math"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// A blow is one party's side of an attack.
type blow struct {
	actor  *rules.Combatant
	weapon *fate.Weapon // nil for a unit, and if the power is the attack
	power  *rules.Power
	roll   *rules.Roll
}

// afar reports whether the blow is a power that rides on no weapon.
func (b *blow) afar() bool { return b.power != nil && b.weapon == nil }

// with names the power, the weapon or else the unit.
func (b *blow) with() string {
	switch {
	case b.power != nil:
		return b.power.Name
	case b.weapon != nil:
		return b.weapon.Name
	}
	return b.actor.Name()
}

// least returns the lowest total with which b can harm the target. Between
// characters that is Average, and a power from afar must reach its difficulty.
func (b *blow) least(target *rules.Combatant) int {
	least := math.MinInt
	if Of(b.actor) == nil && Of(target) == nil {
		least = int(fate.Average)
	}
	if b.afar() {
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
	e.BeginAction(b.actor)
	if b.afar() {
		b.roll = f.host.NewRoll(fate.Of(b.actor), rules.Attack, b.power.Skill, target)
	} else {
		b.roll = f.combatRoll(b.actor, rules.Attack, b.weapon, target)
	}
	b.roll.Ranged = b.afar() || b.weapon != nil && b.weapon.Ranged
	if b.power != nil {
		b.roll.Power = b.power.Name
	}
	e.Throw(b.roll)
	e.EndAction(b.actor)
	if d := f.defend(target, b); d.roll.Defense == ByClash {
		f.clash(b, &d.blow)
	} else {
		f.strike(b, &d)
	}
}

// clash decides an opposed test. The winner harms the loser, whoever attacked,
// and a tie does nothing.
func (f *Fight) clash(attack, defense *blow) {
	e, a, d := f.engine, attack.roll, defense.roll
	least := attack.least(defense.actor)
	wins := func(r *rules.Roll) bool { return r.Total() > min(a.Total(), d.Total()) && r.Total() >= least }
	e.Invoke(a, d, wins)
	margin, attackWins, defenseWins := a.Total()-d.Total(), wins(a), wins(d)
	if e.Listening() {
		event := Clashed{Attacker: a.Actor.Name(), Target: d.Actor.Name(), Total: a.Total(), TargetTotal: d.Total()}
		switch {
		case attackWins:
			event.Winner, event.Margin = event.Attacker, margin
		case defenseWins:
			event.Winner, event.Margin = event.Target, -margin
		case margin != 0:
			event.Needed = new(least)
		}
		e.Emit(event)
	}
	f.land(attack, defense.actor, margin, attackWins)
	if defenseWins {
		f.land(defense, attack.actor, -margin, true)
	}
}

// strike decides an attack that the target can only ward off.
func (f *Fight) strike(b *blow, d *defense) {
	e, a := f.engine, b.roll
	hits := func() bool { return a.Total() > d.total() && a.Total() >= b.least(d.actor) }
	e.Invoke(a, d.roll, func(r *rules.Roll) bool { return hits() == (r == a) })
	margin := a.Total() - d.total()
	if e.Listening() {
		event := rules.Attacked{
			Attacker: b.actor.Name(), Target: d.actor.Name(), With: b.with(), Ranged: a.Ranged,
			Total: a.Total(), Defense: d.roll.Defense, DefenseTotal: d.total(), Margin: margin, Hit: hits(),
		}
		if !d.holds() {
			event.Defense = fate.ByDefault
		}
		if margin > 0 && !event.Hit {
			event.Needed = new(b.least(d.actor))
		}
		e.Emit(event)
	}
	f.land(b, d.actor, margin, hits())
}

// land deals what a decided blow does: the margin, plus a character's weapon,
// less a character's armor.
func (f *Fight) land(b *blow, target *rules.Combatant, margin int, hit bool) {
	e, p := f.engine, b.power
	h := e.NewHit(b.actor, target, b.with())
	h.Attack, h.Margin, h.Weapon = b.roll, margin, b.roll.Weapon
	if !hit {
		e.AfterAttack(h, false)
		return
	}
	f.turns[target.Index()].wasHit = true
	e.AddMargin(h, "margin", margin)
	if b.weapon != nil {
		h.Add(b.weapon.Name, b.weapon.Bonus)
	}
	f.host.Land(e, h, p, !b.afar())
}
