// Package bridge turns Go values into Lua and back, by reflection.
//
// Plain data becomes tables, which are read strictly. Live things, such as
// fights, become userdata with fields and methods. A [Schema] says which types
// are which, and a [Bridge] applies it to one VM.
package bridge

import (
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/lua/internal/sandbox"
)

// A Bridge converts values for one VM. Its host may set any of the fields.
type Bridge struct {
	// Hook makes the value of a func field, such as a power's Effect, from a
	// Lua function. It returns a function of type t. Without it, a table that
	// gives such a field is refused.
	Hook func(fn *glua.LFunction, t reflect.Type) (any, error)
	// House reads a fight's options.house, which is nil if it was left out,
	// into a *fate.House, a *majestic.House or a *mass.House.
	House func(v glua.LValue, into any) error
	// Gear fills a *fate.House or a *majestic.House with the gear and tracks
	// that can be named anywhere. A fight's own house is searched first.
	Gear func(into any)
	// Roller returns the roller for dice that are given none.
	Roller func() (*dice.Roller, error)

	// Scope is what a call's arguments are read in the light of. It starts as
	// that of the call's receiver, and objects that the call returns keep it.
	Scope any

	vm      *sandbox.VM
	schema  *Schema
	objects objects
	texts   map[string]glua.LValue
	methods map[*Member]*glua.LFunction
	metas   map[reflect.Type]*glua.LTable
	shared  *glua.LTable // the metatable of objects
	rawset  glua.LValue  // the sandbox's, which refuses a frozen table

	readOnly   readOnly
	uncallable *glua.LTable // the metatable of fields' values that have no other

	values, bytes int64 // converted, and not yet charged
	depth         int
}

// New returns a bridge to vm, in which each module of s is a global.
func New(vm *sandbox.VM, s *Schema) *Bridge {
	b := &Bridge{
		vm: vm, schema: s, rawset: vm.L.GetGlobal("rawset"),
		texts:   map[string]glua.LValue{},
		methods: map[*Member]*glua.LFunction{},
		metas:   map[reflect.Type]*glua.LTable{},
	}
	b.shared, vm.Weigh = b.objectMetatable(), weigh
	b.openMiscalls()
	b.openReadOnly()
	for _, m := range s.Modules {
		vm.L.SetGlobal(m.Name, b.module(m))
	}
	return b
}

// Charge draws on the budget of the running script.
func (b *Bridge) Charge(steps int) { b.vm.Charge(int64(steps), 0) }

// Raise stops the running script with err.
func (b *Bridge) Raise(err error) { b.must(err) }

// What one converted value costs.
const (
	valueSteps = 4
	valueBytes = 16
	tableBytes = 128
)

// settle charges for what has been converted, if a script is running.
func (b *Bridge) settle() {
	values, bytes := b.values, b.bytes
	b.values, b.bytes = 0, 0
	if values != 0 || bytes != 0 {
		b.vm.Charge(values*valueSteps, bytes+values*valueBytes)
	}
}

func (b *Bridge) must(err error) {
	if err != nil {
		b.values, b.bytes = 0, 0
		b.vm.Raise(err)
	}
}

// metatable returns a metatable that scripts can neither read nor replace.
func (b *Bridge) metatable(index glua.LValue) *glua.LTable {
	meta := b.vm.L.CreateTable(0, 4)
	meta.RawSetString("__index", index)
	meta.RawSetString("__metatable", glua.LFalse)
	return meta
}
