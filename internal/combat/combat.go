// Package combat holds what Fray's three systems do alike, and their way in to what
// package rules keeps for saves and exact odds.
package combat

import (
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// A SavedFight is how a fight stands between two commands, for saves and undo.
type SavedFight = rules.Internal[private.Key]

// Internals returns the methods of a fight that only saves, trials, exact odds and
// scripts need. rules/internal.go lists them.
var Internals = SavedFight{}.Internals

// A Striker is a system that can play one attack and nothing else, for its exact
// odds. The fight is of no use afterwards.
type Striker interface {
	Strike(attacker, target *rules.Combatant) error
}

// CheckNumber returns an error that names what n is if n is beyond [rules.MaxNumber].
func CheckNumber(what string, n int) error { return names.CheckRange(what, n, rules.MaxNumber) }

// Illegal returns the error that says why c cannot do something.
func Illegal(c *rules.Combatant, action, reason string) error {
	return &rules.IllegalError{Who: c.Name(), Action: action, Reason: reason}
}

// Refuse makes the reason why c cannot do something into an illegal action, unless
// it is nil or is one already. Only then is action asked for its words.
func Refuse(c *rules.Combatant, action func(rules.Ladder) string, reason error) error {
	if reason == nil || errors.Is(reason, rules.ErrIllegal) {
		return reason
	}
	return Illegal(c, fmt.Sprintf("%.300s", action(c.Fight().Ladder())), reason.Error())
}

// Lapses reports, and returns true, if there is a reason why c can no longer take
// an action.
func Lapses(c *rules.Combatant, action func(rules.Ladder) string, reason error) bool {
	if e := rules.EngineOf(c.Fight()); reason != nil && e.Listening() {
		event := rules.Lapsed{Who: c.Name(), Action: action(c.Fight().Ladder()), Reason: reason.Error()}
		if illegal, ok := errors.AsType[*rules.IllegalError](reason); ok {
			event.Reason = illegal.Reason
		}
		e.Emit(event)
	}
	return reason != nil
}

// Line previews r for a sheet, under a name.
func Line(name string, r *rules.Roll) rules.Line {
	total := rules.EngineOf(r.Actor.Fight()).Preview(r)
	return rules.Line{Name: name, Skill: r.Skill, Total: total, Parts: r.Result().Parts}
}

// BleedAll has everyone who stands and has a wound track bleed, as a round ends.
func BleedAll(e rules.Engine) {
	for _, c := range e.All() {
		if n := c.Bleeding(); n > 0 && c.Standing() {
			rules.StateOf(c).Bleed(n)
		}
	}
}
