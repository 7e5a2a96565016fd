package rules

import (
	"errors"
	"fmt"
)

// Limits on what a fight holds. All are far above real play.
const (
	MaxCombatants = 10_000
	// MaxNumber bounds every rating, modifier and amount, either way from 0.
	MaxNumber = 1_000_000
	// MaxEntries bounds each of a combatant's lists: its vars, its effects,
	// its aspects and so on.
	MaxEntries = 1_000
	// MaxText is the longest text in a var or a note, in bytes.
	MaxText = 4_096
	// MaxNesting is how deep hooks may set off other hooks.
	MaxNesting = 64
)

var (
	// ErrIllegal matches every [*IllegalError].
	ErrIllegal = errors.New("illegal action")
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

// checkNumber returns an error that names what n is if n is beyond [MaxNumber].
func checkNumber(what string, n int) error {
	if n < -MaxNumber || n > MaxNumber {
		return fmt.Errorf("%s is %d, beyond the limit of ±%d", what, n, MaxNumber)
	}
	return nil
}

func checkCount(what string, n int) error {
	if n < 0 || n > MaxNumber {
		return fmt.Errorf("%s must be 0 to %d, not %d", what, MaxNumber, n)
	}
	return nil
}

func checkRoom(c *Combatant, what string, held int) error {
	if held >= MaxEntries {
		return fmt.Errorf("%s has %d %s, which is the limit", c.Name(), MaxEntries, what)
	}
	return nil
}
