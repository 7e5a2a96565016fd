package fate

import "github.com/frayrpg/fray/rules"

// Events returns a zero value of each kind of event in a Fate fight, for
// [rules.UnmarshalEvent].
func Events() []rules.Event { return append(rules.Events(), Declared{}, Moved{}, Rested{}) }

// Declared reports, as a round begins, what a combatant is doing in it.
type Declared struct {
	Type    rules.Tag[Declared] `json:"type"`
	Who     string              `json:"who"`
	Actions []Action            `json:"actions"`
}

// EventType returns "declare".
func (Declared) EventType() string { return "declare" }

// Moved reports a distance covered.
type Moved struct {
	Type rules.Tag[Moved] `json:"type"`
	Who  string           `json:"who"`
	Verb Verb             `json:"verb"` // the action that it came with
	Feet int              `json:"feet"`
}

// EventType returns "move".
func (Moved) EventType() string { return "move" }

// Rested reports a rest. Each changed track follows.
type Rested struct {
	Type    rules.Tag[Rested] `json:"type"`
	Periods int               `json:"periods"` // 0 for a brief rest
	// Who are those who rest, unless everyone does.
	Who []string `json:"who,omitempty"`
}

// EventType returns "rest".
func (Rested) EventType() string { return "rest" }
