package bridge

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// Data is a struct type, whose values are tables.
type Data struct {
	Type reflect.Type
	// Members lists the methods that need settings. Building the schema adds the
	// others. One that Changes its receiver changes the table.
	Members []*Member
	// ExtraKeys lists the keys that Finish reads, after the others have been read.
	ExtraKeys []Key
	Finish    func(b *Bridge, table *glua.LTable, into any) error
	// Prepare returns the table to read in place of the one given, which Finish still gets.
	Prepare func(b *Bridge, table *glua.LTable) (*glua.LTable, error)
	// Amend changes the table that has been made of v.
	Amend func(table *glua.LTable, v reflect.Value)
	// Hidden is a key of the struct's that its tables do not have.
	Hidden string
	// Optional means that nil reads as an empty table.
	Optional bool
	// NilKeys are further keys that read as nil; any other unknown key is an error.
	NilKeys []string

	Keys []Key // of the struct's fields
}

// A Key is one key of a struct's table.
type Key struct {
	Name string
	Lua  string // the type, as an annotation names it, if Field does not say
	// Field is the struct's field, if there is one, and Owner declares it.
	Field reflect.StructField
	Owner reflect.Type
}

// KeysOf returns the keys of a struct type: its exported fields, under their
// JSON names or else in snake_case.
func KeysOf(t reflect.Type) (keys []Key) {
	for _, f := range reflect.VisibleFields(t) {
		owner, reachable := t, f.IsExported() && !f.Anonymous
		for _, i := range f.Index[:len(f.Index)-1] {
			if owner = owner.Field(i).Type; owner.Kind() != reflect.Struct {
				reachable = false
				break
			}
		}
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			name = f.Name
		}
		if reachable {
			keys = append(keys, Key{Name: Snake(name), Field: f, Owner: owner})
		}
	}
	return keys
}

func findKey(keys []Key, name string) int {
	return slices.IndexFunc(keys, func(k Key) bool { return k.Name == name })
}

func (d *Data) names() (known []string) {
	for _, k := range slices.Concat(d.Keys, d.ExtraKeys) {
		if !slices.Contains(known, k.Name) {
			known = append(known, k.Name)
		}
	}
	return known
}

func (d *Data) noun() string {
	if d.Type.Name() == "" {
		return "this table"
	}
	return "this " + strings.ReplaceAll(Snake(d.Type.Name()), "_", " ") + " table"
}

var stringerType = reflect.TypeFor[fmt.Stringer]()

// dataMetatable gives a struct's tables their methods, and refuses to read a
// key that they cannot have.
func (b *Bridge) dataMetatable(d *Data) *glua.LTable {
	if meta := b.metas[d.Type]; meta != nil {
		return meta
	}
	meta := b.vm.Sealed(b.vm.L.NewFunction(func(l *glua.LState) int {
		l.Push(b.indexData(d, l.Get(1), l.Get(2)))
		return 1
	}))
	meta.RawSetString("__call", b.uncallable.RawGetString("__call"))
	if d.Type.Implements(stringerType) {
		meta.RawSetString("__tostring", b.vm.L.NewFunction(func(l *glua.LState) int {
			l.Push(glua.LString(b.receiver(d, l.Get(1)).Interface().(fmt.Stringer).String()))
			return 1
		}))
	}
	b.metas[d.Type] = meta
	return meta
}

func (b *Bridge) indexData(d *Data, table, key glua.LValue) glua.LValue {
	name, ok := key.(glua.LString)
	if !ok || findKey(d.Keys, string(name)) >= 0 || findKey(d.ExtraKeys, string(name)) >= 0 || slices.Contains(d.NilKeys, string(name)) {
		return glua.LNil
	}
	known := d.names()
	for _, m := range d.Members {
		switch {
		case m.Name != string(name):
			known = append(known, m.Name)
		case m.Field:
			return b.field(m, b.receiver(d, table))
		default:
			return b.dataMethod(d, m)
		}
	}
	b.Must(unknownKey(d.noun(), string(name), known))
	return glua.LNil
}

// receiver reads a table as a pointer to d's struct.
func (b *Bridge) receiver(d *Data, table glua.LValue) reflect.Value {
	v := reflect.New(d.Type)
	b.Must(b.Decode(table, v.Interface()))
	return v
}

func (b *Bridge) dataMethod(d *Data, m *Member) *glua.LFunction {
	if b.methods[m] == nil {
		b.methods[m] = b.vm.L.NewFunction(func(l *glua.LState) int {
			table, ok := b.proxied(l.Get(1)).(*glua.LTable)
			if !ok || table.Metatable != b.metas[d.Type] {
				b.Must(needsColon(m))
			}
			if m.Changes {
				b.Must(b.lostChange(l.Get(1)))
			}
			b.Scope = nil
			receiver := b.receiver(d, table)
			results := b.call(m, receiver)
			if m.Changes {
				b.writeBack(d, table, receiver)
			}
			return b.push(results)
		})
	}
	return b.methods[m]
}

// writeBack makes table hold v in place of what it held.
func (b *Bridge) writeBack(d *Data, table *glua.LTable, v reflect.Value) {
	changed := b.encode(v, 0).(*glua.LTable)
	for _, name := range d.names() {
		_, err := b.vm.Call(context.Background(), b.rawset, table, glua.LString(name), changed.RawGetString(name))
		b.Must(err)
	}
}
