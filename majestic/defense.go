package majestic

import (
	"fmt"

	"github.com/frayrpg/fray/rules"
)

// The defenses, as the Defense of a roll or of an attack's event names them.
// The first three are also the answers to [TopicDefense].
const (
	ByParry   = "parry"
	ByBlock   = "block"
	ByDodge   = "dodge"
	NoDefense = "none"
)

// defenses is in the order that breaks a tie of DCVs.
var defenses = [...]string{ByParry, ByBlock, ByDodge}

const (
	undefended = -2 // stands in for the roll of one who has no defense
	eachDodge  = -1 // for each that was made before it in the round
)

// defenseRefusal returns the rule that denies c a defense now, or "".
func (c *Combatant) defenseRefusal(defense string, missile bool) string {
	switch defense {
	case ByParry:
		if missile {
			return "a missile cannot be parried"
		} else if weapon := c.usable(); !weapon.exists() || weapon.Ranged {
			return "a parry needs a usable melee weapon in hand"
		} else if c.count(parries) > 0 {
			return "already parried this round"
		}
	case ByBlock:
		if !c.HasShield() {
			return "a block needs a shield"
		} else if c.count(blocks) > 0 {
			return "already blocked this round"
		}
	}
	return ""
}

// defenseParts returns what sets a defense apart from the others: its skill, and the
// cost of repeating it. Only a parry uses guard.
func (c *Combatant) defenseParts(defense string, guard arm) (skill, repeats rules.Part) {
	switch defense {
	case ByParry:
		return c.skillWith(guard), repeats
	case ByBlock:
		return c.blocking, repeats
	}
	return c.dodging, rules.Part{Name: "earlier dodges", Amount: eachDodge * c.count(dodges)}
}

// defenseRoll starts a defense against s, which is nil on a sheet.
func (c *Combatant) defenseRoll(defense string, guard arm, s *strike) *rules.Roll {
	skill, repeats := c.defenseParts(defense, guard)
	var attacker *Combatant
	if s != nil {
		attacker = s.attacker
	}
	r := c.newRoll(rules.Defense, attacker, skill.Name, skill.Amount, c.dexterity(),
		rules.Part{Name: c.character.Shield.Name, Amount: c.character.Shield.Bonus}, repeats)
	if r.Defense = defense; defense == ByParry {
		r.Weapon = guard.Name
	}
	if s != nil {
		r.Ranged, r.Power = s.ranged(), s.powerName()
	}
	c.hinder(r)
	return r
}

// chooseDefense has the defender pick before any die falls. The tactics take
// the highest DCV.
func (f *Fight) chooseDefense(s *strike) string {
	c, e := s.defender, f.engine
	if s.unseen || c.is(Surprised) {
		return NoDefense
	}
	var choices, refused []rules.Choice
	chosen, best, asks := "", 0, e.Asks()
	for _, defense := range &defenses {
		if why := c.defenseRefusal(defense, s.ranged()); why != "" {
			if asks {
				refused = append(refused, rules.Choice{ID: defense, Text: why})
			}
			continue
		}
		if defense == ByDodge && chosen == "" && !asks {
			return ByDodge // nothing else is left
		}
		dcv := f.weighDefense(defense, s)
		if chosen == "" || dcv > best {
			chosen, best = defense, dcv
		}
		if asks {
			choices = append(choices, rules.Choice{ID: defense, Text: fmt.Sprintf("%s at %+d", defense, dcv)})
		}
	}
	if !asks {
		return chosen
	}
	q := rules.Question{Topic: TopicDefense, Actor: c.Combatant, Other: s.attacker.Combatant, Default: chosen, Choices: choices, Refused: refused}
	q.Prompt = fmt.Sprintf("%s attacks %s with %s. Which defense?", s.attacker.Name(), c.Name(), s.causeName())
	return q.Choices[e.Ask(q)].ID
}

// weighDefense returns a DCV. If nobody will see it, and no rule or effect can favor one
// defense, it leaves out what they all share.
func (f *Fight) weighDefense(defense string, s *strike) int {
	c := s.defender
	if f.engine.Asks() || hidden.Internals(f.Fight).HasRules() || c.state().HasEffects() && c.favorsADefense() {
		return f.engine.Preview(c.defenseRoll(defense, c.inHand(), s))
	}
	skill, repeats := c.defenseParts(defense, c.inHand())
	return skill.Amount + repeats.Amount
}

// favorsADefense reports whether c has an effect that may fall on one defense and not another.
func (c *Combatant) favorsADefense() bool {
	return c.is(Held) || hidden.Internals(c.Fight()).HasNarrowEffect(c.Combatant, rules.Defense)
}

// defend makes the chosen defense, and returns its total.
func (f *Fight) defend(s *strike) int {
	c := s.defender
	if s.defense == NoDefense {
		total := undefended + c.Penalty()
		if c.is(Prone) {
			total += proneAnyRoll
		}
		return total
	}
	s.defenseRoll = c.defenseRoll(s.defense, c.inHand(), s)
	made := dodges
	switch s.defense {
	case ByParry:
		made = parries
	case ByBlock:
		made = blocks
	}
	c.setCount(made, min(c.count(made)+1, rules.MaxNumber))
	f.engine.Throw(s.defenseRoll)
	return s.defenseRoll.Total()
}
