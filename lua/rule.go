package lua

import (
	"fmt"
	"path"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// addModifier serves rules.modifier(name, function).
func (m *machine) addModifier(e *Entry, args []glua.LValue) error {
	var fn *glua.LFunction
	if err := m.readArgs(`rules.modifier("Name", function(roll) ... end)`, args, &e.Name, &fn); err != nil {
		return err
	}
	return m.addRule("modify", e.Name, fn)
}

// addHook serves rules.on(event, [name,] function).
func (m *machine) addHook(e *Entry, args []glua.LValue) error {
	var fn *glua.LFunction
	into := []any{&e.Event, &e.Name, &fn}
	if len(args) == 2 {
		e.Name = fmt.Sprintf("%.50s:%d", names.Printable(path.Base(e.File)), e.Line)
		into = slices.Delete(into, 1, 2)
	}
	if err := m.readArgs(`rules.on("damage", "Name", function(hit) ... end), with or without the name`, args, into...); err != nil {
		return err
	}
	return m.addRule(e.Event, e.Name, fn)
}

func (m *machine) addRule(eventName, name string, fn *glua.LFunction) error {
	event, err := findEvent(eventName)
	if err != nil {
		return err
	}
	h, err := m.keepNamed(name, fn, event.subject())
	if err != nil {
		return err
	}
	rule, house := rules.Rule{Name: name}, &m.registry.house
	event.bind(&rule, h)
	house.fate.Rules = append(house.fate.Rules, rule)
	house.majestic.Rules, house.mass.Rules = house.fate.Rules, house.fate.Rules
	return nil
}

func (m *machine) keepNamed(name string, fn *glua.LFunction, subject reflect.Type) (hook, error) {
	if err := names.Check(name); err != nil {
		return hook{}, err
	}
	return m.keep(fn, subject)
}

// addTactic serves rules.tactic(name, [system,] function).
func (m *machine) addTactic(e *Entry, args []glua.LValue) (err error) {
	var fn *glua.LFunction
	if len(args) == 3 {
		if e.Systems, err = m.readSystems(args[1]); err != nil {
			return err
		}
		args = []glua.LValue{args[0], args[2]}
	}
	const usage = `rules.tactic("Name", "fate", function(combatant, planned) ... end), with or without the system`
	if err := m.readArgs(usage, args, &e.Name, &fn); err != nil {
		return err
	}
	h, err := m.keepNamed(e.Name, fn, reflect.TypeFor[*rules.Combatant]())
	if err != nil {
		return err
	}
	house := &m.registry.house
	addIn(e, inFate, &house.fate.Tactics, fate.Tactic{Name: e.Name, Choose: h.chooseInFate})
	addIn(e, inMajestic, &house.majestic.Tactics, majestic.Tactic{Name: e.Name, Choose: h.chooseInMajestic})
	addIn(e, inMass, &house.mass.Tactics, mass.Tactic{Name: e.Name, Choose: h.chooseInMass})
	return nil
}

func (h hook) chooseInFate(c *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
	return ask(h, c.Fight(), c.Combatant, planned, planned)
}

func (h hook) chooseInMajestic(c *majestic.Combatant, planned majestic.Action) (majestic.Action, error) {
	return ask(h, c.Fight(), c.Combatant, planned, planned)
}

func (h hook) chooseInMass(c *rules.Combatant, planned mass.Action) (mass.Action, error) {
	return ask(h, c.Fight(), c, planned, planned)
}
