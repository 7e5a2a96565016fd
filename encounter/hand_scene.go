package encounter

// EndScene ends the penalties, effects and placed aspects that last no longer
// than a scene, and lets armor absorb again. Wounds stay marked.
type EndScene struct {
	Type CommandTag[EndScene] `json:"type"`
}

// CommandType returns "end_scene".
func (EndScene) CommandType() string { return "end_scene" }
func (EndScene) sealed()             {}

// Rest ends the scene and lets everyone recover, before the first round of a
// Fate fight or after the last.
type Rest struct {
	Type CommandTag[Rest] `json:"type"`
	// Periods is 0 for a brief rest, 1 for a night's sleep, 2 for an idle day
	// and 3 for a day in bed. They add up.
	Periods int `json:"periods,omitempty"`
}

// CommandType returns "rest".
func (Rest) CommandType() string { return "rest" }
func (Rest) sealed()             {}
