package encounter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/frayrpg/fray/rules"
)

// Join adds a combatant to the fight, or several if the entry has a count. If the fight has
// a count of that name, they are numbered on from it.
type Join struct {
	Type CommandTag[Join] `json:"type"`
	// Entry is an entry as an encounter file gives it: a JSON object, or a JSON
	// string that holds YAML.
	Entry json.RawMessage `json:"entry"`
	// Unit means that the entry is one of a battle's units.
	Unit bool `json:"unit,omitempty"`
}

// CommandType returns "join".
func (Join) CommandType() string    { return "join" }
func (Join) describe(*Table) string { return "A newcomer joins" }

// Leave takes a combatant out of the fight at once.
type Leave struct {
	Type CommandTag[Leave] `json:"type"`
	Who  string            `json:"who"`
	// How is [rules.Escaped], [rules.Surrendered] or, if it is left out,
	// [rules.Removed].
	How rules.Status `json:"how,omitempty"`
}

// CommandType returns "leave".
func (Leave) CommandType() string      { return "leave" }
func (c Leave) describe(*Table) string { return c.Who + " leaves the fight" }

func (c Leave) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.Leave(cmp.Or(c.How, rules.Removed)) })
}

// SetSide moves a combatant to another side, which may be new.
type SetSide struct {
	Type CommandTag[SetSide] `json:"type"`
	Who  string              `json:"who"`
	Side string              `json:"side"`
}

// CommandType returns "set_side".
func (SetSide) CommandType() string      { return "set_side" }
func (c SetSide) describe(*Table) string { return c.Who + " goes over to " + c.Side }

func (c SetSide) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.SetSide(c.Side) })
}

// Place puts a combatant on a point of the field, however far that is.
type Place struct {
	Type CommandTag[Place] `json:"type"`
	Who  string            `json:"who"`
	At   rules.Point       `json:"at"`
}

// CommandType returns "place".
func (Place) CommandType() string      { return "place" }
func (c Place) describe(*Table) string { return c.Who + " is placed at " + c.At.String() }

func (c Place) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.Place(c.At) })
}

// Wield puts one of a combatant's weapons in its hand, at no cost in actions.
type Wield struct {
	Type   CommandTag[Wield] `json:"type"`
	Who    string            `json:"who"`
	Weapon string            `json:"weapon"` // or "unarmed"
}

// CommandType returns "wield".
func (Wield) CommandType() string      { return "wield" }
func (c Wield) describe(*Table) string { return c.Who + " wields " + c.Weapon }

func (c Wield) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.Wield(c.Weapon) })
}

// EndScene ends the penalties, effects and placed aspects that last no longer
// than a scene, and lets armor absorb again. Wounds stay marked.
type EndScene struct {
	Type CommandTag[EndScene] `json:"type"`
}

// CommandType returns "end_scene".
func (EndScene) CommandType() string    { return "end_scene" }
func (EndScene) describe(*Table) string { return "The scene ends" }

func (EndScene) apply(f *rules.Fight) error { return f.EndScene() }

// Rest ends the scene and lets people recover, before the first round or
// after the last. A unit's stress is cleared, but its consequences stay.
// Majestic has no rules for rest: there, use [Heal].
type Rest struct {
	Type CommandTag[Rest] `json:"type"`
	// Who are those who rest. With none, everyone does.
	Who []string `json:"who,omitempty"`
	// Periods is 0 for a brief rest, 1 for a night's sleep, 2 for an idle day
	// and 3 for a day in bed. They add up.
	Periods int `json:"periods,omitempty"`
}

// CommandType returns "rest".
func (Rest) CommandType() string { return "rest" }
func (c Rest) describe(*Table) string {
	return cmp.Or(someNames(c.Who), "Everyone") + either(len(c.Who) > 1, " rest", " rests")
}

func (c Rest) apply(f *rules.Fight) error { return systemOf(f).rest(f, c) }

// Note puts a line of the GM's in the story, where everyone can read it.
type Note struct {
	Type CommandTag[Note] `json:"type"`
	Text string           `json:"text"`
}

// CommandType returns "note".
func (Note) CommandType() string      { return "note" }
func (c Note) describe(*Table) string { return "The GM notes: " + c.Text }

func (c Note) apply(f *rules.Fight) error {
	if strings.TrimSpace(c.Text) == "" {
		return errors.New("a note needs some text")
	}
	return f.Say(c.Text)
}

// SetResource gives a combatant exactly this much of something that powers
// cost, such as Essence.
type SetResource struct {
	Type   CommandTag[SetResource] `json:"type"`
	Who    string                  `json:"who"`
	Name   string                  `json:"name"`
	Amount int                     `json:"amount"`
}

// CommandType returns "set_resource".
func (SetResource) CommandType() string { return "set_resource" }
func (c SetResource) describe(*Table) string {
	return fmt.Sprintf("%s's %s is set to %d", c.Who, c.Name, c.Amount)
}

func (c SetResource) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error { return who.SetResource(c.Name, c.Amount) })
}

// SetVar sets something that house rules remember.
type SetVar struct {
	Type CommandTag[SetVar] `json:"type"`
	Who  string             `json:"who,omitempty"` // "" is the fight as a whole
	Name string             `json:"name"`
	// Value is a number, a text or a boolean. The zero value, null in JSON,
	// removes the var.
	Value rules.Value `json:"value"`
}

// CommandType returns "set_var".
func (SetVar) CommandType() string { return "set_var" }
func (c SetVar) describe(*Table) string {
	return fmt.Sprintf("%s's var %s is %s", cmp.Or(c.Who, "The fight"), c.Name, either(c.Value.IsSet(), "set to "+c.Value.String(), "removed"))
}

func (c SetVar) apply(f *rules.Fight) error {
	bearer, err := combatantOrScene(f, c.Who)
	if err != nil {
		return err
	}
	return bearer.Vars().Set(c.Name, c.Value)
}
