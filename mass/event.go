package mass

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// Events returns a zero value of each kind of event in a battle, for
// [rules.UnmarshalEvent].
func Events() []rules.Event {
	return append(rules.Events(),
		MoraleTested{}, Acted{}, Clashed{}, Stressed{}, StressCleared{}, ConsequenceTaken{}, ConsequenceRemoved{},
		fate.Rested{})
}

// MoraleTested reports what a unit's Morale test has it do, after the roll.
type MoraleTested struct {
	Type  rules.Tag[MoraleTested] `json:"type"`
	Who   string                  `json:"who"`
	Total int                     `json:"total"`
	Acts  bool                    `json:"acts"`
	// Retreats means that the unit falls back from the nearest foe. On a field RetreatsFrom names
	// that foe, and the move follows.
	Retreats     bool   `json:"retreats"`
	RetreatsFrom string `json:"retreats_from,omitempty"`
	Consequences int    `json:"consequences"` // due; they follow, until it breaks
}

// EventType returns "morale".
func (MoraleTested) EventType() string { return "morale" }

// Acted opens the action of a unit or a character. Its rolls follow.
type Acted struct {
	Type   rules.Tag[Acted] `json:"type"`
	Who    string           `json:"who"`
	Action Action           `json:"action"`
}

// EventType returns "action". It is not Majestic's "act", whose action has other
// verbs and fields: a type names one shape, whatever the system.
func (Acted) EventType() string { return "action" }

// Clashed reports an opposed test, in which the winner harms the loser whoever
// attacked. An attack that cannot be turned back, such as a power from afar, is
// a [rules.Attacked] instead.
type Clashed struct {
	Type        rules.Tag[Clashed] `json:"type"`
	Attacker    string             `json:"attacker"`
	Target      string             `json:"target"`
	Total       int                `json:"total"`
	TargetTotal int                `json:"target_total"`
	Winner      string             `json:"winner,omitempty"` // "" if nobody wins
	Margin      int                `json:"margin"`           // the winner's
	// Needed is the total that the higher roll fell short of, between characters.
	Needed *int `json:"needed,omitempty"`
	// Harmless means that the target has won, but the attacker is beyond its reach and range.
	Harmless bool `json:"harmless,omitempty"`
}

// EventType returns "clash".
func (Clashed) EventType() string { return "clash" }

// Stressed reports where damage to a unit landed.
type Stressed struct {
	Type     rules.Tag[Stressed] `json:"type"`
	Who      string              `json:"who"`
	Attacker string              `json:"attacker,omitempty"`
	Amount   int                 `json:"amount"`
	// Slot is the one that was marked. It is 0 if none was free, and then a
	// consequence follows.
	Slot  int          `json:"slot"`
	Track track.Stress `json:"track"` // afterwards
}

// EventType returns "stress".
func (Stressed) EventType() string { return "stress" }

// StressCleared reports [Combatant.ClearStress].
type StressCleared struct {
	Type rules.Tag[StressCleared] `json:"type"`
	Who  string                   `json:"who"`
}

// EventType returns "stress_cleared".
func (StressCleared) EventType() string { return "stress_cleared" }

// ConsequenceTaken reports that one of a unit's ratings has fallen by one.
type ConsequenceTaken struct {
	Type   rules.Tag[ConsequenceTaken] `json:"type"`
	Who    string                      `json:"who"`
	Trait  Trait                       `json:"trait"`
	Rating int                         `json:"rating"` // afterwards
	Cause  string                      `json:"cause"`  // such as [FromStress]
	Held   int                         `json:"held"`   // the unit's consequences in all
	// Withheld means that Rating is left out for a player, as the unit is hidden.
	Withheld bool `json:"withheld,omitempty"`
}

// EventType returns "consequence".
func (ConsequenceTaken) EventType() string { return "consequence" }

// ConsequenceRemoved reports [Combatant.RemoveConsequence].
type ConsequenceRemoved struct {
	Type   rules.Tag[ConsequenceRemoved] `json:"type"`
	Who    string                        `json:"who"`
	Trait  Trait                         `json:"trait"`
	Rating int                           `json:"rating"` // afterwards
	Held   int                           `json:"held"`
	// Withheld means that Rating is left out for a player, as the unit is hidden.
	Withheld bool `json:"withheld,omitempty"`
}

// EventType returns "consequence_removed".
func (ConsequenceRemoved) EventType() string { return "consequence_removed" }
