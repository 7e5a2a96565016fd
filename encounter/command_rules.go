package encounter

// LoadRules adds a script of house rules in mid-fight, or replaces the one of
// the same name. Vars are kept.
type LoadRules struct {
	Type   CommandTag[LoadRules] `json:"type"`
	Name   string                `json:"name"`   // such as "house.lua"
	Source string                `json:"source"` // the script's text
}

// CommandType returns "load_rules".
func (LoadRules) CommandType() string { return "load_rules" }
func (LoadRules) sealed()             {}

// SwitchRule switches a whole script, or one named rule, off or on again. Vars
// are kept.
type SwitchRule struct {
	Type CommandTag[SwitchRule] `json:"type"`
	Name string                 `json:"name"`
	On   bool                   `json:"on"`
}

// CommandType returns "switch_rule".
func (SwitchRule) CommandType() string { return "switch_rule" }
func (SwitchRule) sealed()             {}
