package fate

import (
	"cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Blow is how a single attack came out.
type Blow struct {
	Hit    bool `json:"hit"`
	Margin int  `json:"margin"`
	// Wound is the row that the result names, and Landed the row that was
	// reached. Both are "" if there was no wound.
	Wound  string `json:"wound,omitempty"`
	Landed string `json:"landed,omitempty"`
	// Attacker and Target are the two afterwards, with their wounds and the
	// effects that the blow has not used up, and still in their situations.
	Attacker Character `json:"attacker"`
	Target   Character `json:"target"`
	// Events explain every roll.
	Events []rules.Event `json:"-"`
}

// Strike resolves one attack with the attacker's first weapon, outside any
// fight. The target avoids, unless it is given a response: Action{Verb: Attack}
// strikes back, and Action{Verb: Other} leaves it the default defense. Nobody
// bleeds, as the round does not end. Characters need no names or sides, and their places play no part.
func Strike(roller *dice.Roller, options Options, attacker, target Character, response ...Action) (Blow, error) {
	a, t := attacker, target
	a.At, t.At = nil, nil
	a.Name, t.Name = combat.StrikeNames(a.Name, t.Name)
	if cmp.Or(a.Side, a.Name) == cmp.Or(t.Side, t.Name) {
		a.Side, t.Side = "", ""
	}
	f, err := NewFight(roller, options, a, t)
	if err == nil {
		err = cmp.Or(f.Declare(a.Name, Attack.On(t.Name)), f.Declare(t.Name, response...))
	}
	if err != nil {
		return Blow{}, err
	}
	var blow Blow
	f.Listen(func(event rules.Event) { blow.Events = append(blow.Events, event) })
	var struck pendingAction
	err = f.engine.Command(func() error {
		f.plan(byAvoiding)
		f.playActions()
		if len(f.pending) > 0 && f.pending[0].actor.Name() == a.Name {
			struck = f.pending[0]
		}
		return nil
	})
	if err != nil {
		return Blow{}, err
	}
	blow.Hit, blow.Margin = struck.hit, struck.margin
	blow.Wound, blow.Landed = combat.WoundDealt(blow.Events, a.Name, t.Name)
	blow.Attacker, blow.Target = f.named(a.Name).afterStrike(&attacker), f.named(t.Name).afterStrike(&target)
	return blow, nil
}

// afterStrike returns c for the next strike: under the name and on the side that
// it came with, with its effects, and still in its situations.
func (c *Combatant) afterStrike(before *Character) Character {
	after := c.Character()
	after.Name, after.Side, after.At = before.Name, before.Side, combat.Copy(before.At)
	after.Effects = combat.EffectsAfterStrike(c.Combatant, before.Effects, []string{unaware})
	for _, s := range c.Situations() {
		after.Situations = append(after.Situations, s.Name)
	}
	return after
}

// Try rolls a character's skill against a difficulty outside any fight, with
// its armor, its wounds and the house rules. The character is not changed: to
// keep count of a Clipped or of fate points, use [Combatant.Test].
func Try(roller *dice.Roller, options Options, character Character, skill string, difficulty Rating) (rules.TestResult, error) {
	character.Name = cmp.Or(character.Name, "Character")
	f, err := NewFight(roller, options, character)
	if err != nil {
		return rules.TestResult{}, err
	}
	return f.named(character.Name).Test(skill, difficulty)
}
