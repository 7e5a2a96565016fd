package majestic

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Blow is how a single attack came out.
type Blow struct {
	Hit    bool `json:"hit"`
	Margin int  `json:"margin"` // the degree of success
	// Wound is the row that the damage names, and Landed the row that was
	// reached. Both are "" if there was no wound.
	Wound  string `json:"wound,omitempty"`
	Landed string `json:"landed,omitempty"`
	// Attacker and Target are the two afterwards, with their wounds and the
	// effects that the blow has not used up, and still in their situations. A
	// condition that a maneuver begins, such as prone, stays behind.
	Attacker Character `json:"attacker"`
	Target   Character `json:"target"`
	// Events explain every roll.
	Events []rules.Event `json:"-"`
}

// Strike resolves one attack with the attacker's first weapon, outside any
// fight and its order of turns. The tactics choose the defense and any
// maneuvers. Under [ManeuversBanked] a win strikes, since advantage needs a fight to
// hold it. Characters need no names or sides, and their places play no part.
func Strike(roller *dice.Roller, options Options, attacker, target Character) (Blow, error) {
	a, t := attacker, target
	a.Name, t.Name = combat.StrikeNames(a.Name, t.Name)
	a.Side, t.Side, a.At, t.At = "", "", nil, nil
	if options.Maneuvers == ManeuversBanked {
		options.Maneuvers = ManeuversNone
	}
	f, err := NewFight(roller, options, a, t)
	if err != nil {
		return Blow{}, err
	}
	var blow Blow
	f.Listen(func(event rules.Event) { blow.Events = append(blow.Events, event) })
	if err := f.strikeOnce(f.at(1), f.at(2)); err != nil {
		return Blow{}, err
	}
	blow.Hit, blow.Margin = f.strikes[0].hit, f.strikes[0].margin
	blow.Wound, blow.Landed = combat.WoundDealt(blow.Events, a.Name, t.Name)
	blow.Attacker, blow.Target = f.at(1).afterStrike(&attacker), f.at(2).afterStrike(&target)
	return blow, nil
}

// afterStrike returns c for the next strike: under the name and on the side that
// it came with, with its effects, and still in its situations.
func (c *Combatant) afterStrike(before *Character) Character {
	after := c.Character()
	after.Name, after.Side, after.Situations = before.Name, before.Side, slices.Clone(c.character.Situations)
	after.At = combat.Copy(before.At)
	after.Effects = combat.EffectsAfterStrike(c.Combatant, before.Effects, passingConditions, gearConditions...)
	return after
}

// strikeOnce plays one attack of c's, whatever the initiative, and
// leaves c its turn, so that nothing else happens.
func (f *Fight) strikeOnce(c, target *Combatant) error {
	return f.engine.Command(func() error {
		if !f.engine.Begun() {
			f.engine.BeginRound()
		}
		if f.Current() != c {
			f.setCount(attacks, 0)
			f.beginTurn(c)
		}
		step, err := f.plan(c, Attack.On(target.Name()))
		if err == nil {
			f.take(c, &step)
		}
		return err
	})
}

// Try rolls a character's trait or skill against a difficulty outside any fight,
// with its wounds and the house rules. The character is not changed.
func Try(roller *dice.Roller, options Options, character Character, name string, difficulty int) (rules.TestResult, error) {
	character.Name = cmp.Or(character.Name, "Character")
	f, err := NewFight(roller, options, character)
	if err != nil {
		return rules.TestResult{}, err
	}
	return f.at(1).Test(name, difficulty)
}
