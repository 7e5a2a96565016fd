package encounter

import (
	"github.com/frayrpg/fray/fate"
)

// SetSituation puts a combatant in one of the fight's situations, such as "low
// ground", or takes it out.
type SetSituation struct {
	Type   CommandTag[SetSituation] `json:"type"`
	Who    string                   `json:"who"`
	Name   string                   `json:"name"`
	Remove bool                     `json:"remove,omitempty"`
}

// CommandType returns "set_situation".
func (SetSituation) CommandType() string { return "set_situation" }
func (SetSituation) sealed()             {}

// SetCondition puts a condition on a Majestic combatant, with no roll to resist,
// or ends one.
type SetCondition struct {
	Type   CommandTag[SetCondition] `json:"type"`
	Who    string                   `json:"who"`
	Name   string                   `json:"name"`         // such as "prone"; see [majestic.Combatant.Impose]
	By     string                   `json:"by,omitempty"` // the combatant who holds or pins
	Remove bool                     `json:"remove,omitempty"`
}

// CommandType returns "set_condition".
func (SetCondition) CommandType() string { return "set_condition" }
func (SetCondition) sealed()             {}

// Surprise catches a character off guard. In Majestic it has no defense until
// the round ends. In Fate or a battle it is "unaware" through the next round.
type Surprise struct {
	Type CommandTag[Surprise] `json:"type"`
	Who  string               `json:"who"`
	// Difficulty is what a Fate character's Alertness must reach to defend.
	Difficulty fate.Rating `json:"difficulty,omitempty"`
}

// CommandType returns "surprise".
func (Surprise) CommandType() string { return "surprise" }
func (Surprise) sealed()             {}
