package lua

import (
	"errors"
	"fmt"
	"regexp"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
)

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// A verb is a function of the rules global. Its result may be nil.
type verb struct {
	name string
	call func(args []glua.LValue) (glua.LValue, error)
}

// setRules installs the rules global.
func (in interpreter) setRules(verbs []verb) {
	state := in.vm.L
	table, known := state.CreateTable(0, 0), make([]string, len(verbs))
	for i, v := range verbs {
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
	table.Metatable = in.refusing(func(key string) error {
		return fmt.Errorf("rules has no %.40q%s", key, names.Hint(key, known))
	})
	state.G.Global.RawSetString("rules", table)
}

// refusing returns a metatable under which reading a missing key is an error.
func (in interpreter) refusing(why func(key string) error) *glua.LTable {
	meta := in.vm.L.CreateTable(0, 0)
	meta.RawSetString("__metatable", glua.LFalse)
	meta.RawSetString("__index", in.vm.L.NewFunction(func(l *glua.LState) int {
		key, _ := l.Get(2).(glua.LString)
		in.vm.Raise(why(string(key)))
		return 0
	}))
	return meta
}

// refuse is the call of a verb that belongs to the other kind of script.
func refuse(why string) func([]glua.LValue) (glua.LValue, error) {
	return func([]glua.LValue) (glua.LValue, error) { return nil, errors.New(why) }
}

// readArgs reads a verb's arguments. The usage shows how it is called.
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

// setChance has all of the script's chance come from one place.
func (in interpreter) setChance(roller func() (*dice.Roller, error)) {
	in.bridge.Roller = roller
	in.vm.Die = func(sides int) (int, error) {
		r, err := roller()
		if err != nil {
			return 0, err
		}
		face := r.Die(sides)
		return face, r.Err()
	}
}

// setGear lets the script name the gear and tracks of a house.
func (in interpreter) setGear(h *House) {
	if h == nil {
		return
	}
	in.bridge.Gear = func(into any) {
		in.vm.Charge(int64(len(h.entries)), 0)
		switch into := into.(type) {
		case *fate.House:
			*into = h.fate
		case *majestic.House:
			*into = h.majestic
		}
	}
}
