package rules

import (
	"encoding/json"

	"github.com/frayrpg/fray/track"
)

// A savedFight is how a fight stands between two commands: the clock, the scene,
// and some or all of the combatants. It leaves out what never changes, and the
// roller. It shares nothing with its fight. Its JSON is part of the format of
// saves, and knows everything by name.
type savedFight struct {
	Round      int              `json:"round,omitempty"`
	Ended      *savedEnding     `json:"ended,omitempty"` // nil until the fight is over
	Scene      savedScene       `json:"scene,omitzero"`
	Combatants []savedCombatant `json:"combatants,omitempty"`
}

// A savedEnding is an [Outcome] as a [savedFight] holds it.
type savedEnding struct {
	Reason Reason `json:"reason"`
	Winner string `json:"winner,omitempty"`
}

// A savedScene is all that can change about the fight as a whole.
type savedScene struct {
	Ended   bool             `json:"ended,omitempty"`
	Aspects []Aspect         `json:"aspects,omitempty"`
	Vars    map[string]Value `json:"vars,omitempty"`
	// System is the rule system's own part, such as whose turn it is.
	System json.RawMessage `json:"system,omitempty"`
}

// A savedCombatant is all that can change about a combatant.
type savedCombatant struct {
	Name   string `json:"name"`
	Side   string `json:"side"`
	Status Status `json:"status,omitempty"`
	At     *Point `json:"at,omitempty"`
	// Weapon is the one in hand, or "" for none. WeaponOf is its owner, if that
	// is another.
	Weapon   string `json:"weapon,omitempty"`
	WeaponOf string `json:"weapon_of,omitempty"`

	Wounds     track.Record     `json:"wounds,omitzero"`
	Stress     []int            `json:"stress,omitempty"` // the marked slots
	FatePoints int              `json:"fate_points,omitempty"`
	Aspects    []Aspect         `json:"aspects,omitempty"`
	Situations []string         `json:"situations,omitempty"`
	Effects    []savedEffect    `json:"effects,omitempty"`
	Resources  map[string]int   `json:"resources,omitempty"`
	Vars       map[string]Value `json:"vars,omitempty"`
	// System is the rule system's own part, such as a declaration.
	System json.RawMessage `json:"system,omitempty"`
}

// A savedEffect is an effect on a combatant.
type savedEffect struct {
	Effect
	// Started means that the round or turn under way counts toward its end.
	Started bool `json:"started,omitempty"`
}

// State returns how the fight stands, with everyone in the encounter's order.
// It is not for hooks.
func (e internals) State() savedFight {
	s := e.stateOfScene()
	for _, c := range e.combatants {
		s.Combatants = append(s.Combatants, c.saved())
	}
	return s
}

// StateLike is [internals.State] with just the combatants that like has. Any that
// the fight lacks are left out.
func (e internals) StateLike(like savedFight) savedFight {
	s := e.stateOfScene()
	for i := range like.Combatants {
		if index, ok := e.byName[like.Combatants[i].Name]; ok {
			s.Combatants = append(s.Combatants, e.combatants[index].saved())
		}
	}
	return s
}

// stateOfScene returns a state with no combatants.
func (f *Fight) stateOfScene() savedFight {
	s := savedFight{
		Round: f.clock.round,
		Scene: savedScene{Ended: f.clock.sceneEnded, Aspects: f.Aspects(), Vars: f.Vars().All(), System: f.scene.savedBySystem()},
	}
	if outcome, over := f.Outcome(); over {
		s.Ended = &savedEnding{Reason: outcome.Reason, Winner: outcome.Winner}
	}
	return s
}

func (c *Combatant) saved() savedCombatant {
	s := savedCombatant{
		Name: c.Name(), Side: c.Side(), Status: c.Status(),
		Wounds: c.state.wounds.Record(), Stress: copyOf(c.state.stress.Marked()), FatePoints: c.FatePoints(),
		Aspects: c.Aspects(), Resources: c.Resources(), Vars: c.Vars().All(), System: c.savedBySystem(),
	}
	if c.fight.field {
		s.At = new(c.At())
	}
	if c.state.weapon >= 0 {
		s.Weapon = c.WeaponName()
	}
	if owner, _ := StateOf(c).Weapon(); owner != c {
		s.WeaponOf = owner.Name()
	}
	for _, situation := range c.state.situations {
		s.Situations = append(s.Situations, situation.Name)
	}
	for _, x := range c.state.effects {
		s.Effects = append(s.Effects, savedEffect{x.Effect, x.started})
	}
	return s
}

// A saver is a [System] that keeps something of its own in a [savedFight]. Package
// combat's Saver describes the methods.
type saver interface {
	SaveOwn(c *Combatant) json.RawMessage
	SaveFixed(c *Combatant) json.RawMessage
	RestoreOwn(scene json.RawMessage, who []*Combatant, parts []json.RawMessage) error
}

func (c *Combatant) savedBySystem() json.RawMessage {
	if system, ok := c.fight.system.(saver); ok {
		return system.SaveOwn(c)
	}
	return nil
}
