package mass

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/house"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A House is all that a table adds to the rules. The zero value adds nothing.
type House struct {
	Rules   []rules.Rule
	Tactics []Tactic
	// Situations gives what each adds to attacks on a combatant who is in it.
	// They add to those of [fate.Situations], or replace them.
	Situations map[string]int
	// Morale replaces [StandardMorale], unless it is nil.
	Morale MoraleTable

	// The rest is for characters, as in a [fate.House].
	Powers  []rules.Power
	Weapons []fate.Weapon
	Armors  []fate.Armor
	Tracks  map[string]*track.Track
}

// Fate returns what h shares with a Fate house, which finds gear and tracks by name.
func (h House) Fate() fate.House {
	return fate.House{
		Rules: h.Rules, Situations: h.Situations, Powers: h.Powers, Weapons: h.Weapons, Armors: h.Armors, Tracks: h.Tracks,
	}
}

// A Tactic chooses for a unit or a character who has not declared, when its
// time to act has come. Like any hook, it touches nothing but the fight and its
// roller.
type Tactic struct {
	Name string
	// Choose is given the action of the tactic before it, or of the built-in
	// one, and may return it.
	Choose func(c *rules.Combatant, planned Action) (Action, error)
}

func (t Tactic) check() error { return house.CheckTactic(t.Name, t.Choose != nil) }

// followTactics returns c's action as the house's tactics would have it.
func (f *Fight) followTactics(c *rules.Combatant, planned Action) Action {
	for _, t := range f.tactics {
		f.engine.Hook(t.Name, func() error {
			if !c.Standing() {
				return nil
			}
			chosen, err := t.Choose(c, planned)
			if err != nil || !c.Standing() {
				return err
			}
			planned = chosen
			planned.Target = targetOf(c, &planned)
			return f.check(c, &planned)
		})
	}
	return planned
}
