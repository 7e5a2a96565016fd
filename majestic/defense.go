package majestic

import (
	"fmt"
	"math"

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
	c := s.defender
	switch {
	case s.unseen || c.is(Surprised):
		return NoDefense
	case f.engine.Asks():
		return f.askDefense(s)
	}
	parry, block := c.defenseRefusal(ByParry, s.ranged()) == "", c.defenseRefusal(ByBlock, s.ranged()) == ""
	if !parry && !block {
		return ByDodge
	}
	// If no rule or effect can favor one defense, what they all share is left out.
	inFull := inlined.Internals(f.Fight).HasRules() || c.state().HasEffects() && c.favorsADefense()
	guard, chosen, best := c.inHand(), "", math.MinInt
	for i, allowed := range [len(defenses)]bool{parry, block, true} {
		if !allowed {
			continue
		}
		skill, repeats := c.defenseParts(defenses[i], guard)
		dcv := skill.Amount + repeats.Amount
		if inFull {
			dcv = f.engine.Preview(c.defenseRoll(defenses[i], guard, s))
		}
		if dcv > best {
			chosen, best = defenses[i], dcv
		}
	}
	return chosen
}

func (f *Fight) askDefense(s *strike) string {
	c, best := s.defender, math.MinInt
	q := rules.Question{Topic: TopicDefense, Actor: c.Combatant, Other: s.attacker.Combatant}
	for _, defense := range defenses {
		if why := c.defenseRefusal(defense, s.ranged()); why != "" {
			q.Refused = append(q.Refused, rules.Choice{ID: defense, Text: why})
			continue
		}
		dcv := f.engine.Preview(c.defenseRoll(defense, c.inHand(), s))
		if dcv > best {
			q.Default, best = defense, dcv
		}
		q.Choices = append(q.Choices, rules.Choice{ID: defense, Text: fmt.Sprintf("%s at %+d", defense, dcv)})
	}
	q.Prompt = fmt.Sprintf("%s attacks %s with %s. Which defense?", s.attacker.Name(), c.Name(), s.causeName())
	return q.Choices[f.engine.Ask(q)].ID
}

// favorsADefense reports whether c has an effect that may fall on one defense and not another.
func (c *Combatant) favorsADefense() bool {
	return c.is(Held) || inlined.Internals(c.Fight()).HasNarrowEffect(c.Combatant, rules.Defense)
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
