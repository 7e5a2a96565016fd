package encounter

import (
	"cmp"
	"fmt"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Answer answers the question that is waiting, and the command that raised it
// goes on.
type Answer struct {
	Type CommandTag[Answer] `json:"type"`
	// Question is the question's ID. A stale or repeated answer is refused.
	Question int `json:"question"`
	// Choice is the ID of a choice or, for real dice, what was rolled. "" takes
	// the question's default.
	Choice string `json:"choice,omitempty"`
	// Player, if it is given, must be the one to whom the question was put.
	Player string `json:"player,omitempty"`
}

// CommandType returns "answer".
func (Answer) CommandType() string { return "answer" }
func (c Answer) describe(t *Table) string {
	if t.waiting == nil {
		return c.CommandType()
	}
	q := &t.waiting.Question
	choice, _ := q.read(c.Choice) // if it is bad, so is the command
	return cmp.Or(q.Who, "the GM") + "'s answer: " + q.wording(choice)
}

// Cancel drops the command that is waiting for an answer.
type Cancel struct {
	Type CommandTag[Cancel] `json:"type"`
}

// CommandType returns "cancel".
func (Cancel) CommandType() string    { return "cancel" }
func (Cancel) describe(*Table) string { return "The waiting command is canceled" }

// Always gives a standing answer to a combatant's questions on one topic. When
// that answer is not legal, the question is asked after all.
type Always struct {
	Type  CommandTag[Always] `json:"type"`
	Who   string             `json:"who"`
	Topic string             `json:"topic"` // such as "defense" or "invoke"
	// Choice is the ID of a choice. "default" leaves the topic to the tactics,
	// and "" has it asked again. On "invoke" it may be "matters".
	Choice string `json:"choice,omitempty"`
}

// CommandType returns "always".
func (Always) CommandType() string { return "always" }
func (c Always) describe(*Table) string {
	switch {
	case c.Choice == "":
		return c.Who + " has no standing answer on " + c.Topic
	case names.Equal(c.Choice, MattersChoice) && names.Equal(c.Topic, rules.TopicInvoke):
		return c.Who + " is asked about invoking only when it matters"
	case !names.Equal(c.Choice, DefaultChoice):
		return fmt.Sprintf("%s always answers %s on %s", c.Who, c.Choice, c.Topic)
	case names.Equal(c.Topic, TopicDice):
		return "Fray rolls for " + c.Who
	}
	return fmt.Sprintf("%s leaves %s to the tactics", c.Who, c.Topic)
}

// Assign hands a combatant to a person or to the tactics, at any time.
type Assign struct {
	Type   CommandTag[Assign] `json:"type"`
	Who    string             `json:"who"`
	Player string             `json:"player,omitempty"` // a person's name; "" is the tactics
}

// CommandType returns "assign".
func (Assign) CommandType() string { return "assign" }
func (c Assign) describe(*Table) string {
	return c.Who + " is played by " + cmp.Or(c.Player, "the tactics")
}

// SetDice says who rolls the dice from now on.
type SetDice struct {
	Type CommandTag[SetDice] `json:"type"`
	Dice DiceMode            `json:"dice"`
}

// CommandType returns "set_dice".
func (SetDice) CommandType() string { return "set_dice" }
func (c SetDice) describe(*Table) string {
	return map[DiceMode]string{
		DiceRolled: "Fray rolls all the dice", DiceReal: "Every roll is made with real dice",
		DicePlayers: "The players roll real dice, and Fray rolls the rest",
	}[c.Dice]
}

// A DiceMode says which rolls are made with real dice, and so asked for.
type DiceMode uint8

// The modes.
const (
	DiceRolled  DiceMode = iota // "rolled": Fray makes every roll
	DiceReal                    // "real": every roll is asked for
	DicePlayers                 // "players": those of people's combatants are
)

var diceModes = names.Words[DiceMode]{Kind: "dice mode", List: []string{"rolled", "real", "players"}}

// String returns "rolled", "real" or "players".
func (m DiceMode) String() string { return diceModes.String(m) }

// MarshalText implements [encoding.TextMarshaler].
func (m DiceMode) MarshalText() ([]byte, error) { return diceModes.Marshal(m) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *DiceMode) UnmarshalText(text []byte) error { return diceModes.Unmarshal(m, text) }

// LoadRules adds a script of house rules in mid-fight, or replaces the one of
// the same name. Vars are kept.
type LoadRules struct {
	Type   CommandTag[LoadRules] `json:"type"`
	Name   string                `json:"name"`   // such as "house.lua"
	Source string                `json:"source"` // the script's text
}

// CommandType returns "load_rules".
func (LoadRules) CommandType() string      { return "load_rules" }
func (c LoadRules) describe(*Table) string { return "The rules of " + c.Name + " are loaded" }

// SwitchRule switches a whole script, or one named rule, off or on again. Vars
// are kept.
type SwitchRule struct {
	Type CommandTag[SwitchRule] `json:"type"`
	Name string                 `json:"name"`
	On   bool                   `json:"on"`
}

// CommandType returns "switch_rule".
func (SwitchRule) CommandType() string { return "switch_rule" }
func (c SwitchRule) describe(*Table) string {
	return c.Name + " is switched " + either(c.On, "on", "off")
}
