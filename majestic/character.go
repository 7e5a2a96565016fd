package majestic

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// Skills maps skill names to numbers. Names are open, and match in any case. A
// skill that is not listed is 0.
type Skills map[string]int

// A Character is someone who can fight. It is plain data with a JSON form, and
// a fight keeps its own copy.
type Character struct {
	Name string `json:"name"`
	Side string `json:"side,omitempty"` // compared exactly; "" is the side that bears its Name

	Strength     int    `json:"strength,omitempty"`
	Dexterity    int    `json:"dexterity,omitempty"`
	Constitution int    `json:"constitution,omitempty"`
	Intelligence int    `json:"intelligence,omitempty"`
	Fortitude    *int   `json:"fortitude,omitempty"`  // nil is Constitution; else write new(2)
	Initiative   *int   `json:"initiative,omitempty"` // nil is Dexterity
	Scale        int    `json:"scale,omitempty"`
	Skills       Skills `json:"skills,omitempty"`

	// Weapons has the one in hand first. Anyone may also fight unarmed.
	Weapons []Weapon `json:"weapons,omitempty"`
	Armor   Armor    `json:"armor,omitzero"`
	Shield  Shield   `json:"shield,omitzero"`

	Track  *track.Track `json:"track,omitempty"` // nil is the standard one
	Wounds track.Record `json:"wounds,omitzero"`

	// Aspects and FatePoints are kept as in Fate, for compels and house rules.
	// Majestic has no invocations, so they change no roll by themselves.
	Aspects    []string `json:"aspects,omitempty"`
	FatePoints int      `json:"fate_points,omitempty"`

	Powers    []string       `json:"powers,omitempty"` // spells and items by name, from the [House]
	Resources map[string]int `json:"resources,omitempty"`

	// Targets says whom the built-in tactics have it attack. Before they think of its weapon,
	// they use the first power of Uses that it can pay for and that has a fit target. A power
	// of Uses need not be among Powers too.
	Targets rules.Targets `json:"targets,omitempty"`
	Uses    []string      `json:"uses,omitempty"`

	// At is its place as a fight on a field begins. Either everyone in a fight has one, or nobody.
	At *rules.Point `json:"at,omitempty"`
	// Speed is how many feet it goes in a move. nil is [rules.DefaultSpeed]; else write new(40).
	Speed *int `json:"speed,omitempty"`

	// Situations are those of the house that the character starts the fight in.
	Situations []string `json:"situations,omitempty"`
	// Effects are those that the character starts the fight with.
	Effects []rules.Effect `json:"effects,omitempty"`
	// Surprised means that the character has no defense in its first round.
	Surprised bool `json:"surprised,omitempty"`

	// Hidden means that a table shows other players only what can be seen of it, and the totals of its rolls.
	Hidden bool `json:"hidden,omitempty"`

	// Tags and Vars are for house rules to read. Meta is JSON that Fray
	// carries for the host and never reads.
	Tags []string               `json:"tags,omitempty"`
	Vars map[string]rules.Value `json:"vars,omitempty"`
	Meta json.RawMessage        `json:"meta,omitempty"`
}

// clone copies all but the wounds and effects, which a fight keeps in another form.
func (c Character) clone() Character {
	c.At, c.Speed = combat.Copy(c.At), combat.Copy(c.Speed)
	c.Skills, c.Resources, c.Vars = maps.Clone(c.Skills), maps.Clone(c.Resources), maps.Clone(c.Vars)
	c.Powers, c.Tags, c.Meta = slices.Clone(c.Powers), slices.Clone(c.Tags), slices.Clone(c.Meta)
	c.Weapons, c.Situations, c.Wounds = slices.Clone(c.Weapons), slices.Clone(c.Situations), track.Record{}
	c.Aspects, c.Uses, c.Effects = slices.Clone(c.Aspects), slices.Clone(c.Uses), nil
	c.Fortitude, c.Initiative = combat.Copy(c.Fortitude), combat.Copy(c.Initiative)
	return c
}

// check covers what the engine does not.
func (c *Character) check() error {
	err := cmp.Or(c.Armor.Check(), c.Shield.Check())
	for i, value := range c.Traits().list() {
		err = cmp.Or(err, combat.CheckNumber(traitNames[i], value))
	}
	for _, skill := range slices.Sorted(maps.Keys(c.Skills)) {
		if i := names.Index(traitNames[:], skill); i >= 0 {
			err = cmp.Or(err, fmt.Errorf("%s is a trait, so it cannot be listed among the skills", traitNames[i]))
		}
	}
	for _, w := range c.Weapons {
		err = cmp.Or(err, w.Check())
	}
	return err
}

func (c *Character) profile(s *settings) rules.Profile {
	p := rules.Profile{
		Name: c.Name, Side: c.Side, Skills: c.Skills, Armor: rules.Part{Name: c.Armor.Name, Amount: c.Armor.Bonus},
		Track: cmp.Or(c.Track, standardTrack), Wounds: c.Wounds,
		Aspects: c.Aspects, FatePoints: c.FatePoints, Situations: c.Situations,
		Effects: c.Effects, Powers: c.Powers, Resources: c.Resources, Tags: c.Tags, Vars: c.Vars, Meta: c.Meta,
		Hidden: c.Hidden, Targets: c.Targets, Uses: c.Uses, At: c.At, Speed: c.Speed, Reaches: []rules.Reach{s.bareHands.reach()},
		ArmorBonus: func(c *rules.Combatant) int { return Of(c).Armor().Bonus },
		Wielding:   func(c *rules.Combatant, weapon int) error { return Of(c).prepareToWield(weapon) },
	}
	if s.penalties == PenaltiesWorst {
		p.Track = p.Track.WorstOnly()
	}
	for _, w := range c.Weapons {
		p.Weapons, p.Reaches = append(p.Weapons, w.Name), append(p.Reaches, w.reach())
	}
	return p
}
