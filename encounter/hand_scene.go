package encounter

import (
	"github.com/frayrpg/fray/rules"
)

// EndScene ends the penalties, effects and placed aspects that last no longer
// than a scene, and lets armor absorb again. Wounds stay marked.
type EndScene struct {
	Type CommandTag[EndScene] `json:"type"`
}

// CommandType returns "end_scene".
func (EndScene) CommandType() string { return "end_scene" }
func (EndScene) sealed()             {}

func (EndScene) apply(f *rules.Fight) error { return f.EndScene() }

// Rest ends the scene and lets everyone recover, before the first round or
// after the last. A unit's stress is cleared, but its consequences stay.
// Majestic has no rules for rest: there, use [Heal].
type Rest struct {
	Type CommandTag[Rest] `json:"type"`
	// Periods is 0 for a brief rest, 1 for a night's sleep, 2 for an idle day
	// and 3 for a day in bed. They add up.
	Periods int `json:"periods,omitempty"`
}

// CommandType returns "rest".
func (Rest) CommandType() string { return "rest" }
func (Rest) sealed()             {}

func (c Rest) apply(f *rules.Fight) error { return systemOf(f).rest(f, c.Periods) }
