package majestic

import (
	"cmp"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

// A Verb is a kind of action.
type Verb uint8

// The verbs. Each takes one of a turn's two actions, but for Pass and Flee.
const (
	Pass      Verb = iota // end the turn
	Attack                // with the weapon in hand, or with Weapon "unarmed"
	Use                   // a spell or an item: a Power
	Ready                 // change to Weapon
	Move                  // on the GM's map
	Close                 // toward melee with Target
	Stand                 // up from prone
	Struggle              // out of a hold, or else a pin
	Fetch                 // a dropped Weapon; it takes two
	Bind                  // Target's bleeding
	Flee                  // one action from out of melee, and else the whole turn
	Surrender             // and be out of the fight
	Other                 // anything else, such as drinking a potion
)

var verbs = names.Words[Verb]{Kind: "action", List: []string{
	"pass", "attack", "use", "ready", "move", "close", "stand", "struggle", "fetch", "bind", "flee", "surrender", "other",
}}

// String returns the verb in lower case.
func (v Verb) String() string { return verbs.String(v) }

// MarshalText implements [encoding.TextMarshaler].
func (v Verb) MarshalText() ([]byte, error) { return verbs.Marshal(v) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (v *Verb) UnmarshalText(text []byte) error { return verbs.Unmarshal(v, text) }

// On returns the action with this verb and target: Attack.On("Borin").
func (v Verb) On(target string) Action { return Action{Verb: v, Target: target} }

// An Action is one thing that a combatant does in its turn. A field that its
// verb has no use for must be left out. The zero value ends the turn.
type Action struct {
	Verb Verb `json:"verb"`
	// Target is a combatant's name. Without one, an attack and Close go to the
	// actor's Opponent, and Bind and a power for allies to the actor.
	Target string `json:"target,omitempty"`
	// Also names a power's further targets.
	Also []string `json:"also,omitempty"`
	// Weapon may be left out of Fetch, for the first that was dropped.
	Weapon string `json:"weapon,omitempty"`
	Power  string `json:"power,omitempty"`
	// Unseen is the GM's word that an attack comes by surprise or from
	// behind, so that there is no defense.
	Unseen bool `json:"unseen,omitempty"`
}

// String returns the action as an order, such as "attack Borin".
func (a Action) String() string {
	words := []string{a.Verb.String()}
	add := func(joint, name string) {
		if name != "" {
			words = append(words, joint+name)
		}
	}
	switch a.Verb {
	case Use:
		add("", cmp.Or(a.Power, "a power"))
		add("on ", strings.Join(append([]string{a.Target}, a.Also...), ", "))
		add("with ", a.Weapon)
	case Ready, Fetch:
		add("", a.Weapon)
	case Close:
		add("with ", a.Target)
	case Other:
		return "do something else"
	default:
		add("", a.Target)
		add("with ", a.Weapon)
	}
	if a.Unseen {
		words = append(words, "unseen")
	}
	return strings.Join(words, " ")
}

// unusedField returns the name of a field that is set though the verb has no
// use for it, or "".
func (a *Action) unusedField() string {
	v := a.Verb
	striking := v == Attack || v == Use
	switch {
	case a.Target != "" && !striking && v != Close && v != Bind:
		return "target"
	case a.Weapon != "" && !striking && v != Ready && v != Fetch:
		return "weapon"
	case len(a.Also) > 0 && v != Use:
		return "further target"
	case a.Power != "" && v != Use:
		return "power"
	case a.Unseen && !striking:
		return "unseen"
	}
	return ""
}
