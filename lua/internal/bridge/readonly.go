package bridge

import (
	"cmp"
	"errors"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/names"
)

// A table that is read from a field is a copy, so a change to it would be lost.
// One with named keys is handed out behind an empty proxy, which sees every
// store. A list stays itself, for ipairs and the table library to read.
//
// Other copies are the script's to change and use. In a hook, a change to one is
// refused only if nothing holds the copy, as in c.character.fate_points = 3.

// readOnly holds what the metatables of such tables share.
type readOnly struct {
	refuse, pairs glua.LValue
	anyCase       *glua.LTable
	held          map[*glua.LTable]bool // by the running hook, when last looked for
}

// refusalKey is where a metatable keeps the error for a change.
const refusalKey = "refusal"

func (b *Bridge) openReadOnly() {
	state := b.vm.L
	b.vm.Protect = func(table *glua.LTable) error { return cmp.Or(b.refusal(table), b.lostChange(table)) }
	refuse := func(l *glua.LState) { b.Must(b.refusal(l.Get(1))) }
	look := func(l *glua.LState) {
		if l.GetTop() > 0 {
			l.Replace(1, b.proxied(l.Get(1)))
		}
	}
	library := state.GetGlobal("table").(*glua.LTable)
	b.runBefore(library, "insert", func(l *glua.LState) { b.Must(cmp.Or(b.refusal(l.Get(1)), b.lostChange(l.Get(1)))) })
	b.runBefore(library, "remove", refuse)
	b.runBefore(library, "sort", func(l *glua.LState) { b.Must(b.lostChange(l.Get(1))) })
	b.runBefore(state.G.Global, "rawget", look)
	next := b.runBefore(state.G.Global, "next", look)
	b.readOnly = readOnly{
		refuse: state.NewFunction(func(l *glua.LState) int {
			refuse(l)
			return 0
		}),
		pairs: state.NewFunction(func(l *glua.LState) int {
			l.SetTop(1)
			l.Insert(next, 1)
			return 2
		}),
		anyCase: b.vm.Sealed(state.NewFunction(b.findInAnyCase)),
	}
}

// refusal returns the error for a change to v, or nil if v is not protected.
func (b *Bridge) refusal(v glua.LValue) error {
	if meta := b.readOnlyMeta(v); meta != nil {
		return errors.New(meta.RawGetString(refusalKey).String())
	}
	return nil
}

var errLostChange = errors.New("this changes a copy that nothing keeps, so it would be lost; " +
	"change the fight with a method or in vars, or put the copy in a local first")

// lostChange returns an error if a hook is changing v, a copy that it can never read again.
func (b *Bridge) lostChange(v glua.LValue) error {
	table, ok := v.(*glua.LTable)
	if !ok || !b.objects.inHook || !b.isCopy(table) || b.readOnly.held[table] || b.vm.PlainlyHeld(table) {
		return nil
	}
	if b.readOnly.held = b.vm.Held(); b.readOnly.held[table] {
		return nil
	}
	return errLostChange
}

// isCopy knows the bridge's tables by what they do when they are called.
func (b *Bridge) isCopy(table *glua.LTable) bool {
	meta, ok := table.Metatable.(*glua.LTable)
	return ok && meta.RawGetString("__call") == b.uncallable.RawGetString("__call")
}

// runBefore wraps a library function so that first runs before it.
func (b *Bridge) runBefore(library *glua.LTable, name string, first func(*glua.LState)) glua.LValue {
	own := *library.RawGetString(name).(*glua.LFunction)
	work := own.GFunction
	own.GFunction = func(l *glua.LState) int {
		first(l)
		return work(l)
	}
	library.RawSetString(name, &own)
	return &own
}

func (b *Bridge) findInAnyCase(l *glua.LState) int {
	table := l.CheckTable(1)
	name, ok := l.Get(2).(glua.LString)
	for key, value := table.Next(glua.LNil); ok && key != glua.LNil; key, value = table.Next(key) {
		if b.Charge(1 + len(name)/16); names.Equal(key.String(), string(name)) {
			l.Push(value)
			return 1
		}
	}
	return 0
}

// fieldTable prepares a table that was read from m for the script.
func (b *Bridge) fieldTable(m *Member, table *glua.LTable) glua.LValue {
	if m.AnyCase {
		table.Metatable = b.readOnly.anyCase
	}
	if m.Advice != "" {
		return b.protect(table, glua.LString("cannot change "+m.Name+", which is a copy; "+m.Advice))
	}
	if table.Metatable == glua.LNil {
		table.Metatable = b.uncallable
	}
	return table
}

// protect returns a table that reads as this one does, and meets a change to it,
// or to a table in it, with the refusal.
func (b *Bridge) protect(table *glua.LTable, refusal glua.LValue) *glua.LTable {
	for key, value := table.Next(glua.LNil); key != glua.LNil; key, value = table.Next(key) {
		if inner, ok := value.(*glua.LTable); ok {
			table.RawSet(key, b.protect(inner, refusal))
		}
	}
	return b.protectKeys(table, refusal)
}

// protectKeys is protect for the table's own keys only.
func (b *Bridge) protectKeys(table *glua.LTable, refusal glua.LValue) *glua.LTable {
	meta := b.newTable(0, 7)
	meta.RawSetString("__metatable", glua.LFalse)
	meta.RawSetString("__newindex", b.readOnly.refuse)
	meta.RawSetString("__call", b.uncallable.RawGetString("__call"))
	meta.RawSetString(refusalKey, refusal)
	if table.Len() == 0 {
		meta.RawSetString("__index", table)
		meta.RawSetString("__pairs", b.readOnly.pairs)
		if own, ok := table.Metatable.(*glua.LTable); ok {
			meta.RawSetString("__tostring", own.RawGetString("__tostring"))
		}
		table = b.newTable(0, 0)
	}
	table.Metatable = meta
	return table
}

// readOnlyMeta returns the metatable of v if v is protected, or nil.
func (b *Bridge) readOnlyMeta(v glua.LValue) *glua.LTable {
	if table, ok := v.(*glua.LTable); ok {
		if meta, ok := table.Metatable.(*glua.LTable); ok && meta.RawGetString("__newindex") == b.readOnly.refuse {
			return meta
		}
	}
	return nil
}

// Unprotected returns a table that the script has given, as it can be looped over.
func (b *Bridge) Unprotected(v glua.LValue) (table *glua.LTable, ok bool) {
	table, ok = b.proxied(v).(*glua.LTable)
	return table, ok
}

// proxied returns the table that v is a proxy for, or v.
func (b *Bridge) proxied(v glua.LValue) glua.LValue {
	if meta := b.readOnlyMeta(v); meta != nil {
		if table := meta.RawGetString("__index"); table != glua.LNil {
			return table
		}
	}
	return v
}
