// Package bridge turns Go values into Lua and back, by reflection.
//
// Plain data becomes tables, which are read strictly. Live things, such as
// fights, become userdata with fields and methods. A [Schema] says which types
// are which, and a [Bridge] applies it to one VM.
package bridge

import (
	"context"
	"fmt"
	"reflect"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// A Bridge converts values for one VM. Its host may set any of the fields.
type Bridge struct {
	// Hook makes the value of a func field, such as a power's Effect, from a
	// Lua function. It returns a function of type t. Without it, a table that
	// gives such a field is refused.
	Hook func(fn *glua.LFunction, t reflect.Type) (any, error)
	// House reads a fight's options.house, which is nil if it was left out,
	// into a pointer to the House of the fight's system. It returns that house's ladder.
	House func(v glua.LValue, into any) (rules.Ladder, error)
	// Gear fills a system's House, through a pointer, with the gear and tracks
	// that can be named anywhere. A fight's own house is searched first.
	Gear func(into any)
	// Roller returns the roller for dice that are given none.
	Roller func() (*dice.Roller, error)
	// Fight returns the fight whose hook is running, or nil.
	Fight func() *rules.Fight
	// Ladder returns the ladder for words that are read outside any Scope.
	Ladder func() rules.Ladder

	// Scope is the house in which a call's arguments look for gear and words. It starts as
	// that of the call's receiver, and objects that the call returns keep it.
	Scope any
	// Stateful is set when a script uses anything of Go's but a Fixed or Stateless member.
	Stateful bool

	vm      *sandbox.VM
	schema  *Schema
	objects objects
	texts   map[string]glua.LValue
	methods map[*Member]*glua.LFunction
	codings map[reflect.Type]*coding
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
		Fight:  func() *rules.Fight { return nil },
		Ladder: func() rules.Ladder { return rules.Ladder{} },

		vm: vm, schema: s, rawset: vm.L.GetGlobal("rawset"),
		texts:   map[string]glua.LValue{},
		methods: map[*Member]*glua.LFunction{},
		codings: map[reflect.Type]*coding{},
		metas:   map[reflect.Type]*glua.LTable{},
	}
	b.shared, vm.Weigh = b.objectMetatable(), weigh
	b.explainFieldCalls()
	b.openReadOnly()
	for _, m := range s.Modules {
		vm.L.SetGlobal(m.Name, b.module(m))
	}
	return b
}

// Charge draws on the budget of the running script.
func (b *Bridge) Charge(steps int) { b.vm.Charge(int64(steps), 0) }

// Remaining is [sandbox.VM.Remaining], for Go's work that cannot be priced beforehand.
func (b *Bridge) Remaining() (ctx context.Context, steps int64) { return b.vm.Remaining() }

// What one converted value costs.
const (
	valueSteps = 4
	valueBytes = 16
	tableBytes = 128
)

// chargeConverted charges for what has been converted, if a script is running.
func (b *Bridge) chargeConverted() {
	values, bytes := b.values, b.bytes
	b.values, b.bytes = 0, 0
	if values != 0 || bytes != 0 {
		b.vm.Charge(values*valueSteps, bytes+values*valueBytes)
	}
}

// Must stops the running script if err is not nil.
func (b *Bridge) Must(err error) {
	if err != nil {
		b.values, b.bytes = 0, 0
		b.vm.Raise(err)
	}
}

// smallNumbers holds -smallest to 1023 as Lua values, which else are allocated.
var smallNumbers = func() (all [smallest + 1024]glua.LValue) {
	for i := range all {
		all[i] = glua.LNumber(i - smallest)
	}
	return all
}()

const smallest = 128

// Int returns n as a Lua number. It does not allocate for the numbers of play.
func Int(n int) glua.LValue {
	if n >= -smallest && n < len(smallNumbers)-smallest {
		return smallNumbers[n+smallest]
	}
	return glua.LNumber(n)
}

// How many texts a bridge keeps, and the longest.
const (
	keptTexts  = 1024
	keptLength = 256
)

// Text returns s as a Lua string. It does not allocate for a name that it has
// met before.
func (b *Bridge) Text(s string) glua.LValue {
	if v, ok := b.texts[s]; ok {
		return v
	}
	var v glua.LValue = glua.LString(s)
	if len(s) <= keptLength {
		if len(b.texts) == keptTexts {
			clear(b.texts)
		}
		b.texts[s] = v
	}
	return v
}

// Copy returns a new table that holds what this one does.
func (b *Bridge) Copy(table *glua.LTable) *glua.LTable {
	copied := b.vm.L.CreateTable(0, 0)
	for key, v := table.Next(glua.LNil); key != glua.LNil; key, v = table.Next(key) {
		b.Charge(1)
		copied.RawSet(key, v)
	}
	return copied
}

// OnlyAList makes it an error to read a named key of a list.
func (b *Bridge) OnlyAList(list *glua.LTable, why error) {
	b.bytes += 4 * tableBytes
	meta := b.vm.OnMissing(func(string) glua.LValue {
		b.Must(why)
		return glua.LNil
	})
	meta.RawSetString("__call", b.uncallable.RawGetString("__call"))
	list.Metatable = meta
}

// Describe names a Lua value for an error.
func Describe(v glua.LValue) string {
	switch v := v.(type) {
	case glua.LString:
		return fmt.Sprintf("the text %.40q", string(v))
	case glua.LNumber:
		return "the number " + v.String()
	case glua.LBool, *glua.LNilType:
		return v.String()
	}
	if o := objectOf(v); o != nil {
		return "a " + o.class.Noun
	}
	return "a " + v.Type().String()
}

// Mismatch is the error for v where something else, such as "a number", is due.
func Mismatch(due string, v glua.LValue) error {
	return fmt.Errorf("expected %s, got %s", due, Describe(v))
}
