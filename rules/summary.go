package rules

import (
	"encoding/json"

	"github.com/frayrpg/fray/track"
)

// A Summary is a combatant's state at one moment, for display.
type Summary struct {
	Name   string `json:"name"`
	Side   string `json:"side"`
	Status Status `json:"status"`
	// Hidden means that other players are shown only a part of this.
	Hidden bool   `json:"hidden,omitempty"`
	Weapon string `json:"weapon,omitempty"` // in hand; "" if none
	Armor  string `json:"armor,omitempty"`
	// At, Speed and Reach are given only on a field. Reach is left out if it has no limit.
	At    *Point `json:"at,omitempty"`
	Speed int    `json:"speed,omitempty"`
	Reach int    `json:"reach,omitempty"`
	// Ratings are the numbers that change in play, such as a unit's Morale.
	Ratings []Part `json:"ratings,omitempty"`

	Track             []RowSummary `json:"track,omitempty"`
	Stress            track.Stress `json:"stress,omitzero"`
	Penalty           int          `json:"penalty"`
	NextActionPenalty int          `json:"next_action_penalty,omitempty"`
	Bleeding          int          `json:"bleeding,omitempty"`
	// Healing is nil unless there is a wound that periods of rest heal.
	Healing *track.Healing `json:"healing,omitempty"`

	FatePoints int              `json:"fate_points,omitempty"`
	Aspects    []Aspect         `json:"aspects,omitempty"`
	Situations []Part           `json:"situations,omitempty"`
	Effects    []Effect         `json:"effects,omitempty"`
	Resources  map[string]int   `json:"resources,omitempty"`
	Vars       map[string]Value `json:"vars,omitempty"`
	Meta       json.RawMessage  `json:"meta,omitempty"`
}

// A RowSummary is one row of a combatant's track.
type RowSummary struct {
	Name   string `json:"name"`
	Slots  int    `json:"slots"`
	Marked int    `json:"marked"`
	// Extra is the armor's slots in this row, of which Absorbed are used.
	Extra    int `json:"extra,omitempty"`
	Absorbed int `json:"absorbed,omitempty"`
}

// Summary returns c's state now.
func (c *Combatant) Summary() Summary {
	s := Summary{
		Name: c.Name(), Side: c.Side(), Status: c.Status(), Hidden: c.Hidden(), Armor: c.profile.armor.Name,
		Track: c.trackSummary(), Stress: c.Stress(),
		Penalty: c.Penalty(), NextActionPenalty: c.state.wounds.NextActionPenalty(), Bleeding: c.Bleeding(),
		Healing:    c.state.wounds.Healing(),
		FatePoints: c.FatePoints(), Aspects: c.Aspects(), Situations: c.Situations(), Effects: c.Effects(),
		Resources: c.Resources(), Vars: c.Vars().All(), Meta: c.Meta(),
	}
	if c.state.weapon >= 0 {
		s.Weapon = c.WeaponName()
	}
	if c.fight.field {
		s.At, s.Speed, s.Reach = new(c.At()), c.Speed(), c.Reach()%MaxDistance
	}
	if c.profile.ratings != nil {
		s.Ratings = c.profile.ratings(c)
	}
	return s
}

func (c *Combatant) trackSummary() (rows []RowSummary) {
	w := &c.state.wounds
	for i := range w.Track().Len() {
		row := w.Track().Row(i)
		rows = append(rows, RowSummary{
			Name: row.Name, Slots: row.Slots, Marked: w.Marked(i),
			Extra: c.profile.absorbs[i], Absorbed: w.Absorbed(i),
		})
	}
	return rows
}

// Summaries returns everyone's state now, in the encounter's order.
func (f *Fight) Summaries() []Summary {
	all := make([]Summary, len(f.combatants))
	for i, c := range f.combatants {
		all[i] = c.Summary()
	}
	return all
}

// A Line is one roll on a sheet. Total is the sum of Parts, and the dice are
// added to it.
type Line struct {
	Name  string `json:"name"`
	Skill string `json:"skill"`
	Total int    `json:"total"`
	Parts []Part `json:"parts"`
}
