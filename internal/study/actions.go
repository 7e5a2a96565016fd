package study

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// Actions returns the single actions that who may take next, each of its system's own type,
// and for each the move that takes it. There is at least one, or else an error.
func Actions(who *rules.Combatant) (actions []fmt.Stringer, moves []Move, err error) {
	if err := combat.Internals(who.Fight()).Idle(); err != nil {
		return nil, nil, err
	}
	f, name := who.Fight().Clone(), who.Name()
	switch {
	case f.Over():
		return nil, nil, rules.ErrOver
	case !who.Standing():
		return nil, nil, combat.Illegal(who, "act", "out of the fight")
	case fate.FightOf(f) != nil:
		legal, failed := fate.FightOf(f).Legal(name)
		actions, moves = movesOf(legal, func(f *rules.Fight, a fate.Action) error { return thenStep(f, fate.FightOf(f).Declare(name, a)) })
		err = failed
	case mass.FightOf(f) != nil:
		legal, failed := mass.FightOf(f).Legal(name)
		actions, moves = movesOf(legal, func(f *rules.Fight, a mass.Action) error { return thenStep(f, mass.FightOf(f).Declare(name, a)) })
		err = failed
	case majestic.FightOf(f) != nil:
		actions, moves, err = majesticActions(majestic.FightOf(f), name)
	default:
		err = fmt.Errorf("the system %q lists no actions", f.System())
	}
	if err == nil && len(actions) == 0 {
		err = combat.Illegal(who, "act", "no action is likely to be open to it")
	}
	return actions, moves, err
}

func movesOf[A fmt.Stringer](legal []A, take func(*rules.Fight, A) error) (actions []fmt.Stringer, moves []Move) {
	for _, a := range legal {
		actions, moves = append(actions, a), append(moves, func(f *rules.Fight) error { return take(f, a) })
	}
	return actions, moves
}

func thenStep(f *rules.Fight, err error) error {
	if err != nil {
		return err
	}
	return f.Step()
}

// majesticActions is for name's turn, or else its next. If by then an action is not legal,
// the tactics choose.
func majesticActions(f *majestic.Fight, name string) (actions []fmt.Stringer, moves []Move, err error) {
	if hasTurn(f, name) {
		legal, err := actionsNow(f, name)
		actions, moves = movesOf(legal, func(f *rules.Fight, a majestic.Action) error { return majestic.FightOf(f).Act(name, a) })
		return actions, moves, err
	}
	likely, err := likelyLegal(f, name)
	actions, moves = movesOf(likely, func(f *rules.Fight, a majestic.Action) error {
		if legal, err := playToTurn(majestic.FightOf(f), name); err != nil || indexOf(legal, a) < 0 {
			return err
		}
		return majestic.FightOf(f).Act(name, a)
	})
	return actions, moves, err
}

// actionsNow leaves out delays. The tactics would choose what follows one, so it would only
// stand beside their action, once for each who could be waited for.
func actionsNow(f *majestic.Fight, name string) ([]majestic.Action, error) {
	legal, err := f.Legal(name)
	return slices.DeleteFunc(legal, func(a majestic.Action) bool { return a.Verb == majestic.Delay }), err
}

func hasTurn(f *majestic.Fight, name string) bool {
	return f.Current() != nil && f.Current().Name() == name
}

// playToTurn returns what name may do when its turn comes, or nil if it never does.
func playToTurn(f *majestic.Fight, name string) ([]majestic.Action, error) {
	who, err := f.Combatant(name)
	for err = errors.Join(err, f.Start()); err == nil && !f.Over() && who.Standing(); err = f.Step() {
		if hasTurn(f, name) {
			return actionsNow(f, name)
		}
	}
	return nil, err
}

// likelyLegal returns what name may do on its next turn, in at least half of some trials
// that come to it.
func likelyLegal(f *majestic.Fight, name string) (likely []majestic.Action, err error) {
	const trials = 32
	var seen []majestic.Action
	times, turns := map[int]int{}, 0
	for n := range trials {
		trial := f.Clone()
		_ = trial.SetRoller(dice.Seeded(sim.TrialSeed(0, n))) // a copy is running no command
		legal, err := playToTurn(trial, name)
		if err != nil {
			return nil, err
		}
		turns += min(len(legal), 1)
		for _, a := range legal {
			i := indexOf(seen, a)
			if i < 0 {
				i, seen = len(seen), append(seen, a)
			}
			times[i]++
		}
	}
	for i, a := range seen {
		if 2*times[i] >= turns {
			likely = append(likely, a)
		}
	}
	return likely, nil
}

func indexOf(actions []majestic.Action, a majestic.Action) int {
	return slices.IndexFunc(actions, func(b majestic.Action) bool {
		return a.Verb == b.Verb && a.Target == b.Target && reflect.DeepEqual(a, b)
	})
}
