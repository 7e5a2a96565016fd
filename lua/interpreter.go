package lua

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/api"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
)

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// An interpreter is a VM that has the game's globals and the host's.
type interpreter struct {
	vm     *sandbox.VM
	bridge *bridge.Bridge
}

func (h Host) open(limits Limits) (interpreter, error) {
	vm := sandbox.New(sandbox.Limits(limits))
	in := interpreter{vm, api.Open(vm)}
	for _, name := range slices.Sorted(maps.Keys(h.Funcs)) {
		switch {
		case !identifier.MatchString(name):
			return in, fmt.Errorf("a host's function cannot be called %q, which is not a Lua name", name)
		case name == "rules" || vm.L.G.Global.RawGetString(name) != glua.LNil:
			return in, fmt.Errorf("a host's function cannot be called %q: scripts already have that global", name)
		}
		fn, err := in.bridge.Func(name, h.Funcs[name])
		if err != nil {
			return in, fmt.Errorf("the host's function %w", err)
		}
		vm.L.G.Global.RawSetString(name, fn)
	}
	return in, nil
}

// A rulesFunc is a function of the rules global. Its result may be nil.
type rulesFunc struct {
	name string
	call func(args []glua.LValue) (glua.LValue, error)
}

// setRules installs the rules global.
func (in interpreter) setRules(funcs []rulesFunc) {
	state := in.vm.L
	table, known := state.CreateTable(0, 0), make([]string, len(funcs))
	for i, v := range funcs {
		known[i] = v.name
		table.RawSetString(v.name, state.NewFunction(func(l *glua.LState) int {
			if l.Get(1) == table {
				in.vm.Raise(fmt.Errorf("write rules.%s(...) with a dot, not a colon", v.name))
			}
			args := make([]glua.LValue, l.GetTop())
			for i := range args {
				args[i] = l.Get(i + 1)
			}
			result, err := v.call(args)
			if _, placed := errors.AsType[*Error](err); placed {
				in.vm.Raise(err)
			} else if err != nil {
				in.vm.Raise(fmt.Errorf("rules.%s: %w", v.name, err))
			}
			if result == nil {
				return 0
			}
			l.Push(result)
			return 1
		}))
	}
	table.Metatable = in.strictMetatable(func(key string) error {
		return fmt.Errorf("rules has no %.40q%s", key, names.Hint(key, known))
	})
	state.G.Global.RawSetString("rules", table)
}

// strictMetatable returns a metatable under which reading a missing key is an error.
func (in interpreter) strictMetatable(why func(key string) error) *glua.LTable {
	return in.vm.Sealed(in.vm.L.NewFunction(func(l *glua.LState) int {
		key, _ := l.Get(2).(glua.LString)
		in.vm.Raise(why(string(key)))
		return 0
	}))
}

// refuse is the call of a rulesFunc that belongs to the other kind of script.
func refuse(why string) func([]glua.LValue) (glua.LValue, error) {
	return func([]glua.LValue) (glua.LValue, error) { return nil, errors.New(why) }
}

// readArgs reads a rulesFunc's arguments. The usage shows how it is called.
func (in interpreter) readArgs(usage string, args []glua.LValue, into ...any) error {
	if len(args) != len(into) {
		return fmt.Errorf("write it as %s", usage)
	}
	for i, arg := range args {
		if err := in.bridge.Decode(arg, into[i]); err != nil {
			return fmt.Errorf("%w; write it as %s", err, usage)
		}
	}
	return nil
}

// setRoller makes the script's dice and math.random use one roller.
func (in interpreter) setRoller(roller func() (*dice.Roller, error)) {
	in.bridge.Roller = roller
	in.vm.Die = func(sides int) (int, error) {
		r, err := roller()
		if err != nil {
			return 0, err
		}
		return api.Die(in.bridge, r, sides)
	}
}

// setGear lets the script name the gear and tracks of a house.
func (in interpreter) setGear(h *House) {
	if h == nil {
		return
	}
	in.bridge.Gear = func(into any) {
		in.vm.Charge(int64(len(h.entries)), 0)
		house := reflect.ValueOf(into).Elem()
		house.Set(h.houseOfType(house.Type()))
	}
}
