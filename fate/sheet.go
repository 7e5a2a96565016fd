package fate

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Sheet is a combatant with its rolls worked out as things stand.
type Sheet struct {
	rules.Summary
	Skills []rules.Line `json:"skills,omitempty"`
	// Attacks has each weapon, and then bare hands.
	Attacks    []AttackLine `json:"attacks"`
	Defenses   []rules.Line `json:"defenses"`
	ArmorBonus int          `json:"armor_bonus"`
	HasShield  bool         `json:"has_shield,omitempty"`
	Powers     []string     `json:"powers,omitempty"`
	Tags       []string     `json:"tags,omitempty"`
}

// An AttackLine is an attack with one weapon.
type AttackLine struct {
	rules.Line
	Bonus  int  `json:"bonus,omitempty"` // the weapon's
	Ranged bool `json:"ranged,omitempty"`
}

// Sheet returns c's rolls for its next action, with armor, wounds, effects and
// the house rules' modifiers. Those see a roll that has no Target.
func (c *Combatant) Sheet() (Sheet, error) {
	s := Sheet{Summary: c.Summary(), ArmorBonus: c.character.Armor.Bonus, HasShield: c.HasShield(), Powers: c.Powers(), Tags: c.Tags()}
	err := c.engine().Inspect(func() {
		for _, skill := range c.Skills() {
			a := c.ability(skill.Name)
			s.Skills = append(s.Skills, combat.Line(skill.Name, c.newRoll(rules.Test, &a, nil, true)))
		}
		s.Attacks, s.Defenses = c.attackLines(), c.defenseLines()
	})
	if err != nil {
		return Sheet{}, err
	}
	return s, nil
}

func (c *Combatant) attackLines() (lines []AttackLine) {
	for i := range c.arms {
		weapon := &c.arms[(i+1)%len(c.arms)]
		if named, _ := c.arm(weapon.Name); named != weapon {
			continue // bare hands, which c also lists as a weapon
		}
		r := c.newRoll(rules.Attack, &weapon.ability, nil, true)
		r.Weapon, r.Ranged = weapon.Name, weapon.Ranged
		lines = append(lines, AttackLine{Line: combat.Line(weapon.Name, r), Bonus: weapon.Bonus, Ranged: weapon.Ranged})
	}
	return lines
}

func (c *Combatant) defenseLines() []rules.Line {
	start := func(by string, a *ability, inAction bool) *rules.Roll {
		r := c.newRoll(rules.Defense, a, nil, inAction)
		r.Defense = by
		return r
	}
	var full *rules.Roll
	if weapon := c.inHand(); weapon.Ranged {
		full = start(ByFull, &c.dodge, true)
	} else {
		full = start(ByFull, &weapon.ability, true)
		full.Weapon = weapon.Name
	}
	c.addFullDefense(full)
	return []rules.Line{
		combat.Line(ByDodge, start(ByDodge, &c.dodge, true)),
		combat.Line(ByFull, full),
		combat.Line(ByResolve, start(ByResolve, &c.resolve, false)),
		combat.Line(ByAlertness, start(ByAlertness, &c.alertness, false)),
	}
}
