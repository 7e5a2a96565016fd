package rules

import (
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/door"
)

// A Result is a roll explained. Total is Natural plus the sum of Parts.
type Result struct {
	Who     string `json:"who"`
	Kind    Kind   `json:"kind"`
	Target  string `json:"target,omitempty"`
	Skill   string `json:"skill,omitempty"`
	Weapon  string `json:"weapon,omitempty"`
	Power   string `json:"power,omitempty"`
	Ranged  bool   `json:"ranged,omitempty"`
	Defense string `json:"defense,omitempty"`
	// Faces is nil if real dice were given as a total.
	Faces     []int     `json:"faces,omitempty"`
	Natural   int       `json:"natural"`
	Parts     []Part    `json:"parts,omitempty"`
	Total     int       `json:"total"`
	Discarded []Discard `json:"discarded,omitempty"`
}

// A Discard is a throw that a rule or an aspect replaced.
type Discard struct {
	By      string `json:"by"`
	Faces   []int  `json:"faces,omitempty"`
	Natural int    `json:"natural"`
}

// Result returns a lasting copy of the roll as it stands. For exact odds, that
// counts as reading its faces.
func (r *Roll) Result() Result {
	var inside dice.Door[door.Key]
	roller := r.Actor.fight.roller
	r.dice = inside.Uncover(roller, r.dice)
	for i := range r.discarded {
		r.discarded[i].dice = inside.Uncover(roller, r.discarded[i].dice)
	}
	return r.known()
}

// known is [Roll.Result] for an event, which no rule can read.
func (r *Roll) known() Result {
	var discarded []Discard
	for _, t := range r.discarded {
		discarded = append(discarded, Discard{By: t.by, Faces: t.faces(), Natural: t.dice.Total() + t.pluses})
	}
	return Result{
		Who: r.Actor.Name(), Kind: r.Kind, Target: r.Target.Name(),
		Skill: r.Skill, Weapon: r.Weapon, Power: r.Power, Ranged: r.Ranged, Defense: r.Defense,
		Faces: r.knownFaces(), Natural: r.Natural(),
		Parts: copyOf(r.parts), Total: r.Total(), Discarded: discarded,
	}
}
