// Package engine is package rules as Fray's own systems, odds, scripts and saves
// see it. It names what lies behind that package's door, where the methods of
// [Engine] are written: go doc -u -all ./rules shows them.
package engine

import (
	"errors"
	"fmt"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/contract"
	"github.com/frayrpg/fray/internal/door"
	"github.com/frayrpg/fray/rules"
)

type (
	// An Engine is a fight with the operations from which a system is built.
	Engine = rules.Door[door.Key]
	// A State is how a fight stands between two commands, for saves and undo.
	State = rules.DoorState[door.Key]
	// A System is a rule system's own side of a fight.
	System = contract.System[Engine, rules.Combatant]
	// A Setup is what a system tells the engine about a fight.
	Setup = contract.Setup[rules.Tactics, rules.Rule, rules.Power]
	// A Role is a system's own side of a combatant.
	Role = contract.Role[rules.Combatant]
	// A Profile is what a system tells the engine about a combatant who joins.
	Profile = contract.Profile[rules.Part, rules.Value, rules.Effect]
	// A Counter numbers one of the small numbers that a system keeps.
	Counter = contract.Counter
)

// New returns an empty fight.
func New(system System, roller *dice.Roller, s Setup) (Engine, error) {
	return Engine{}.New(system, roller, s)
}

// Of returns the engine of f.
func Of(f *rules.Fight) Engine { return Engine{Fight: f} }

// RoleOf returns the system's side of c.
func RoleOf(c *rules.Combatant) Role { return Engine{}.RoleOf(c) }

// CheckNumber returns an error that names what n is if n is beyond
// [rules.MaxNumber].
func CheckNumber(what string, n int) error { return Engine{}.CheckNumber(what, n) }

// Illegal returns the error that says why c cannot do something.
func Illegal(c *rules.Combatant, action, reason string) error {
	return &rules.IllegalError{Who: c.Name(), Action: action, Reason: reason}
}

// Refuse makes the reason why c cannot do something into an illegal action, unless
// it is nil or is one already. Only then is action asked for its words.
func Refuse(c *rules.Combatant, action func() string, reason error) error {
	if reason == nil || errors.Is(reason, rules.ErrIllegal) {
		return reason
	}
	return Illegal(c, fmt.Sprintf("%.300s", action()), reason.Error())
}
