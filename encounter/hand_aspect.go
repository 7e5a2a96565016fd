package encounter

import (
	"github.com/frayrpg/fray/rules"
)

// SetAspect places an aspect until the scene ends, or removes any aspect. In
// Majestic, aspects and fate points mean nothing until a house rule reads them.
type SetAspect struct {
	Type CommandTag[SetAspect] `json:"type"`
	Who  string                `json:"who,omitempty"` // "" is the scene
	Name string                `json:"name"`
	// By is a combatant whose side gets one free invocation.
	By     string `json:"by,omitempty"`
	Remove bool   `json:"remove,omitempty"`
}

// CommandType returns "set_aspect".
func (SetAspect) CommandType() string { return "set_aspect" }
func (SetAspect) sealed()             {}

func (c SetAspect) apply(f *rules.Fight) error {
	bearer, err := combatantOrScene(f, c.Who)
	if err != nil {
		return err
	}
	by, err := optionalCombatant(f, c.By)
	switch {
	case err != nil:
		return err
	case c.Remove:
		return bearer.RemoveAspect(c.Name)
	}
	return bearer.PlaceAspect(c.Name, by)
}

// Compel compels one of a combatant's aspects. Accepting earns a fate point,
// and refusing costs one.
type Compel struct {
	Type   CommandTag[Compel] `json:"type"`
	Who    string             `json:"who"`
	Aspect string             `json:"aspect"`
	Accept bool               `json:"accept"`
}

// CommandType returns "compel".
func (Compel) CommandType() string { return "compel" }
func (Compel) sealed()             {}

func (c Compel) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.Compel(c.Aspect, c.Accept) })
}

// SetFatePoints gives a combatant exactly this many fate points.
type SetFatePoints struct {
	Type   CommandTag[SetFatePoints] `json:"type"`
	Who    string                    `json:"who"`
	Amount int                       `json:"amount"`
}

// CommandType returns "set_fate_points".
func (SetFatePoints) CommandType() string { return "set_fate_points" }
func (SetFatePoints) sealed()             {}

func (c SetFatePoints) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.SetFatePoints(c.Amount) })
}
