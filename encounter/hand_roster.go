package encounter

import (
	"cmp"
	"encoding/json"

	"github.com/frayrpg/fray/rules"
)

// Join adds a combatant to the fight, or several if the entry has a count.
type Join struct {
	Type CommandTag[Join] `json:"type"`
	// Entry is an entry as an encounter file gives it: a JSON object, or a JSON
	// string that holds YAML.
	Entry json.RawMessage `json:"entry"`
	// Unit means that the entry is one of a battle's units.
	Unit bool `json:"unit,omitempty"`
}

// CommandType returns "join".
func (Join) CommandType() string { return "join" }
func (Join) sealed()             {}

// Leave takes a combatant out of the fight at once.
type Leave struct {
	Type CommandTag[Leave] `json:"type"`
	Who  string            `json:"who"`
	// How is [rules.Escaped], [rules.Surrendered] or, if it is left out,
	// [rules.Removed].
	How rules.Status `json:"how,omitempty"`
}

// CommandType returns "leave".
func (Leave) CommandType() string { return "leave" }
func (Leave) sealed()             {}

func (c Leave) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.Leave(cmp.Or(c.How, rules.Removed)) })
}

// SetSide moves a combatant to another side, which may be new.
type SetSide struct {
	Type CommandTag[SetSide] `json:"type"`
	Who  string              `json:"who"`
	Side string              `json:"side"`
}

// CommandType returns "set_side".
func (SetSide) CommandType() string { return "set_side" }
func (SetSide) sealed()             {}

func (c SetSide) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.SetSide(c.Side) })
}

// Wield puts one of a combatant's weapons in its hand, at no cost in actions.
type Wield struct {
	Type   CommandTag[Wield] `json:"type"`
	Who    string            `json:"who"`
	Weapon string            `json:"weapon"` // or "unarmed"
}

// CommandType returns "wield".
func (Wield) CommandType() string { return "wield" }
func (Wield) sealed()             {}

func (c Wield) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.Wield(c.Weapon) })
}
