package mass

import (
	"maps"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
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

// House returns the house that f was made with, in which a hook finds a newcomer's gear.
func (f *Fight) House() House { return f.house.clone() }

func (h House) clone() House {
	h.Rules, h.Tactics, h.Morale = slices.Clone(h.Rules), slices.Clone(h.Tactics), slices.Clone(h.Morale)
	h.Powers, h.Weapons, h.Armors = slices.Clone(h.Powers), slices.Clone(h.Weapons), slices.Clone(h.Armors)
	h.Situations, h.Tracks = maps.Clone(h.Situations), maps.Clone(h.Tracks)
	return h
}

// A Tactic chooses for a unit or a character who has not declared, when its
// time to act has come. Like any hook, it touches nothing but the fight and its
// roller. It is asked only while a foe stands.
//
// If the fight as it stands does not allow the choice, because its target is out for instance,
// the plan stands and a [rules.Lapsed] says why. A choice that could never be
// legal, such as one with an unknown name, fails the command.
type Tactic struct {
	Name string
	// Choose is given the action of the tactic before it, or of the built-in
	// one, and may return it. If it returns a free action, that goes with it.
	Choose func(c *rules.Combatant, planned Action) (Action, error)
}

func (t Tactic) check() error { return combat.CheckTactic(t.Name, t.Choose != nil) }
