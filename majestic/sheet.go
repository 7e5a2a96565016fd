package majestic

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Sheet is a combatant with its rolls worked out as things stand.
type Sheet struct {
	rules.Summary
	Traits Traits `json:"traits"`
	// Skills has a test of each, to which attacks and defenses add more.
	Skills []rules.Line `json:"skills,omitempty"`
	// Attacks has each weapon, bare hands, and each spell or item that attacks.
	Attacks []AttackLine `json:"attacks"`
	// Defenses has those that c has the gear for. Each Total is a DCV. A weapon
	// that is not in hand, or is pinned, has its parry as "parry with dagger".
	Defenses   []rules.Line `json:"defenses"`
	Threshold  rules.Line   `json:"threshold"`
	ArmorBonus int          `json:"armor_bonus"`
	HasShield  bool         `json:"has_shield,omitempty"`
	Shield     Shield       `json:"shield,omitzero"`
	Powers     []string     `json:"powers,omitempty"`
	Tags       []string     `json:"tags,omitempty"`
}

// An AttackLine is an attack, whose Total is its OCV.
type AttackLine struct {
	rules.Line
	Ranged bool `json:"ranged,omitempty"` // it counts as a missile
	// Damage leaves out the degree of success. It is nil for a harmless power.
	Damage *rules.Line `json:"damage,omitempty"`
}

// Sheet returns c's rolls, with wounds, conditions, effects and the house
// rules' modifiers. Those see a roll that has no Target.
func (c *Combatant) Sheet() (Sheet, error) {
	s := Sheet{
		Summary: c.Summary(), Traits: c.traits, ArmorBonus: c.Armor().Bonus,
		HasShield: c.HasShield(), Shield: c.character.Shield, Powers: c.Powers(), Tags: c.Tags(),
	}
	err := c.engine().Inspect(func() {
		for _, skill := range c.Skills() {
			s.Skills = append(s.Skills, combat.Line(skill.Name, c.newRoll(rules.Test, nil, skill.Name, skill.Amount)))
		}
		for _, attack := range c.possibleStrikes() {
			line := AttackLine{Line: combat.Line(attack.causeName(), attack.newAttackRoll()), Ranged: attack.ranged()}
			if attack.power == nil || !attack.power.Harmless {
				line.Damage = new(combat.Line("damage", attack.damageRoll()))
			}
			s.Attacks = append(s.Attacks, line)
		}
		s.Defenses = c.defenseLines()
		s.Threshold = combat.Line("threshold", c.thresholdRoll(nil))
	})
	if err != nil {
		return Sheet{}, err
	}
	return s, nil
}

func (c *Combatant) possibleStrikes() (all []strike) {
	if taken := c.inHand(); taken.owner != c {
		all = append(all, strike{attacker: c, weapon: taken})
	}
	for i := range c.character.Weapons {
		if weapon := c.arm(i); weapon.exists() && weapon.whereabouts() != broken {
			all = append(all, strike{attacker: c, weapon: weapon})
		}
	}
	bareHands, _ := c.attackingWeapon(rules.Unarmed)
	all = append(all, strike{attacker: c, weapon: bareHands})
	for _, name := range c.Powers() {
		switch p, _ := c.Power(name); {
		case p.Delivery == rules.Riding && !c.inHand().Ranged:
			all = append(all, strike{attacker: c, power: p, weapon: c.inHand()})
		case p.Delivery != rules.Ally && p.Delivery != rules.Riding:
			all = append(all, strike{attacker: c, power: p})
		}
	}
	return all
}

func (c *Combatant) defenseLines() (lines []rules.Line) {
	for _, attack := range c.possibleStrikes() {
		if weapon := attack.weapon; attack.power == nil && weapon.exists() && !weapon.Ranged {
			name := ByParry
			if weapon != c.usable() {
				name += " with " + weapon.Name
			}
			lines = append(lines, combat.Line(name, c.defenseRoll(ByParry, weapon, nil)))
		}
	}
	if c.HasShield() {
		lines = append(lines, combat.Line(ByBlock, c.defenseRoll(ByBlock, arm{}, nil)))
	}
	return append(lines, combat.Line(ByDodge, c.defenseRoll(ByDodge, arm{}, nil)))
}
