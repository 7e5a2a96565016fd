package encounter

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// An Action is one thing that a combatant does, in any system. A field that
// its verb has no use for must be left out. [fate.Action], [majestic.Action]
// and [mass.Action] say what each does.
type Action struct {
	// Verb is one of the system's, in any case:
	//
	//	Fate      avoid, attack, defend, dodge, move, sprint, flee, surrender,
	//	          first aid, test, use, other
	//	Majestic  pass, attack, use, ready, move, close, stand, struggle, fetch,
	//	          bind, flee, surrender, delay, other
	//	mass      hold, attack, maneuver, flee, surrender, first aid, use
	//
	// or the name of one of the house's actions. See [rules.HouseAction].
	Verb string `json:"verb"`
	// Target is a combatant's name. Without one, an attack falls on the foe
	// that the tactics would choose, aid on the actor, and an aspect on the scene.
	Target string   `json:"target,omitempty"`
	Also   []string `json:"also,omitempty"`   // a power's further targets
	Weapon string   `json:"weapon,omitempty"` // "" is the one in hand
	Power  string   `json:"power,omitempty"`

	// In Fate and mass combat, a test or a maneuver rolls Skill against
	// Difficulty, and places Aspect on Target if it succeeds.
	Skill      string      `json:"skill,omitempty"`
	Difficulty fate.Rating `json:"difficulty,omitempty"`
	Aspect     string      `json:"aspect,omitempty"`

	// Feet is how far a Fate character goes.
	Feet int `json:"feet,omitempty"`
	// On a field, a move goes To a point, Toward the one named or AwayFrom the one named.
	// With none of them it goes toward the foe that the tactics would choose.
	To       *rules.Point `json:"to,omitempty"`
	Toward   string       `json:"toward,omitempty"`
	AwayFrom string       `json:"away_from,omitempty"`
	// Unseen is the GM's word that the target is unaware of an attack. In Majestic
	// it has no defense, and in Fate its Alertness must reach Difficulty.
	Unseen bool `json:"unseen,omitempty"`
	// Chain holds non-combat actions that follow this one in Fate, at no
	// penalty, if it succeeds well enough.
	Chain []Action `json:"chain,omitempty"`
	// Meta is JSON that Fray carries for the host, to hooks and events, and never reads.
	Meta json.RawMessage `json:"meta,omitempty"`
}

// String returns the action as an order, such as "attack Borin with knife".
// Its difficulty is a word of Fate 2's ladder.
func (a Action) String() string { return a.wordedBy(rules.Ladder{}) }

// Phrase is [Action.String] for a player: in the words of a ladder, such as a [System]'s
// Ladder, and with each aspect in quotes, so that it is plain where that ends.
func (a Action) Phrase(l rules.Ladder) string {
	a.Chain = mapped(a.Chain, Action.quoted)
	return a.quoted().wordedBy(l)
}

func (a Action) quoted() Action {
	if a.Aspect != "" {
		a.Aspect = `"` + a.Aspect + `"`
	}
	return a
}

func (a Action) wordedBy(l rules.Ladder) string {
	for _, s := range systems {
		if text, ok := s.phrase(a, l); ok {
			return text
		}
	}
	return a.gist()
}

// gist names an action that no system has, such as a house's.
func (a Action) gist() string { return strings.TrimSpace(a.Verb + " " + a.Target) }

// phrase returns a as it is worded by the system with these verbs, whose type of action is A.
func phrase[A any](a Action, l rules.Ladder, verbs []rules.Verb, word func(A, rules.Ladder) string) (string, bool) {
	if !slices.ContainsFunc(verbs, func(v rules.Verb) bool { return names.Equal(v.Word, a.Verb) }) {
		return "", false // which spares the search for a likely verb
	}
	var own A
	if copyAction(reflect.ValueOf(&own).Elem(), reflect.ValueOf(new(a)).Elem(), "") != nil {
		return "", false
	}
	return word(own, l), true
}

// toSystem returns who's actions as a system has them. Its errors call that system title.
func toSystem[A any](who *rules.Combatant, actions []Action, title string) ([]A, error) {
	own := make([]A, len(actions))
	for i, a := range actions {
		if err := copyAction(reflect.ValueOf(&own[i]).Elem(), reflect.ValueOf(&actions[i]).Elem(), title); err != nil {
			return nil, combat.Illegal(who, fmt.Sprintf("%.80s", cmp.Or(a.gist(), "act")), err.Error())
		}
	}
	return own, nil
}

// fromSystem returns a system's actions in the form that all share, or nil for none.
func fromSystem[A any](own []A) []Action {
	actions := slices.Grow([]Action(nil), len(own))[:len(own)]
	for i := range own {
		_ = copyAction(reflect.ValueOf(&actions[i]).Elem(), reflect.ValueOf(&own[i]).Elem(), "") // Action has every other field
	}
	return actions
}

// copyAction converts between an [Action] and a system's own, either way. Both start
// with the verb. One that is not in the system's table goes in its Name, for the system
// to look up among the house's actions. Other fields match by name.
func copyAction(to, from reflect.Value, title string) error {
	if verb, ok := reflect.TypeAssert[encoding.TextUnmarshaler](to.Field(0).Addr()); !ok {
		to.Field(0).SetString(cmp.Or(from.FieldByName("Name").String(), fmt.Sprint(from.Field(0).Addr().Interface())))
	} else if word := from.Field(0).String(); verb.UnmarshalText([]byte(word)) != nil || names.Equal(word, combat.Custom) {
		_ = verb.UnmarshalText([]byte(combat.Custom)) // every system has it
		to.FieldByName("Name").SetString(word)
	}
	for i := 1; i < from.NumField(); i++ {
		name, value := from.Type().Field(i).Name, from.Field(i)
		if name == "Name" || value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0 {
			continue
		}
		switch field := to.FieldByName(name); {
		case !field.IsValid():
			return fmt.Errorf("an action has no %q in %s", strings.ToLower(name), title)
		case name == "Chain":
			field.Set(reflect.MakeSlice(field.Type(), value.Len(), value.Len()))
			for j := range value.Len() {
				if value.Index(j).FieldByName(name).Len() > 0 { // it may even hold itself
					return errors.New("list the whole chain under its first action")
				}
				if err := copyAction(field.Index(j), value.Index(j), title); err != nil {
					return err
				}
			}
		case value.Kind() == reflect.Slice:
			field.Set(reflect.AppendSlice(field, value))
		case value.Kind() == reflect.Pointer:
			field.Set(reflect.New(value.Type().Elem()))
			field.Elem().Set(value.Elem())
		default:
			field.Set(value)
		}
	}
	return nil
}
