package encounter

import (
	"github.com/frayrpg/fray/rules"
)

// SetResource gives a combatant exactly this much of something that powers
// cost, such as Essence.
type SetResource struct {
	Type   CommandTag[SetResource] `json:"type"`
	Who    string                  `json:"who"`
	Name   string                  `json:"name"`
	Amount int                     `json:"amount"`
}

// CommandType returns "set_resource".
func (SetResource) CommandType() string { return "set_resource" }
func (SetResource) sealed()             {}

func (c SetResource) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.SetResource(c.Name, c.Amount) })
}

// SetVar sets something that house rules remember.
type SetVar struct {
	Type CommandTag[SetVar] `json:"type"`
	Who  string             `json:"who,omitempty"` // "" is the fight as a whole
	Name string             `json:"name"`
	// Value is a number, a text or a boolean. The zero value, null in JSON,
	// removes the var.
	Value rules.Value `json:"value"`
}

// CommandType returns "set_var".
func (SetVar) CommandType() string { return "set_var" }
func (SetVar) sealed()             {}

func (c SetVar) apply(f *rules.Fight) error {
	bearer, err := combatantOrScene(f, c.Who)
	if err != nil {
		return err
	}
	return bearer.Vars().Set(c.Name, c.Value)
}
