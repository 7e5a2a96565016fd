package mass

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A Verb is a kind of action.
type Verb uint8

// The verbs. FirstAid and Use are for characters only, and Move is for a field.
const (
	Hold      Verb = iota // do nothing but defend
	Attack                // an opposed test, which either may win
	Maneuver              // a test against Difficulty, perhaps to place Aspect or to move a unit
	Flee                  // escape, unless hit in this round
	Surrender             // before any roll is made
	FirstAid              // stop one wound of Target's from bleeding
	Use                   // a Power
	Custom                // the [rules.HouseAction] called Name
	Move                  // cover the speed; a unit does so by a Maneuver against Average
)

// verbs is the table of verbs. round.go says what each does. Each takes the round.
var verbs = combat.NewVerbs([]combat.VerbRow[Verb]{
	{Verb: Attack, Word: "attack", Fields: "target weapon", WholeRound: true},
	{Verb: Use, Word: "use", Fields: "power target also weapon", Required: "power", WholeRound: true},
	{Verb: FirstAid, Word: "first aid", Fields: "target", WholeRound: true},
	{Verb: Maneuver, Word: "maneuver", Fields: "difficulty skill target aspect" + combat.WayFields, WholeRound: true},
	{Verb: Move, Word: "move", Fields: combat.WayFields, WholeRound: true},
	{Verb: Hold, Word: "hold", WholeRound: true},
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

// On returns the action with this verb and target: Attack.On("Raiders").
func (v Verb) On(target string) Action { return Action{Verb: v, Target: target} }

// An Action is the one thing that a unit or a character does in a round. A
// field that its verb has no use for must be left out. The zero value is to hold.
type Action struct {
	Verb Verb   `json:"verb"`
	Name string `json:"name,omitempty"` // of the house's action, if Verb is Custom
	// Free holds the house's free actions that go with this one, and are taken before it.
	Free []Action `json:"free,omitempty"`
	// Meta is JSON that Fray carries for the host, to hooks and events, and never reads.
	Meta json.RawMessage `json:"meta,omitempty"`
	// Target is a combatant's name. Without one, an attack falls on whoever is
	// the actor's Opponent when it acts, first aid and a power for allies on
	// the actor, and an aspect on the scene.
	Target string `json:"target,omitempty"`
	// On a field, a move or a unit's maneuver goes To a point, Toward the one named or AwayFrom
	// the one named. A move that does not say goes toward the actor's Opponent.
	To       *rules.Point `json:"to,omitempty"`
	Toward   string       `json:"toward,omitempty"`
	AwayFrom string       `json:"away_from,omitempty"`

	// Difficulty is a maneuver's, and Aspect is placed on Target if it succeeds.
	Difficulty fate.Rating `json:"difficulty,omitempty"`
	Aspect     string      `json:"aspect,omitempty"`

	// The rest is for characters. Weapon, and the Skill of a maneuver, are
	// those of the weapon in hand unless they are given.
	Weapon string   `json:"weapon,omitempty"`
	Skill  string   `json:"skill,omitempty"`
	Power  string   `json:"power,omitempty"`
	Also   []string `json:"also,omitempty"` // a power's further targets
}

func (a Action) clone() Action {
	free := a.Free
	a.To = combat.Copy(a.To)
	a.Also, a.Meta, a.Free = append([]string(nil), a.Also...), slices.Clone(a.Meta), nil
	for _, one := range free {
		a.Free = append(a.Free, one.clone())
	}
	return a
}

// String returns the action as an order, such as "attack Raiders with sword".
// Its difficulty is a word of Fate 2's ladder.
func (a Action) String() string { return a.Phrase(rules.Ladder{}) }

// Phrase is [Action.String] in the words of a ladder, such as [rules.Fight.Ladder] gives.
func (a Action) Phrase(l rules.Ladder) string {
	var text strings.Builder
	say := func(joint, name string) {
		if name != "" {
			text.WriteString(joint + name)
		}
	}
	for _, free := range a.Free {
		say("", free.Phrase(l)+", ")
	}
	joint := " "
	switch a.Verb {
	case Custom:
		say("", cmp.Or(a.Name, "take an action with no name"))
	case Maneuver:
		say("maneuver"+a.way().String()+" against ", l.Word(int(a.Difficulty)))
		say(" to place ", a.Aspect)
		joint = " on "
	case FirstAid:
		say("", "give first aid")
		joint = " to "
	case Use:
		say("use ", cmp.Or(a.Power, "a power"))
		joint = " on "
	default:
		say("", a.Verb.String()+a.way().String())
	}
	say(joint, a.Target)
	say(", ", strings.Join(a.Also, ", "))
	say(" with ", cmp.Or(a.Weapon, a.Skill))
	return text.String()
}

// shared returns a in the form that all systems share.
func (a *Action) shared() rules.Action {
	return rules.Action{
		Verb: a.Verb.String(), Target: a.Target, Also: a.Also, Weapon: a.Weapon, Power: a.Power, Skill: a.Skill,
		Difficulty: int(a.Difficulty), Aspect: a.Aspect, Meta: a.Meta,
		To: a.To, Toward: a.Toward, AwayFrom: a.AwayFrom,
	}
}

func (a *Action) way() combat.Way {
	return combat.Way{To: a.To, Toward: a.Toward, AwayFrom: a.AwayFrom}
}
