package lua

import (
	"errors"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/engine"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// addTactic serves rules.tactic(name, [system,] function).
func (m *machine) addTactic(e *Entry, args []glua.LValue) error {
	const usage = `rules.tactic("Name", "fate", function(combatant, planned) ... end), with or without the system`
	fn, err := m.readNarrowed(e, usage, args)
	if err != nil {
		return err
	}
	h, err := m.keep(fn, reflect.TypeFor[*rules.Combatant]())
	if err != nil {
		return err
	}
	house := &m.registry.house
	addIn(e, fate.System, &house.fate.Tactics, fate.Tactic{Name: e.Name, Choose: h.chooseInFate})
	addIn(e, majestic.System, &house.majestic.Tactics, majestic.Tactic{Name: e.Name, Choose: h.chooseInMajestic})
	addIn(e, mass.System, &house.mass.Tactics, mass.Tactic{Name: e.Name, Choose: h.chooseInMass})
	return nil
}

// A wish is what an action sets out to do, in any system.
type wish struct{ verb, power string }

// In Fate and in a battle only first aid and powers come and go, so nothing else
// is worth a list of the legal actions.

func (h hook) chooseInFate(c *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
	chosen, err := choose[fate.Action](h, c.Combatant, planned)
	for _, a := range chosen {
		if (a.Verb == fate.FirstAid || a.Verb == fate.Use) &&
			closed(c.Combatant, a, fate.FightOf(c.Fight()).Legal, func(a fate.Action) wish { return wish{a.Verb.String(), a.Power} }) {
			return planned, err
		}
	}
	if chosen == nil {
		return planned, err
	}
	return chosen, err
}

func (h hook) chooseInMajestic(c *majestic.Combatant, planned majestic.Action) (majestic.Action, error) {
	a, err := chooseOne(h, c.Combatant, planned)
	if (a.Verb != planned.Verb || a.Power != planned.Power) &&
		closed(c.Combatant, a, majestic.FightOf(c.Fight()).Legal, func(a majestic.Action) wish { return wish{a.Verb.String(), a.Power} }) {
		return planned, err
	}
	return a, err
}

func (h hook) chooseInMass(c *rules.Combatant, planned mass.Action) (mass.Action, error) {
	a, err := chooseOne(h, c, planned)
	if (a.Verb == mass.FirstAid || a.Verb == mass.Use) &&
		closed(c, a, mass.FightOf(c.Fight()).Legal, func(a mass.Action) wish { return wish{a.Verb.String(), a.Power} }) {
		return planned, err
	}
	return a, err
}

// closed reports whether no action that c may take now has a's verb and power.
// A power that c lacks is a mistake, which is left for the system to report.
func closed[A any](c *rules.Combatant, a A, legal func(name string) ([]A, error), wishOf func(A) wish) bool {
	wanted := wishOf(a)
	if wanted.verb == fate.Use.String() {
		if _, err := c.Power(wanted.power); err != nil {
			return false
		}
	}
	open, err := legal(c.Name())
	engine.Of(c.Fight()).Meter().Steps += int64(len(open))
	return err == nil && !slices.ContainsFunc(open, func(other A) bool {
		w := wishOf(other)
		return w.verb == wanted.verb && (w.power == "" || names.Equal(w.power, wanted.power))
	})
}

// choose runs a tactic, and returns nil if it keeps the plan. Once no foe stands
// there is nothing to choose.
func choose[A any](h hook, c *rules.Combatant, planned any) (chosen []A, err error) {
	if c.Opponent() == nil {
		return nil, nil
	}
	err = h.call(c.Fight(), c, planned, func(m *machine, v glua.LValue) (err error) {
		chosen, err = readActions[A](m, v)
		if _, single := planned.(A); single && len(chosen) > 1 {
			return errOneAction
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	h.answerFor(c.Fight())
	return chosen, nil
}

var errOneAction = errors.New("only Fate takes a list of actions; here a tactic is asked for one at a time")

func chooseOne[A any](h hook, c *rules.Combatant, planned A) (A, error) {
	chosen, err := choose[A](h, c, planned)
	switch {
	case chosen == nil:
		return planned, err
	case len(chosen) == 0:
		return *new(A), err
	}
	return chosen[0], err
}
