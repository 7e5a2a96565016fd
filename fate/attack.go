package fate

import "github.com/frayrpg/fray/rules"

// ranged reports whether an attack comes from a distance, as does any power
// that does not ride on a blow.
func (d *deed) ranged() bool { return d.weapon == nil || d.weapon.Ranged }

// with names the power or else the weapon.
func (d *deed) with() string {
	if d.power != nil {
		return d.power.Name
	}
	return d.weapon.Name
}

// least returns the lowest total with which an attack can hit.
func (d *deed) least() int {
	if d.weapon == nil {
		return max(int(Average), d.power.Difficulty)
	}
	return int(Average)
}

// hits reports whether an attack lands. Gear plays no part: it shifts the
// result afterwards.
func (f *Fight) hits(attack *deed, defense int) bool {
	total := attack.roll.Total()
	return total >= attack.least() && f.beats(total, defense)
}

func (f *Fight) beats(attack, defense int) bool {
	return attack > defense || attack == defense && f.ties == TiesHit
}

// throw makes an attack's roll, unless an exchange already has.
func (f *Fight) throw(attack *deed) *rules.Roll {
	if attack.roll != nil {
		return attack.roll
	}
	c, target := attack.actor, attack.target.Combatant
	var r *rules.Roll
	if attack.weapon != nil {
		r = c.roundRoll(rules.Attack, &attack.weapon.ability, target, attack.first)
		r.Weapon = attack.weapon.Name
	} else {
		skill := c.ability(attack.power.Skill)
		r = c.roundRoll(rules.Attack, &skill, target, attack.first)
	}
	if attack.power != nil {
		r.Power = attack.power.Name
	}
	r.Ranged, attack.roll = attack.ranged(), r
	f.engine.Throw(r)
	return r
}

// contest rolls an attack against its defense and decides it. In an exchange
// the same two rolls decide the target's attack too.
func (f *Fight) contest(attack *deed) {
	e := f.engine
	f.throw(attack)
	d := f.defend(attack)
	mutual := false
	if d.counter != nil {
		d.roll = f.throw(d.counter)
		_, unnoticed := d.counter.unnoticed()
		mutual = !d.counter.decided && !unnoticed && attack.actor.intent.stance != sprinting
	} else if d.roll != nil {
		e.Throw(d.roll)
	}
	e.Invoke(attack.roll, d.roll, func(r *rules.Roll) bool {
		switch {
		case r == attack.roll:
			return f.hits(attack, d.total())
		case mutual:
			return f.hits(d.counter, attack.roll.Total())
		}
		return !f.hits(attack, d.total())
	})
	if d.by == ByAlertness && e.Listening() {
		e.Emit(rules.Tested{
			Who: attack.target.Name(), Kind: rules.Defense, Skill: alertness, Total: d.roll.Total(),
			Difficulty: d.difficulty, Margin: d.roll.Total() - d.difficulty, Success: d.holds(),
		})
	}
	f.decide(attack, &d)
	if mutual {
		f.decide(d.counter, &defense{by: ByExchange, roll: attack.roll})
	}
}

func (f *Fight) decide(attack *deed, d *defense) {
	total, against := attack.roll.Total(), d.total()
	attack.decided, attack.hit, attack.margin = true, f.hits(attack, against), total-against
	if f.engine.Listening() {
		f.report(attack, d)
	}
}

func (f *Fight) report(attack *deed, d *defense) {
	total, against := attack.roll.Total(), d.total()
	event := rules.Attacked{
		Attacker: attack.actor.Name(), Target: attack.target.Name(), With: attack.with(), Ranged: attack.ranged(),
		Total: total, Defense: d.by, DefenseTotal: against, Margin: attack.margin, Hit: attack.hit,
	}
	if !d.holds() {
		event.Defense = ByDefault
	}
	if !attack.hit && f.beats(total, against) {
		event.Needed = new(attack.least())
	}
	f.engine.Emit(event)
}

// landAttack deals what a decided attack does: the margin, plus the weapon's
// bonus, less the armor's.
func (f *Fight) landAttack(attack *deed) {
	e, p := f.engine, attack.power
	if !attack.hit && !e.WatchesMisses() {
		return
	}
	h := e.NewHit(attack.actor.Combatant, attack.target.Combatant, attack.with())
	h.Attack, h.Margin, h.Weapon = attack.roll, attack.margin, attack.roll.Weapon
	if !attack.hit {
		e.AfterAttack(h, false)
		return
	}
	attack.target.intent.wasHit = true
	e.AddMargin(h, "margin", attack.margin)
	if attack.weapon != nil {
		h.Add(attack.weapon.Name, attack.weapon.Bonus)
	}
	f.host.Land(e, h, p, attack.weapon != nil)
}
