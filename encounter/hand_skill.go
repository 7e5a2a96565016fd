package encounter

import (
	"encoding/json"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// Test has a combatant roll against a difficulty, outside the order of play. It
// counts as the combatant's next action, so in Fate it uses up a Clipped.
type Test struct {
	Type CommandTag[Test] `json:"type"`
	Who  string           `json:"who"`
	// Skill is a skill, a Majestic trait, or a unit's "Combat" or "Morale".
	Skill string `json:"skill"`
	// Difficulty is a number. Except in Majestic, which has no ladder, JSON may
	// give it as a word of Fate's.
	Difficulty fate.Rating `json:"difficulty,omitempty"`

	worded bool // the difficulty was read from a ladder word
}

// CommandType returns "test".
func (Test) CommandType() string { return "test" }
func (Test) sealed()             {}

// MarshalJSON writes the difficulty as a number, which means the same in every
// system, unless [UnmarshalCommand] read it from a word.
func (c Test) MarshalJSON() ([]byte, error) {
	type fields Test
	if c.worded {
		return json.Marshal(struct {
			fields
			Difficulty fate.Rating `json:"difficulty"`
		}{fields(c), c.Difficulty})
	}
	return json.Marshal(struct {
		fields
		Difficulty int `json:"difficulty,omitempty"`
	}{fields(c), int(c.Difficulty)})
}

func (c Test) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return systemOf(f).test(who, c) })
}
