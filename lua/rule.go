package lua

import (
	"fmt"
	"path"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// addModifier serves rules.modifier(name, [system,] function).
func (m *machine) addModifier(e *Entry, args []glua.LValue) error {
	const usage = `rules.modifier("Name", "fate", function(roll) ... end), with or without the system`
	return m.addRule(e, "modify", usage, args)
}

// addHook serves rules.on(event, [name,] [system,] function).
func (m *machine) addHook(e *Entry, args []glua.LValue) error {
	const usage = `rules.on("damage", "Name", "fate", function(hit) ... end), with or without the name and the system`
	if err := m.readArgs(usage, args[:min(1, len(args))], &e.Event); err != nil {
		return err
	}
	if args = args[1:]; len(args) == 1 || len(args) == 2 && namesSystems(args[0]) {
		place := fmt.Sprintf("%.50s:%d", names.Printable(path.Base(e.File)), e.Line)
		args = slices.Concat([]glua.LValue{glua.LString(place)}, args)
	}
	return m.addRule(e, e.Event, usage, args)
}

func (m *machine) addRule(e *Entry, eventName, usage string, args []glua.LValue) error {
	event, err := findEvent(eventName)
	if err != nil {
		return err
	}
	fn, err := m.readNarrowed(e, usage, args)
	if err != nil {
		return err
	}
	h, err := m.keep(fn, event.subject())
	if err != nil {
		return err
	}
	rule, house := rules.Rule{Name: e.Name}, &m.registry.house
	event.bind(&rule, h)
	addIn(e, fate.System, &house.fate.Rules, rule)
	addIn(e, majestic.System, &house.majestic.Rules, rule)
	addIn(e, mass.System, &house.mass.Rules, rule)
	house.doubts = append(house.doubts, doubtsOf(*e, event, fn)...)
	return nil
}
