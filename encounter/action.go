package encounter

import (
	"strings"

	"github.com/frayrpg/fray/fate"
)

// An Action is one thing that a combatant does, in any system. A field that
// its verb has no use for must be left out. [fate.Action], [majestic.Action]
// and [mass.Action] say what each does.
type Action struct {
	// Verb is one of the system's, in any case:
	//
	//	Fate      avoid, attack, defend, dodge, move, sprint, flee, surrender,
	//	          first aid, test, use, other
	//	Majestic  pass, attack, use, ready, move, close, stand, struggle, fetch,
	//	          bind, flee, surrender, other
	//	mass      hold, attack, maneuver, flee, surrender, first aid, use
	Verb string `json:"verb"`
	// Target is a combatant's name. Without one, an attack falls on the foe
	// that the tactics would choose, aid on the actor, and an aspect on the scene.
	Target string   `json:"target,omitempty"`
	Also   []string `json:"also,omitempty"`   // a power's further targets
	Weapon string   `json:"weapon,omitempty"` // "" is the one in hand
	Power  string   `json:"power,omitempty"`

	// In Fate and mass combat, a test or a maneuver rolls Skill against
	// Difficulty, and places Aspect on Target if it succeeds.
	Skill      string      `json:"skill,omitempty"`
	Difficulty fate.Rating `json:"difficulty,omitempty"`
	Aspect     string      `json:"aspect,omitempty"`

	// Feet is how far a Fate character goes.
	Feet int `json:"feet,omitempty"`
	// Unseen is the GM's word that the target is unaware of an attack. In Majestic
	// it has no defense, and in Fate its Alertness must reach Difficulty.
	Unseen bool `json:"unseen,omitempty"`
	// Chain holds non-combat actions that follow this one in Fate, at no
	// penalty, if it succeeds well enough.
	Chain []Action `json:"chain,omitempty"`
}

// String returns the action as an order, such as "attack Borin with knife".
func (a Action) String() string {
	if own, err := a.forFate(); err == nil {
		return own.String()
	}
	if own, err := a.forMajestic(); err == nil {
		return own.String()
	}
	if own, err := a.forMass(); err == nil {
		return own.String()
	}
	return a.gist()
}

// gist names an action that no system has.
func (a Action) gist() string { return strings.TrimSpace(a.Verb + " " + a.Target) }
