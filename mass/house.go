package mass

import (
	"github.com/frayrpg/fray/fate"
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
