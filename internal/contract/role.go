package contract

import (
	"encoding/json"

	"github.com/frayrpg/fray/track"
)

// A Role is a system's own side of a combatant: what is fixed about it beyond
// its [Profile]. Package rules also looks on it for the methods ArmorBonus,
// Ratings, TakeDamage and Wielding.
type Role[Combatant any] interface {
	// Twin returns the role for c, which is a copy of its combatant.
	Twin(c *Combatant) Role[Combatant]
}

// A Profile is what a system tells the engine about a combatant who joins.
type Profile[Part, Value, Effect any] struct {
	Name    string
	Side    string // "" is the side that bears its name
	Skills  map[string]int
	Weapons []string // the first is in hand

	// Armor is what counts against a power that armor can stop. Absorbs gives
	// its extra slots by row name; those of a row that Track lacks go unused.
	Armor   Part
	Absorbs map[string]int
	Track   *track.Track // nil for a combatant that takes no wounds
	Wounds  track.Record
	// Grazes means that a hit always marks at least the lightest row.
	Grazes bool
	Stress int // slots

	Aspects    []string
	FatePoints int
	Situations []string
	Effects    []Effect
	Powers     []string
	Resources  map[string]int
	Tags       []string
	Vars       map[string]Value
	Meta       json.RawMessage
}
