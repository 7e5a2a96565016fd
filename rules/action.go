package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/frayrpg/fray/dice"
)

// A Verb describes one kind of action. Each system has a table of them, such as
// fate.Verbs, from which a front-end can read and offer any order.
type Verb struct {
	Word string `json:"word"`
	// Fields are the JSON keys of the [Action] fields that the verb takes, in the order
	// in which a person would say them.
	Fields []string `json:"fields,omitempty"`
	// Required is the one of those that cannot be left out, or "".
	Required string `json:"required,omitempty"`
	// WholeRound means that it leaves no room for another action in its round or turn.
	WholeRound bool `json:"whole_round,omitempty"`
	// Free means that it goes with other actions at no cost. See [HouseAction].
	Free bool `json:"free,omitempty"`
}

// Takes reports whether field is one of the verb's Fields.
func (v Verb) Takes(field string) bool { return slices.Contains(v.Fields, field) }

// An Action is one thing that a combatant does, in the form that all systems share.
// Each system's own Action type says what the fields mean there. A hook sees it with the
// target and the weapon filled in, where they were left to the default.
type Action struct {
	Verb       string   `json:"verb"` // one of the system's, or the name of a [HouseAction]
	Target     string   `json:"target,omitempty"`
	Also       []string `json:"also,omitempty"`
	Weapon     string   `json:"weapon,omitempty"`
	Ranged     bool     `json:"ranged,omitempty"` // it is an attack from a distance
	Power      string   `json:"power,omitempty"`
	Skill      string   `json:"skill,omitempty"`
	Difficulty int      `json:"difficulty,omitempty"`
	Aspect     string   `json:"aspect,omitempty"`
	Feet       int      `json:"feet,omitempty"`
	// On a field, To is where a move would end as things stand, if all goes well. It goes
	// Toward or AwayFrom the one named, or else to that point.
	To       *Point `json:"to,omitempty"`
	Toward   string `json:"toward,omitempty"`
	AwayFrom string `json:"away_from,omitempty"`

	Unseen bool            `json:"unseen,omitempty"`
	Meta   json.RawMessage `json:"meta,omitempty"`
}

// Allow returns the reason why the house does not let the combatant take an action now,
// or nil. It asks the Allow hooks, and for a [HouseAction] also checks its target and its
// cost. A hook's error fails the command.
func (s State) Allow(a Action) (refusal error) {
	c, f := s.c, s.c.fight
	if own := f.findHouseAction(a.Verb); own != nil {
		refusal = own.check(c, a.Target)
	}
	for i := 0; i < len(f.hooks.allow) && refusal == nil; i++ {
		hook := &f.hooks.allow[i]
		f.readOnlyHook(hook.rule, c, func() error {
			reason, err := hook.call(c, a)
			if reason != "" {
				refusal = errors.New(reason)
			}
			return cmp.Or(err, checkText("a reason", reason))
		})
	}
	return refusal
}

// Take tells the Action hooks that the combatant is taking an action, before its rolls.
// If they put it out of the fight, the action goes no further.
func (s State) Take(a Action) {
	for _, hook := range s.c.fight.hooks.action {
		Engine{s.c.fight}.Hook(hook.rule, s.c, func() error { return hook.call(s.c, a) })
	}
	if s.Acting() { // what a hook has added for the next action falls on this one
		s.c.startEffects(NextAction)
	}
}

var errReadOnly = errors.New(`a rule that allows or forbids is asked about actions that are never taken, ` +
	`so it cannot change anything, roll dice or ask; do that in an "action" hook`)

// noDice is the hand of a hook that may not roll.
type noDice struct{}

func (noDice) Fudge(int) (dice.Fudge, error) { return dice.Fudge{}, errReadOnly }
func (noDice) Die(int) (int, error)          { return 0, errReadOnly }

// readOnlyHook runs a hook that may only look.
func (f *Fight) readOnlyHook(rule string, who *Combatant, call func() error) {
	f.failIfRollerFailed()
	roller, readOnly := f.roller, f.readOnly
	f.roller, f.readOnly = dice.FromHand(noDice{}), true
	Engine{f}.Hook(rule, who, call)
	f.roller, f.readOnly = roller, readOnly
}
