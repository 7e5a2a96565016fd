package rules

import "slices"

// A Verb describes one kind of action. Each system has a table of them, such as
// fate.Verbs, from which a front-end can read and offer any order.
type Verb struct {
	Word string `json:"word"`
	// Fields are the JSON keys of the [Action] fields that the verb takes, in the order
	// in which a person would say them.
	Fields []string `json:"fields,omitempty"`
	// Needs is the one of those that cannot be left out, or "".
	Needs string `json:"needs,omitempty"`
	// WholeRound means that it leaves no room for another action in its round or turn.
	WholeRound bool `json:"whole_round,omitempty"`
}

// Takes reports whether field is one of the verb's Fields.
func (v Verb) Takes(field string) bool { return slices.Contains(v.Fields, field) }

// An Action is one thing that a combatant does, in the form that all systems share.
// Each system's own Action type says what the fields mean there.
type Action struct {
	Verb       string   `json:"verb"`
	Target     string   `json:"target,omitempty"`
	Also       []string `json:"also,omitempty"`
	Weapon     string   `json:"weapon,omitempty"`
	Power      string   `json:"power,omitempty"`
	Skill      string   `json:"skill,omitempty"`
	Difficulty int      `json:"difficulty,omitempty"`
	Aspect     string   `json:"aspect,omitempty"`
	Feet       int      `json:"feet,omitempty"`
	Unseen     bool     `json:"unseen,omitempty"`
}
