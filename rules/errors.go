package rules

import (
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/names"
)

var (
	// ErrIllegal matches every [*IllegalError].
	ErrIllegal = errors.New("illegal action")
	// ErrUnknownName matches the error of a name that is no combatant's, weapon's, power's or the like.
	// In an action, such a name makes an [*IllegalError] instead.
	ErrUnknownName error = names.ErrUnknown
	// ErrOver is returned by a command that needs the fight to be going on.
	ErrOver = errors.New("the fight is over")
	// ErrInCommand is returned to a hook that starts a command.
	ErrInCommand = errors.New("a hook cannot start a fight command")
)

// An IllegalError is an action that the rules do not allow.
type IllegalError struct {
	Who    string
	Action string // "parry", "attack Borin"
	Reason string // the rule in the way
}

// Error reads like "Borin cannot parry: already parried this round".
func (e *IllegalError) Error() string {
	return fmt.Sprintf("%s cannot %s: %s", e.Who, e.Action, e.Reason)
}

// Is matches [ErrIllegal].
func (e *IllegalError) Is(target error) bool { return target == ErrIllegal }

// illegal returns the [*IllegalError] that says why c cannot do something.
func illegal(c *Combatant, action, reason string) error {
	return &IllegalError{Who: c.Name(), Action: action, Reason: reason}
}

// A HookError is the failure of a house rule, a power or a tactic.
type HookError struct {
	Rule string
	Err  error
}

// Error names the rule and the cause.
func (e *HookError) Error() string { return fmt.Sprintf("rule %q: %v", e.Rule, e.Err) }

// Unwrap returns the cause.
func (e *HookError) Unwrap() error { return e.Err }
