package encounter

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// Modify adds a one-off modifier to a combatant's next roll, or to the next of
// some kind, where it shows by its name. Modifiers with different names add up;
// giving one again corrects it. Until it is used it is listed among the
// combatant's effects, so [SetEffect] can remove it, and it ends with the scene.
type Modify struct {
	Type   CommandTag[Modify] `json:"type"`
	Who    string             `json:"who"`
	Name   string             `json:"name"` // such as "sun in the eyes"
	Amount int                `json:"amount"`

	// These narrow the rolls that it falls on, if they are given.
	On     rules.Kinds `json:"on,omitempty"` // such as rules.Only(rules.Attack)
	Skill  string      `json:"skill,omitempty"`
	Weapon string      `json:"weapon,omitempty"`
	Foe    string      `json:"foe,omitempty"` // the other party's name
}

// CommandType returns "modify".
func (Modify) CommandType() string { return "modify" }
func (Modify) sealed()             {}

// SetEffect puts a lasting modifier on a combatant, or removes one. It replaces
// one with the same name that falls on the same rolls.
type SetEffect struct {
	Type   CommandTag[SetEffect] `json:"type"`
	Who    string                `json:"who"`
	Name   string                `json:"name"`
	Amount int                   `json:"amount,omitempty"` // with 0, it is a mark for house rules to read

	// These narrow the rolls that it falls on, if they are given.
	On     rules.Kinds `json:"on,omitempty"` // such as rules.Only(rules.Attack)
	Skill  string      `json:"skill,omitempty"`
	Weapon string      `json:"weapon,omitempty"`
	Foe    string      `json:"foe,omitempty"` // the other party's name

	// It lasts for the scene, unless one of these is given.
	Until  rules.Expiry `json:"until,omitempty"`
	Rounds int          `json:"rounds,omitempty"`

	// Remove ends every effect of this name instead.
	Remove bool `json:"remove,omitempty"`
}

// CommandType returns "set_effect".
func (SetEffect) CommandType() string { return "set_effect" }
func (SetEffect) sealed()             {}

// Test has a combatant roll against a difficulty, outside the order of play. It
// counts as the combatant's next action, so in Fate it uses up a Clipped.
type Test struct {
	Type CommandTag[Test] `json:"type"`
	Who  string           `json:"who"`
	// Skill is a skill, a Majestic trait, or a unit's "Combat" or "Morale".
	Skill string `json:"skill"`
	// Difficulty is a number, which JSON may give as a word of Fate's ladder.
	Difficulty fate.Rating `json:"difficulty,omitempty"`
}

// CommandType returns "test".
func (Test) CommandType() string { return "test" }
func (Test) sealed()             {}
