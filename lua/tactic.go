package lua

import (
	"errors"
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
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

func (h hook) chooseInFate(c *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
	chosen, err := choose[fate.Action](h, c.Combatant, planned)
	if chosen == nil {
		return planned, err
	}
	return chosen, err
}

func (h hook) chooseInMajestic(c *majestic.Combatant, planned majestic.Action) (majestic.Action, error) {
	return chooseOne(h, c.Combatant, planned)
}

func (h hook) chooseInMass(c *rules.Combatant, planned mass.Action) (mass.Action, error) {
	return chooseOne(h, c, planned)
}

// choose runs a tactic, and returns nil if it keeps the plan.
func choose[A any](h hook, c *rules.Combatant, planned any) (chosen []A, err error) {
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
