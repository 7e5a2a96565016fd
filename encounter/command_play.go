package encounter

import (
	"cmp"
	"errors"

	"github.com/frayrpg/fray/rules"
)

// Declare says what a combatant will do in the next round of a Fate fight or a
// battle. Declaring again amends: it replaces what was declared before. Nothing
// is rolled until [Resolve], [Step] or [Advance]. Once the fight is over, an
// action that is not hostile, such as first aid, is taken at once.
type Declare struct {
	Type CommandTag[Declare] `json:"type"`
	Who  string              `json:"who"`
	// Actions may be several in Fate, where each after the first costs -2, and
	// one in a battle, beside any free ones of the house's. With none, the
	// combatant avoids or holds.
	Actions []Action `json:"actions"`
}

// CommandType returns "declare".
func (Declare) CommandType() string { return "declare" }
func (c Declare) describe(t *Table) string {
	return c.Who + " declares: " + cmp.Or(t.describeActions(c.Actions), t.system().idleVerb())
}

func (c Declare) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		if systemOf(f).byTurns() {
			return errNoDeclarations
		}
		return systemOf(f).act(who, c.Actions)
	})
}

// Withdraw takes back what a combatant has declared, if anything.
type Withdraw struct {
	Type CommandTag[Withdraw] `json:"type"`
	Who  string               `json:"who"`
}

// CommandType returns "withdraw".
func (Withdraw) CommandType() string      { return "withdraw" }
func (c Withdraw) describe(*Table) string { return c.Who + " withdraws the declaration" }

func (c Withdraw) apply(f *rules.Fight) error { return systemOf(f).withdraw(f, c.Who) }

// Resolve plays a round of a Fate fight or a battle. The tactics declare for
// their own. It is refused while a person's combatant has yet to declare.
type Resolve struct {
	Type CommandTag[Resolve] `json:"type"`
}

// CommandType returns "resolve".
func (Resolve) CommandType() string      { return "resolve" }
func (Resolve) describe(t *Table) string { return t.comingUp() }

// Act has the one whose turn it is in a Majestic fight take actions, in order.
// The turn passes once both of its actions are spent, or with the verb "pass".
// It is refused until initiative has been rolled, if it is to be. Once the fight
// is over, anyone who stands may take actions that are not hostile, such as "bind".
type Act struct {
	Type    CommandTag[Act] `json:"type"`
	Who     string          `json:"who"`
	Actions []Action        `json:"actions"` // at least one
}

// CommandType returns "act".
func (Act) CommandType() string        { return "act" }
func (c Act) describe(t *Table) string { return c.Who + " acts: " + t.describeActions(c.Actions) }

func (c Act) apply(f *rules.Fight) error {
	return withCombatant(f, c.Who, func(who *rules.Combatant) error {
		if !systemOf(f).byTurns() {
			return errNoTurns
		}
		return systemOf(f).act(who, c.Actions)
	})
}

// Order is [Declare] or [Act], whichever the table's system has.
type Order struct {
	Type    CommandTag[Order] `json:"type"`
	Who     string            `json:"who"`
	Actions []Action          `json:"actions"`
}

// CommandType returns "order".
func (Order) CommandType() string        { return "order" }
func (c Order) describe(t *Table) string { return c.at(t).describe(t) }

func (c Order) at(t *Table) Command {
	if t.system().byTurns() {
		return Act{Who: c.Who, Actions: c.Actions}
	}
	return Declare{Who: c.Who, Actions: c.Actions}
}

// Step plays one round or, in Majestic, one turn. The tactics act for anyone
// who has not said what to do, but questions still go to people. The first Step
// of a Majestic fight only finds the order of turns, so that it is known whose
// turn the next would play.
type Step struct {
	Type CommandTag[Step] `json:"type"`
}

// CommandType returns "step".
func (Step) CommandType() string      { return "step" }
func (Step) describe(t *Table) string { return t.comingUp() }

func (Step) apply(f *rules.Fight) error { return systemOf(f).step(f) }

// Advance plays on until a person must declare, act or answer, or the fight
// ends.
type Advance struct {
	Type CommandTag[Advance] `json:"type"`
}

// CommandType returns "advance".
func (Advance) CommandType() string      { return "advance" }
func (Advance) describe(t *Table) string { return "play from " + t.comingUp() }

// Undo takes back one command, whoever gave it, and its dice with it: given
// again, it rolls the same. That is all that one call of [Table.Do] did, so all
// the rounds or turns of an [Advance], but only one [Declare]. An [Answer] is a
// command of its own: undoing it takes back all that followed from it, and its
// question waits again. A command that was refused does not count.
type Undo struct {
	Type CommandTag[Undo] `json:"type"`
}

// CommandType returns "undo".
func (Undo) CommandType() string      { return "undo" }
func (c Undo) describe(*Table) string { return c.CommandType() }

// Redo puts back what the last [Undo] took.
type Redo struct {
	Type CommandTag[Redo] `json:"type"`
}

// CommandType returns "redo".
func (Redo) CommandType() string      { return "redo" }
func (c Redo) describe(*Table) string { return c.CommandType() }

var (
	errNoDeclarations = errors.New(`nobody declares in a Majestic fight; use "act" on a combatant's turn`)
	errNoTurns        = errors.New(`only a Majestic fight has turns; use "declare", and then "resolve"`)
)
