package lua

import (
	"errors"
	"fmt"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

var systemNames = []string{fate.System, majestic.System, mass.System}

// readSystems reads the name of a system, or a list of them.
func (m *machine) readSystems(v glua.LValue) ([]string, error) {
	var given []string
	if err := m.bridge.Decode(v, &given); err != nil {
		return nil, fmt.Errorf("system: %w", err)
	}
	if len(given) == 0 {
		return nil, errors.New("system: name at least one, or leave it out")
	}
	for i, name := range given {
		found := names.Index(systemNames, name)
		if found < 0 {
			return nil, names.Unknown("system", name, systemNames)
		}
		given[i] = systemNames[found]
	}
	return given, nil
}

// readNarrowed reads the arguments (name, [system,] function).
func (m *machine) readNarrowed(e *Entry, usage string, args []glua.LValue) (fn *glua.LFunction, err error) {
	if len(args) == 3 {
		if e.Systems, err = m.readSystems(args[1]); err != nil {
			return nil, fmt.Errorf("%w; write it as %s", err, usage)
		}
		args = []glua.LValue{args[0], args[2]}
	}
	if err := m.readArgs(usage, args, &e.Name, &fn); err != nil {
		return nil, err
	}
	return fn, names.Check(e.Name)
}

// namesSystems tells a system from a name, where an argument may be either.
// It goes by case, so that a rule can be called "Fate".
func namesSystems(v glua.LValue) bool {
	return v.Type() == glua.LTTable || slices.Contains(systemNames, v.String())
}

// readTable returns the one table that a function such as rules.power takes,
// without its system key, which narrows the entry's systems.
func (m *machine) readTable(e *Entry, args []glua.LValue) (rest *glua.LTable, err error) {
	var table *glua.LTable
	if err := m.readArgs(fmt.Sprintf(`rules.%s{name = "Name", ...}`, e.Kind), args, &table); err != nil {
		return nil, err
	}
	rest = m.vm.L.CreateTable(0, 0)
	for key, v := table.Next(glua.LNil); key != glua.LNil && err == nil; key, v = table.Next(key) {
		m.vm.Charge(1, 0)
		if key == glua.LString("system") {
			e.Systems, err = m.readSystems(v)
		} else {
			rest.RawSet(key, v)
		}
	}
	if name, ok := table.RawGetString("name").(glua.LString); ok {
		e.Name = string(name)
	} else if err == nil {
		err = fmt.Errorf(`it needs a name, as in rules.%s{name = "Name", ...}`, e.Kind)
	}
	return rest, err
}

// addIn adds item to a system's list, if the entry counts in that system.
func addIn[T any](e *Entry, system string, list *[]T, item T) {
	if slices.Contains(e.Systems, system) {
		*list = append(*list, item)
	}
}
