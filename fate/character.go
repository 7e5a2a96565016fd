package fate

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A Character is someone who can fight. It is plain data with a JSON form, and
// a fight keeps its own copy.
type Character struct {
	Name   string `json:"name"`
	Side   string `json:"side,omitempty"` // compared exactly; "" is the side that bears its Name
	Skills Skills `json:"skills,omitempty"`

	// Weapons has the one in hand first. Anyone may also fight unarmed.
	Weapons []Weapon `json:"weapons,omitempty"`
	Armor   Armor    `json:"armor,omitzero"`
	Shield  bool     `json:"shield,omitempty"` // helps in full defense only

	Track  *track.Track `json:"track,omitempty"` // nil is the standard one
	Wounds track.Record `json:"wounds,omitzero"`

	Aspects    []string       `json:"aspects,omitempty"`
	FatePoints int            `json:"fate_points,omitempty"`
	Powers     []string       `json:"powers,omitempty"` // by name, from the [House]
	Resources  map[string]int `json:"resources,omitempty"`

	// Targets says whom the built-in tactics have it attack. Before they think of its weapon,
	// they use the first power of Uses that it can pay for and that has a fit target. A power
	// of Uses need not be among Powers too.
	Targets rules.Targets `json:"targets,omitempty"`
	Uses    []string      `json:"uses,omitempty"`

	// At is its place as a fight on a field begins. Either everyone in a fight has one, or nobody.
	At *rules.Point `json:"at,omitempty"`
	// Speed is how many feet it goes in a move. nil is [rules.DefaultSpeed]; else write new(40).
	Speed *int `json:"speed,omitempty"`

	// Situations are those that the character starts the fight in.
	Situations []string `json:"situations,omitempty"`
	// Effects are those that the character starts the fight with.
	Effects []rules.Effect `json:"effects,omitempty"`
	// Unaware means that in its first round the character must reach
	// AlertnessDifficulty with Alertness to defend.
	Unaware             bool   `json:"unaware,omitempty"`
	AlertnessDifficulty Rating `json:"alertness_difficulty,omitempty"`

	// Hidden means that a table shows other players only what can be seen of it, and the totals of its rolls.
	Hidden bool `json:"hidden,omitempty"`

	// Tags and Vars are for house rules to read. Meta is JSON that Fray
	// carries for the host and never reads.
	Tags []string               `json:"tags,omitempty"`
	Vars map[string]rules.Value `json:"vars,omitempty"`
	Meta json.RawMessage        `json:"meta,omitempty"`
}

func (c *Character) track() *track.Track { return cmp.Or(c.Track, standardTrack) }

// clone copies all but the wounds and effects, which a fight keeps in another form.
func (c Character) clone() Character {
	c.At, c.Speed = combat.Copy(c.At), combat.Copy(c.Speed)
	c.Skills, c.Resources, c.Vars = maps.Clone(c.Skills), maps.Clone(c.Resources), maps.Clone(c.Vars)
	c.Aspects, c.Powers, c.Tags = slices.Clone(c.Aspects), slices.Clone(c.Powers), slices.Clone(c.Tags)
	c.Weapons, c.Situations, c.Meta = slices.Clone(c.Weapons), slices.Clone(c.Situations), slices.Clone(c.Meta)
	c.Uses, c.Armor, c.Wounds, c.Effects = slices.Clone(c.Uses), c.Armor.clone(), track.Record{}, nil
	return c
}

// check covers what the engine does not.
func (c *Character) check() error {
	err := cmp.Or(c.Armor.Check(), c.Armor.checkSlots(c.track()),
		combat.CheckNumber("the Alertness difficulty", int(c.AlertnessDifficulty)))
	for _, w := range c.Weapons {
		err = cmp.Or(err, w.Check())
	}
	return err
}

func (c *Character) profile(bareHands *Weapon) rules.Profile {
	weapons, reaches := make([]string, len(c.Weapons)), []rules.Reach{bareHands.reach()}
	for i, w := range c.Weapons {
		weapons[i], reaches = w.Name, append(reaches, w.reach())
	}
	return rules.Profile{
		Name: c.Name, Side: c.Side, Skills: c.Skills.numbers(), Weapons: weapons,
		Armor: rules.Part{Name: c.Armor.Name, Amount: c.Armor.Bonus}, Absorbs: c.Armor.Slots,
		Track: c.track(), Wounds: c.Wounds, Grazes: true,
		Aspects: c.Aspects, FatePoints: c.FatePoints, Situations: c.Situations,
		Effects: c.Effects, Powers: c.Powers, Resources: c.Resources, Tags: c.Tags, Vars: c.Vars, Meta: c.Meta,
		Hidden: c.Hidden, Targets: c.Targets, Uses: c.Uses, At: c.At, Speed: c.Speed, Reaches: reaches,
	}
}
