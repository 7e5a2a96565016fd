package fate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Verb is a kind of action.
type Verb uint8

// The verbs. Avoid, Flee and Surrender take the whole round, and Defend leaves room
// only for a Move. A round holds at most one Move or Sprint.
const (
	Avoid     Verb = iota // meet every attack with Dodge
	Attack                // with Weapon, or the one in hand
	Defend                // full defense, with Weapon or the one in hand
	Dodge                 // as an extra action; one covers the round
	Move                  // up to the actor's speed
	Sprint                // up to twice that, on a test against Difficulty
	Flee                  // escape, unless hit in this round
	Surrender             // before any roll is made
	FirstAid              // stop one wound of Target's from bleeding
	Test                  // roll Skill against Difficulty, perhaps to place Aspect
	Use                   // a Power
	Other                 // anything else, with no roll
	Custom                // the [rules.HouseAction] called Name
)

const ways = combat.WayFields

// verbs is the table of verbs. perform.go says what each does.
var verbs = combat.NewVerbs([]combat.VerbRow[Verb]{
	{Verb: Attack, Word: "attack", Fields: "target weapon unseen difficulty feet" + ways},
	{Verb: Use, Word: "use", Fields: "power target also weapon unseen difficulty feet chain" + ways, Required: "power"},
	{Verb: Test, Word: "test", Fields: "skill difficulty target aspect chain", Required: "skill"},
	{Verb: FirstAid, Word: "first aid", Fields: "target chain"},
	{Verb: Defend, Word: "defend", Fields: "weapon feet" + ways},
	{Verb: Avoid, Word: "avoid", Fields: "feet" + ways, WholeRound: true},
	{Verb: Dodge, Word: "dodge", Fields: "feet" + ways},
	{Verb: Move, Word: "move", Fields: "feet" + ways},
	{Verb: Sprint, Word: "sprint", Fields: "feet difficulty chain" + ways},
	{Verb: Other, Word: "other"},
	{Verb: Flee, Word: "flee", WholeRound: true},
	{Verb: Surrender, Word: "surrender", WholeRound: true},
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

// An Action is one thing that a combatant does in a round. A field that its
// verb has no use for must be left out. The zero value is to avoid.
type Action struct {
	Verb Verb   `json:"verb"`
	Name string `json:"name,omitempty"` // of the house's action, if Verb is Custom
	// Target is a combatant's name. Without one, an attack falls on the
	// actor's Opponent, first aid and a power for allies on the actor, and an
	// aspect on the scene.
	Target string `json:"target,omitempty"`
	// Also names a power's further targets.
	Also       []string `json:"also,omitempty"`
	Weapon     string   `json:"weapon,omitempty"`
	Power      string   `json:"power,omitempty"`
	Skill      string   `json:"skill,omitempty"`
	Difficulty Rating   `json:"difficulty,omitempty"`
	// Aspect is placed on Target if a Test succeeds.
	Aspect string `json:"aspect,omitempty"`
	// Feet is how far the actor goes: up to 5 with an attack or a defense.
	// For Move and Sprint, 0 is as far as they reach.
	Feet int `json:"feet,omitempty"`
	// On a field, a move goes To a point, Toward the one named or AwayFrom the one named.
	// With none of them it goes toward the actor's Opponent. An attack or a defense may
	// have one too, for its 5 ft.
	To       *rules.Point `json:"to,omitempty"`
	Toward   string       `json:"toward,omitempty"`
	AwayFrom string       `json:"away_from,omitempty"`
	// Chain holds non-combat actions that follow this one at no penalty: the
	// first if this one succeeds by 2, the next if that succeeds by 3, and so on.
	Chain []Action `json:"chain,omitempty"`
	// Unseen is the GM's word that the target is unaware of an attack, and so must
	// reach Difficulty with Alertness to defend.
	Unseen bool `json:"unseen,omitempty"`
	// Meta is JSON that Fray carries for the host, to hooks and events, and never reads.
	Meta json.RawMessage `json:"meta,omitempty"`
}

// Then returns a with next at the end of its Chain.
func (a Action) Then(next Action) Action {
	a.Chain = append(slices.Clip(a.Chain), next)
	return a
}

// copyActions returns a deep copy of actions, made in room as far as it fits.
func copyActions(room, actions []Action) []Action {
	room = slices.Grow(room[:0], len(actions))[:len(actions)]
	for i, a := range actions {
		a.Also, a.Chain = append(room[i].Also[:0], a.Also...), copyActions(room[i].Chain, a.Chain)
		a.Meta, a.To = slices.Clone(a.Meta), combat.Copy(a.To)
		room[i] = a
	}
	return room
}

func cloneActions(actions []Action) []Action { return copyActions(nil, actions) }

// String returns the action as an order, such as "attack Borin with knife".
// Its difficulty is a word of Fate 2's ladder.
func (a Action) String() string { return a.Phrase(rules.Ladder{}) }

// Phrase is [Action.String] in the words of a ladder, such as [rules.Fight.Ladder] gives.
func (a Action) Phrase(l rules.Ladder) string {
	text := a.brief(l)
	if a.Weapon != "" {
		text += " with " + a.Weapon
	}
	if a.Unseen {
		text += " unseen"
		if a.Difficulty != Average {
			text += " against " + l.Word(int(a.Difficulty))
		}
	}
	if a.Verb != Move && a.Verb != Sprint && (a.Feet != 0 || a.way().Given()) {
		text += ", moving"
	}
	if a.Feet != 0 {
		text += fmt.Sprintf(" %d ft", a.Feet)
	}
	text += a.way().String()
	for _, next := range a.Chain {
		text += ", then " + next.Phrase(l)
	}
	return text
}

func (a Action) brief(l rules.Ladder) string {
	with := func(joint, name string) string {
		if name == "" {
			return ""
		}
		return joint + name
	}
	switch a.Verb {
	case Attack:
		return "attack" + with(" ", a.Target)
	case Defend:
		return "defend fully"
	case FirstAid:
		return "give first aid" + with(" to ", a.Target)
	case Test:
		return "test " + cmp.Or(a.Skill, "a skill") + " against " + l.Word(int(a.Difficulty)) +
			with(" to place ", a.Aspect) + with(" on ", a.Target)
	case Use:
		return "use " + cmp.Or(a.Power, "a power") + with(" on ", a.Target) + with(", ", strings.Join(a.Also, ", "))
	case Other:
		return "do something else"
	case Custom:
		return cmp.Or(a.Name, "take an action with no name") + with(" ", a.Target)
	default:
		return a.Verb.String()
	}
}

// shared returns a in the form that all systems share, without its chain.
func (a *Action) shared() rules.Action {
	return rules.Action{
		Verb: a.Verb.String(), Target: a.Target, Also: a.Also, Weapon: a.Weapon, Power: a.Power, Skill: a.Skill,
		Difficulty: int(a.Difficulty), Aspect: a.Aspect, Feet: a.Feet, Unseen: a.Unseen, Meta: a.Meta,
		To: a.To, Toward: a.Toward, AwayFrom: a.AwayFrom,
	}
}

func (a *Action) way() combat.Way {
	return combat.Way{To: a.To, Toward: a.Toward, AwayFrom: a.AwayFrom}
}
