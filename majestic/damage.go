package majestic

import "github.com/frayrpg/fray/rules"

// damageRoll starts 4dF + weapon damage + DoS + Strength + Scale. A spell or an
// item that needs no weapon leaves Strength out.
func (s *strike) damageRoll() *rules.Roll {
	c := s.attacker
	var source, rider, dents, muscle rules.Part
	if s.power != nil {
		source = rules.Part{Name: s.power.Name, Amount: s.power.Bonus}
	}
	if w := s.weapon; w.fixedArm != nil {
		source, rider = rules.Part{Name: w.Name, Amount: w.Damage}, source
		dents = rules.Part{Name: Dented, Amount: -w.dents()}
		if !w.NoStrength {
			muscle = rules.Part{Name: strength, Amount: c.traits.Strength}
		}
	}
	r := c.newRoll(rules.Damage, s.defender, source.Name, source.Amount, dents, rider,
		rules.Part{Name: "degree of success", Amount: s.margin}, rules.Part{Name: Advantage, Amount: s.bought}, muscle, c.scale())
	for _, p := range s.extra {
		r.Add(p.Name, p.Amount)
	}
	return s.label(r)
}

// thresholdRoll starts 4dF + Fortitude + armor + Scale against s, which is nil
// on a sheet.
func (c *Combatant) thresholdRoll(s *strike) *rules.Roll {
	armor := rules.Part{Name: c.character.Armor.Name, Amount: c.Armor().Bonus}
	if s == nil {
		return c.newRoll(rules.Threshold, nil, fortitude, c.traits.Fortitude, armor, c.scale())
	}
	if s.bypassed || s.weapon.fixedArm == nil && !s.power.Armor {
		armor.Amount = 0
	}
	r := c.newRoll(rules.Threshold, s.attacker, fortitude, c.traits.Fortitude, armor, c.scale())
	r.Power, r.Ranged = s.powerName(), s.ranged()
	return r
}

// damage reads the target's track with the damage over the threshold.
func (f *Fight) damage(s *strike, h *rules.Hit) {
	e := f.engine
	f.groupDamage(s, h)
	damage := f.throwDamage(s)
	other := damage
	if s.impaled {
		other = f.throwDamage(s)
	}
	threshold := s.defender.thresholdRoll(s)
	e.Throw(threshold)
	e.Deal(h, false,
		rules.Part{Name: "damage", Amount: max(damage.Total(), other.Total())}, rules.Part{Name: "threshold", Amount: -threshold.Total()})
}

func (f *Fight) throwDamage(s *strike) *rules.Roll {
	r := s.damageRoll()
	f.engine.Maximize(r, s.maximized)
	f.engine.Throw(r)
	return r
}
