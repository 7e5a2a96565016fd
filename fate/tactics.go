package fate

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// followTactics chooses for c. The built-in tactic attacks its Opponent with
// the weapon in hand, and the house's tactics may then choose otherwise.
func (f *Fight) followTactics(c *Combatant) {
	c.intent.foe = Of(c.Opponent())
	if len(f.tactics) == 0 {
		return
	}
	actions := c.intent.list()
	for _, t := range f.tactics {
		choose := func() ([]Action, error) { return t.Choose(c, cloneActions(actions)) }
		combat.Consult(c.Combatant, t.Name, choose, func(chosen []Action) error {
			if barred := f.checkActions(c, chosen); barred != nil {
				combat.Overrule(c.Combatant, barred)
				return f.checkForm(c, chosen, anyTime)
			}
			actions = cloneActions(chosen)
			c.aim(actions)
			return nil
		})
	}
	c.intent.foe, c.intent.actions = nil, actions
}

// bestDice is the most that 4dF can add.
const bestDice = 4

// stalemate says so if nobody's attack can reach Average.
func (f *Fight) stalemate() string {
	for _, joined := range f.engine.All() {
		if c := Of(joined); c.Standing() {
			weapon := c.inHand()
			r := c.newRoll(rules.Attack, &weapon.ability, c.Opponent(), false)
			r.Weapon, r.Ranged = weapon.Name, weapon.Ranged
			if Rating(f.engine.Preview(r)+bestDice) >= Average {
				return ""
			}
		}
	}
	return "nobody's attack can reach Average, so nobody can hit"
}
