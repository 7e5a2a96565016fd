package encounter

// SetAspect places an aspect until the scene ends, or removes any aspect.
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

// SetFatePoints gives a combatant exactly this many fate points.
type SetFatePoints struct {
	Type   CommandTag[SetFatePoints] `json:"type"`
	Who    string                    `json:"who"`
	Amount int                       `json:"amount"`
}

// CommandType returns "set_fate_points".
func (SetFatePoints) CommandType() string { return "set_fate_points" }
func (SetFatePoints) sealed()             {}
