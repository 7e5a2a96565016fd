package encounter

import (
	"github.com/frayrpg/fray/rules"
)

// A View is a table at one moment, for display. It holds neither the seed nor
// the roller's place, so it tells nothing of the dice to come.
//
// While a question waits, the round, the turn and the combatants are as the
// events so far have left them, wounds and all. The command is not yet done,
// and [Cancel] takes those back.
type View struct {
	System string `json:"system"`
	// Round is the one under way or last played, or 0 before the fight begins.
	Round   int            `json:"round"`
	Over    bool           `json:"over"`
	Outcome *rules.Outcome `json:"outcome,omitempty"` // nil until it is over

	// Current has the turn in a Majestic fight, with ActionsLeft. Order lists
	// those who stand, in the order of their turns.
	Current     string   `json:"current,omitempty"`
	ActionsLeft int      `json:"actions_left,omitempty"`
	Order       []string `json:"order,omitempty"`
	// Undeclared are those who stand and have yet to declare, in Fate and mass combat.
	Undeclared []string `json:"undeclared,omitempty"`
	// Waiting are people's combatants who must declare or act now. It is empty
	// while a question waits.
	Waiting []string `json:"waiting,omitempty"`

	Combatants []CombatantView `json:"combatants"`
	// Aspects and Vars are the scene's.
	Aspects []rules.Aspect         `json:"aspects,omitempty"`
	Vars    map[string]rules.Value `json:"vars,omitempty"`
	// Situations are all that a combatant can be put in.
	Situations []rules.Part `json:"situations,omitempty"`
	// Topics are those on which this system asks for decisions.
	Topics []string     `json:"topics"`
	Rules  []RuleStatus `json:"rules,omitempty"`

	Dice     DiceMode  `json:"dice"`
	Question *Question `json:"question,omitempty"`
	CanUndo  bool      `json:"can_undo"`
	CanRedo  bool      `json:"can_redo"`
}

// A CombatantView is one combatant or unit in a [View].
type CombatantView struct {
	rules.Summary
	// Unit means that it is a unit in a battle, and not a character.
	Unit bool `json:"unit,omitempty"`
	// Player is the person who plays it, or "" for the tactics.
	Player string `json:"player,omitempty"`
	// Declared is what it will do in the next round, if it has said.
	Declared []Action `json:"declared,omitempty"`
	// Always holds its standing answers, by topic.
	Always  map[string]string `json:"always,omitempty"`
	Weapons []string          `json:"weapons,omitempty"`
	Powers  []string          `json:"powers,omitempty"`
	Skills  []rules.Part      `json:"skills,omitempty"`
}
