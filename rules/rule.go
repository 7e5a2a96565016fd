package rules

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/frayrpg/fray/dice"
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

	// Allow returns the reason why c may not take an action, or "". It is asked for Legal,
	// a declaration, the tactics' choice, and again when the action's time comes. It may
	// only look: a change, a roll or a question fails the command.
	Allow func(c *Combatant, a Action) (reason string, err error)
	// Action runs once for each action that is really taken, before its rolls. If it puts
	// the actor out of the fight, the action goes no further.
	Action func(c *Combatant, a Action) error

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
	// SceneEnd runs when what lasts for a scene has ended, and Rest when those whom
	// [Fight.Combatants] then lists have rested for some periods. A rest ends the scene too,
	// unless it has ended already.
	SceneEnd func(*Fight) error
	Rest     func(f *Fight, periods int) error

	// What a rule may bring in place of hooks.
	action *HouseAction
	dice   *dice.Expr
	chart  map[int]int
	ladder *Ladder
}

// Modifier returns the rule that adds what amount returns to each roll.
func Modifier(name string, amount func(*Roll) int) Rule {
	if amount == nil {
		return Rule{Name: name}
	}
	return Rule{Name: name, Modify: func(r *Roll) (int, error) { return amount(r), nil }}
}

// A hook is one of a rule's functions.
type hook[F any] struct {
	rule string
	call F
}

// A plainHook only acts, and a valueHook gives a value.
type (
	plainHook[A any]    = hook[func(A) error]
	valueHook[A, R any] = hook[func(A) (R, error)]
)

// hooks is the rules sorted by the moment at which they run.
type hooks struct {
	fightStart, roundStart, roundEnd, fightEnd, sceneEnd []plainHook[*Fight]
	turnStart, turnEnd, fall                             []plainHook[*Combatant]
	rolled                                               []plainHook[*Roll]
	hit, miss, wounding, wounded                         []plainHook[*Hit]

	decide []valueHook[*Question, string]
	modify []valueHook[*Roll, int]
	damage []valueHook[*Hit, int]

	allow  []hook[func(*Combatant, Action) (string, error)]
	action []hook[func(*Combatant, Action) error]
	rest   []hook[func(*Fight, int) error]
}

func (h *hooks) add(r Rule) error {
	if err := names.Check(r.Name); err != nil {
		return fmt.Errorf("a house rule: %w", err)
	}
	addHook(&h.fightStart, r.Name, r.FightStart)
	addHook(&h.roundStart, r.Name, r.RoundStart)
	addHook(&h.turnStart, r.Name, r.TurnStart)
	addHook(&h.allow, r.Name, r.Allow)
	addHook(&h.action, r.Name, r.Action)
	addHook(&h.decide, r.Name, r.Decide)
	addHook(&h.modify, r.Name, r.Modify)
	addHook(&h.rolled, r.Name, r.Rolled)
	addHook(&h.hit, r.Name, r.Hit)
	addHook(&h.miss, r.Name, r.Miss)
	addHook(&h.damage, r.Name, r.Damage)
	addHook(&h.wounding, r.Name, r.Wounding)
	addHook(&h.wounded, r.Name, r.Wounded)
	addHook(&h.fall, r.Name, r.Fall)
	addHook(&h.turnEnd, r.Name, r.TurnEnd)
	addHook(&h.roundEnd, r.Name, r.RoundEnd)
	addHook(&h.fightEnd, r.Name, r.FightEnd)
	addHook(&h.sceneEnd, r.Name, r.SceneEnd)
	addHook(&h.rest, r.Name, r.Rest)
	return nil
}

func addHook[F any](list *[]hook[F], rule string, call F) {
	if !reflect.ValueOf(call).IsNil() {
		*list = append(*list, hook[F]{rule, call})
	}
}

// fire runs hooks that concern who, which may be nil.
func fire[A any](f *Fight, list []plainHook[A], who *Combatant, arg A) {
	for _, h := range list {
		if outer, ok := f.enter(h.rule, who); ok {
			f.leave(outer, h.call(arg))
		}
	}
}

// fireTimed is fire for hooks that are given nothing but the fight or a combatant.
func fireTimed[A *Fight | *Combatant](f *Fight, list []plainHook[A], who *Combatant, arg A) {
	for i := range list {
		traced := f.traces()
		if fire(f, list[i:i+1], who, arg); traced {
			f.clock.cursor.endTrace(nil)
		}
	}
}

// Hook runs a user's function, such as a tactic, as the named rule. The dice that it
// rolls are who's, which may be nil. Its error fails the command. It is skipped
// if the command has already failed.
func (e Engine) Hook(rule string, who *Combatant, call func() error) {
	if outer, ok := e.enter(rule, who); ok {
		e.meter.Place = nil
		err := call()
		if err != nil && e.meter.Place != nil {
			err = e.meter.Place(err)
		}
		e.meter.Place = nil
		e.leave(outer, err)
	}
}

// A runningHook is the rule whose hook is running, and the one whose dice it rolls.
type runningHook struct {
	rule string
	who  *Combatant
}

// enter starts a hook, unless the command has failed. It returns the one that
// was running, for leave.
func (f *Fight) enter(rule string, who *Combatant) (outer runningHook, ok bool) {
	if f.nesting == MaxNesting {
		f.fail(fmt.Errorf("hooks have set each other off %d deep; does one cause what it listens for?", MaxNesting))
	}
	if f.err != nil {
		return outer, false
	}
	outer, f.hook = f.hook, runningHook{rule, who}
	f.nesting++
	return outer, true
}

func (f *Fight) leave(outer runningHook, err error) {
	if rollErr := f.roller.Err(); rollErr != nil {
		f.fail(rollErr)
	}
	if err != nil {
		f.fail(err)
	}
	f.hook = outer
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
		err = &HookError{Rule: f.hook.rule, Err: err}
	}
	f.err = err
}
