package mass

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// DefaultStress is the length of a unit's stress track unless it has its own.
const DefaultStress = 7

const (
	humansPerForce  = 10
	pointsPerAspect = 2
)

// A Unit is a body of figures who fight as one. It is plain data with a JSON
// form, and a fight keeps its own copy.
type Unit struct {
	Name    string `json:"name"`
	Side    string `json:"side,omitempty"` // compared exactly; "" is the side that bears its Name
	Figures int    `json:"figures"`
	Size    int    `json:"size,omitempty"` // how many humans one figure counts as; 0 is 1

	// Combat and Morale are the ratings before any consequence.
	Combat       fate.Rating  `json:"combat"`
	Morale       fate.Rating  `json:"morale"`
	Stress       *int         `json:"stress,omitempty"` // slots; nil is [DefaultStress]
	Consequences Consequences `json:"consequences,omitzero"`

	Aspects []string `json:"aspects,omitempty"`
	// FatePoints come up to the unit's [Unit.Refresh] when it joins a battle.
	FatePoints int `json:"fate_points,omitempty"`
	// At is its place as a fight on a field begins. Either everyone in a fight has one, or nobody.
	At *rules.Point `json:"at,omitempty"`
	// Speed is how many feet it goes in a move. nil is [rules.DefaultSpeed]; else write new(40).
	Speed *int `json:"speed,omitempty"`
	// Reach is how far it attacks in melee; 0 is [rules.DefaultReach]. With a Range it also shoots that far.
	Reach int `json:"reach,omitempty"`
	Range int `json:"range,omitempty"`

	// Situations are those that the unit starts the battle in.
	Situations []string `json:"situations,omitempty"`
	// Effects are those that the unit starts the battle with.
	Effects []rules.Effect `json:"effects,omitempty"`
	// Targets says whom the built-in tactics have it attack.
	Targets rules.Targets `json:"targets,omitempty"`

	// Hidden means that a table shows other players only what can be seen of it, and the totals of its rolls.
	Hidden bool `json:"hidden,omitempty"`

	// Resources, Tags and Vars are for house rules. Meta is JSON that Fray
	// carries for the host and never reads.
	Resources map[string]int         `json:"resources,omitempty"`
	Tags      []string               `json:"tags,omitempty"`
	Vars      map[string]rules.Value `json:"vars,omitempty"`
	Meta      json.RawMessage        `json:"meta,omitempty"`
}

// Force returns u's Force before any consequence: 1 for each full 10 humans.
func (u Unit) Force() int { return int(u.humans() / humansPerForce) }

func (u *Unit) humans() int64 { return int64(u.Figures) * int64(cmp.Or(u.Size, 1)) }

// Refresh returns the fate points with which u begins a battle, at the least:
// two for each aspect.
func (u Unit) Refresh() int { return pointsPerAspect * len(u.Aspects) }

// ratings returns u's ratings before any consequence.
func (u *Unit) ratings() [traitCount]int {
	return [...]int{Force: u.Force(), Combat: int(u.Combat), Morale: int(u.Morale)}
}

func (u *Unit) reach() rules.Reach {
	return rules.Reach{Melee: cmp.Or(u.Reach, rules.DefaultReach), Range: u.Range}
}

func (u Unit) clone() Unit {
	u.Aspects, u.Situations, u.Tags = slices.Clone(u.Aspects), slices.Clone(u.Situations), slices.Clone(u.Tags)
	u.Resources, u.Vars, u.Meta = maps.Clone(u.Resources), maps.Clone(u.Vars), slices.Clone(u.Meta)
	u.Effects, u.Stress = slices.Clone(u.Effects), combat.Copy(u.Stress)
	u.At, u.Speed = combat.Copy(u.At), combat.Copy(u.Speed)
	return u
}

// check covers what the engine does not.
func (u *Unit) check() error {
	err := cmp.Or(checkRange("its number of figures", u.Figures, 1), checkRange("its size", cmp.Or(u.Size, 1), 1),
		checkRange("its fate points", u.FatePoints, 0), combat.CheckFeet("its reach", u.Reach), combat.CheckFeet("its range", u.Range),
		combat.CheckNumber("its Combat", int(u.Combat)), combat.CheckNumber("its Morale", int(u.Morale)))
	if err != nil {
		return err
	}
	if force := u.humans() / humansPerForce; force > rules.MaxNumber {
		return fmt.Errorf("its Force is %d, beyond the limit of %d", force, rules.MaxNumber)
	}
	return u.Consequences.check(u.ratings())
}

func checkRange(what string, n, least int) error {
	if n < least || n > rules.MaxNumber {
		return fmt.Errorf("%s must be %d to %d, not %d", what, least, rules.MaxNumber, n)
	}
	return nil
}

func (u *Unit) profile() rules.Profile {
	slots := DefaultStress
	if u.Stress != nil {
		slots = *u.Stress
	}
	return rules.Profile{
		Name: u.Name, Side: u.Side, Stress: slots, Aspects: u.Aspects, FatePoints: max(u.FatePoints, u.Refresh()),
		Situations: u.Situations, Effects: u.Effects, Resources: u.Resources, Tags: u.Tags, Vars: u.Vars, Meta: u.Meta,
		Ratings: ratingsOf, TakeDamage: takeStress, Targets: u.Targets, Hidden: u.Hidden,
		At: u.At, Speed: u.Speed, Reaches: []rules.Reach{u.reach()},
		Consequences: func(c *rules.Combatant) int { return Of(c).Consequences().Total() },
	}
}
