package rules

import (
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/names"
)

// A Rule is a house rule: a name and the hooks that it needs. A nil hook
// costs nothing.
//
// Hooks run in the order in which their rules were given, each seeing what the
// one before did. An error fails the command. A hook may run more than once
// for one command, and on several goroutines for several fights, so it must
// touch nothing but its fight and that fight's roller. What it needs to
// remember goes in [Vars].
//
// The fields are in the order in which they come up in play.
type Rule struct {
	Name string

	// FightStart, RoundStart and TurnStart run before anyone acts. The
	// combatant is the one whose turn it is, in a system that has turns.
	FightStart func(*Fight) error
	RoundStart func(*Fight) error
	TurnStart  func(*Combatant) error

	// Decide answers a question in place of the built-in tactics. To leave it
	// to them, return q.Default.
	Decide func(q *Question) (string, error)

	// Modify returns a modifier for a roll, which shows under the rule's name.
	// The dice have not fallen.
	Modify func(*Roll) (int, error)
	// Rolled acts after the dice fall, and again if an aspect rerolls them.
	Rolled func(*Roll) error
	// Morale acts on the finished Morale test with which a unit begins a round.
	Morale func(*Roll) error

	// Hit and Miss act on a decided attack, before any damage.
	Hit  func(*Hit) error
	Miss func(*Hit) error
	// Damage returns the amount with which to read the target's track. To
	// leave it alone, return h.Amount(). It sees attacks and powers only.
	Damage func(h *Hit) (int, error)
	// Wounding sees any wound, bleeding's too, before it is marked, and may
	// call [Hit.SetWound] or [Hit.Cancel]. Wounded sees it afterwards.
	Wounding func(*Hit) error
	Wounded  func(*Hit) error
	// Fall acts when a combatant goes down or breaks.
	Fall func(*Combatant) error

	TurnEnd  func(*Combatant) error
	RoundEnd func(*Fight) error
	FightEnd func(*Fight) error
}

// Modifier returns the rule that adds what amount returns to each roll.
func Modifier(name string, amount func(*Roll) int) Rule {
	if amount == nil {
		return Rule{Name: name}
	}
	return Rule{Name: name, Modify: func(r *Roll) (int, error) { return amount(r), nil }}
}

// A plainHook only acts, and a valueHook gives a value.
type (
	plainHook[A any] struct {
		rule string
		call func(A) error
	}
	valueHook[A, R any] struct {
		rule string
		call func(A) (R, error)
	}
)

// hooks is the rules sorted by the moment at which they run.
type hooks struct {
	fightStart, roundStart, roundEnd, fightEnd []plainHook[*Fight]
	turnStart, turnEnd, fall                   []plainHook[*Combatant]
	rolled                                     []plainHook[*Roll]
	hit, miss, wounding, wounded               []plainHook[*Hit]

	decide []valueHook[*Question, string]
	modify []valueHook[*Roll, int]
	damage []valueHook[*Hit, int]
}

func (h *hooks) add(r Rule) error {
	if err := names.Check(r.Name); err != nil {
		return fmt.Errorf("a house rule: %w", err)
	}
	addPlainHook(&h.fightStart, r.Name, r.FightStart)
	addPlainHook(&h.roundStart, r.Name, r.RoundStart)
	addPlainHook(&h.turnStart, r.Name, r.TurnStart)
	addValueHook(&h.decide, r.Name, r.Decide)
	addValueHook(&h.modify, r.Name, r.Modify)
	addPlainHook(&h.rolled, r.Name, r.Rolled)
	addPlainHook(&h.hit, r.Name, r.Hit)
	addPlainHook(&h.miss, r.Name, r.Miss)
	addValueHook(&h.damage, r.Name, r.Damage)
	addPlainHook(&h.wounding, r.Name, r.Wounding)
	addPlainHook(&h.wounded, r.Name, r.Wounded)
	addPlainHook(&h.fall, r.Name, r.Fall)
	addPlainHook(&h.turnEnd, r.Name, r.TurnEnd)
	addPlainHook(&h.roundEnd, r.Name, r.RoundEnd)
	addPlainHook(&h.fightEnd, r.Name, r.FightEnd)
	return nil
}

func addPlainHook[A any](list *[]plainHook[A], rule string, call func(A) error) {
	if call != nil {
		*list = append(*list, plainHook[A]{rule, call})
	}
}

func addValueHook[A, R any](list *[]valueHook[A, R], rule string, call func(A) (R, error)) {
	if call != nil {
		*list = append(*list, valueHook[A, R]{rule, call})
	}
}

func fire[A any](f *Fight, list []plainHook[A], arg A) {
	for _, h := range list {
		if outer, ok := f.enter(h.rule); ok {
			f.leave(outer, h.call(arg))
		}
	}
}

// Hook runs a user's function, such as a tactic, as the named rule. Its error
// fails the command. It is skipped if the command has already failed.
func (e Engine) Hook(rule string, call func() error) {
	if outer, ok := e.enter(rule); ok {
		e.meter.Place = nil
		err := call()
		if err != nil && e.meter.Place != nil {
			err = e.meter.Place(err)
		}
		e.meter.Place = nil
		e.leave(outer, err)
	}
}

// enter starts a hook, unless the command has failed. It returns the rule that
// was running, for leave.
func (f *Fight) enter(rule string) (outer string, ok bool) {
	if f.nesting == MaxNesting {
		f.fail(fmt.Errorf("hooks have set each other off %d deep; does one cause what it listens for?", MaxNesting))
	}
	if f.err != nil {
		return "", false
	}
	outer, f.rule = f.rule, rule
	f.nesting++
	return outer, true
}

func (f *Fight) leave(outer string, err error) {
	if rollErr := f.roller.Err(); rollErr != nil {
		f.fail(rollErr)
	}
	if err != nil {
		f.fail(err)
	}
	f.rule = outer
	f.nesting--
}

// fail fails the command. The first failure is the one that is reported, and
// from then on no hook runs, no die falls and no event is recorded, so a
// resolver need not check for errors as it goes.
func (f *Fight) fail(err error) {
	if f.err != nil {
		return
	}
	if f.rollerFailed() {
		err = f.roller.Err()
	}
	if f.nesting > 0 && !errors.Is(err, ErrWait) {
		err = &HookError{Rule: f.rule, Err: err}
	}
	f.err = err
}
