package majestic

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Verb is a kind of action.
type Verb uint8

// The verbs. Each takes one of a turn's two actions, but for Pass, Flee, Delay and a free one.
const (
	Pass      Verb = iota // end the turn
	Attack                // with the weapon in hand, or with Weapon "unarmed"
	Use                   // a spell or an item: a Power
	Ready                 // change to Weapon
	Move                  // by the actor's speed on a field, and else on the GM's map
	Close                 // toward melee with Target
	Stand                 // up from prone
	Struggle              // out of a hold, or else a pin
	Fetch                 // a dropped Weapon; it takes two
	Bind                  // Target's bleeding
	Flee                  // one action from out of melee, and else the whole turn
	Surrender             // and be out of the fight
	Other                 // anything else, such as drinking a potion
	Custom                // the [rules.HouseAction] called Name
	Delay                 // the whole turn, until after Target or else the round's end
)

// verbs is the table of verbs. legal.go says when each is allowed, and act.go what it does.
var verbs = combat.NewVerbs([]combat.VerbRow[Verb]{
	{Verb: Attack, Word: "attack", Fields: "target weapon unseen"},
	{Verb: Use, Word: "use", Fields: "power target also weapon unseen", Required: "power"},
	{Verb: Close, Word: "close", Fields: "target"},
	{Verb: Bind, Word: "bind", Fields: "target"},
	{Verb: Ready, Word: "ready", Fields: "weapon", Required: "weapon"},
	{Verb: Fetch, Word: "fetch", Fields: "weapon"},
	{Verb: Stand, Word: "stand"},
	{Verb: Struggle, Word: "struggle"},
	{Verb: Move, Word: "move", Fields: combat.WayFields},
	{Verb: Other, Word: "other"},
	{Verb: Flee, Word: "flee", WholeRound: true},
	{Verb: Surrender, Word: "surrender"},
	{Verb: Delay, Word: "delay", Fields: "target", WholeRound: true},
	{Verb: Pass, Word: "pass", WholeRound: true},
	{Verb: Custom, Word: combat.Custom},
})

// Verbs returns the table of verbs.
func Verbs() []rules.Verb { return verbs.All() }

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
	Verb Verb   `json:"verb"`
	Name string `json:"name,omitempty"` // of the house's action, if Verb is Custom
	// Target is a combatant's name. Without one, an attack and Close go to the
	// actor's Opponent, and Bind and a power for allies to the actor.
	Target string `json:"target,omitempty"`
	// Also names a power's further targets.
	Also []string `json:"also,omitempty"`
	// Weapon may be left out of Fetch, for the first that was dropped.
	Weapon string `json:"weapon,omitempty"`
	Power  string `json:"power,omitempty"`
	// On a field, a move goes To a point, Toward the one named or AwayFrom the one named.
	// With none of them it goes toward the actor's Opponent.
	To       *rules.Point `json:"to,omitempty"`
	Toward   string       `json:"toward,omitempty"`
	AwayFrom string       `json:"away_from,omitempty"`
	// Unseen is the GM's word that an attack comes by surprise or from
	// behind, so that there is no defense.
	Unseen bool `json:"unseen,omitempty"`
	// Meta is JSON that Fray carries for the host, to hooks and events, and never reads.
	Meta json.RawMessage `json:"meta,omitempty"`
}

// String returns the action as an order, such as "attack Borin".
func (a Action) String() string {
	words := []string{cmp.Or(a.Name, a.Verb.String())}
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
	case Delay:
		add("until after ", a.Target)
	case Other:
		return "do something else"
	default:
		add("", a.Target)
		add("with ", a.Weapon)
	}
	if a.Unseen {
		words = append(words, "unseen")
	}
	return strings.Join(words, " ") + a.way().String()
}

// phrase words a for a refusal. It holds no rating, so no ladder changes it.
func (a Action) phrase(rules.Ladder) string { return a.String() }

// shared returns a in the form that all systems share.
func (a *Action) shared() rules.Action {
	return rules.Action{
		Verb: a.Verb.String(), Target: a.Target, Also: a.Also, Weapon: a.Weapon, Power: a.Power, Unseen: a.Unseen, Meta: a.Meta,
		To: a.To, Toward: a.Toward, AwayFrom: a.AwayFrom,
	}
}

func (a *Action) way() combat.Way {
	return combat.Way{To: a.To, Toward: a.Toward, AwayFrom: a.AwayFrom}
}
