package bridge

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// ToLua returns v as scripts see it. Tables are copies, and a map's is in the
// order of its keys. What cannot be converted, such as a function, is nil. A value that
// holds itself raises an error.
func (b *Bridge) ToLua(v any) glua.LValue {
	value := b.encode(reflect.ValueOf(v), 0)
	b.chargeConverted()
	return value
}

// chargedEvery is how many values are converted before the budget is asked.
const chargedEvery = 1024

var marshalerType = reflect.TypeFor[encoding.TextMarshaler]()

// IsWord reports whether scripts see values of t as their text. A rating has a
// text too, but is a number, so that it adds and compares.
func IsWord(t reflect.Type) bool {
	return t.Kind() != reflect.Int && t.Kind() != reflect.Pointer && t.Implements(marshalerType)
}

// A coding is what decides how the values of one type are converted.
type coding struct {
	isLua, isWord bool
	form          *Form
	class         *Class // of the type or, for a struct, of a pointer to it
}

// codingOf works a coding out once, since reflection is slow to say what a type implements.
func (b *Bridge) codingOf(t reflect.Type) *coding {
	c := b.codings[t]
	if c == nil {
		c = &coding{isLua: t.Implements(valueType), isWord: IsWord(t), form: b.schema.forms[t], class: b.schema.classes[t]}
		if c.class == nil && t.Kind() == reflect.Struct {
			c.class = b.schema.classes[reflect.PointerTo(t)]
		}
		b.codings[t] = c
	}
	return c
}

func (b *Bridge) encode(v reflect.Value, depth int) glua.LValue {
	if !v.IsValid() {
		return glua.LNil
	}
	if depth > 4*maxDepth {
		b.Must(errDeep)
	}
	if b.values++; b.values > chargedEvery {
		b.chargeConverted()
	}
	switch kind, as := v.Kind(), b.codingOf(v.Type()); {
	case (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil():
		return glua.LNil
	case as.isLua:
		return v.Interface().(glua.LValue)
	case kind == reflect.Interface:
		return b.encode(v.Elem(), depth)
	case as.form != nil && as.form.Write != nil:
		return as.form.Write(b, v.Interface())
	case as.class != nil:
		return &b.encodeLive(as.class, v).LUserData
	case as.isWord:
		text, err := v.Interface().(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return glua.LNil
		}
		return b.Text(string(text))
	}
	return b.encodePlain(v, depth)
}

// encodeLive returns the object for v, which is of class c or is what c points to.
func (b *Bridge) encodeLive(c *Class, v reflect.Value) *object {
	if v.Type() != c.Type {
		own := reflect.New(v.Type())
		own.Elem().Set(v)
		return b.wrap(c, own.Interface())
	}
	if c.Base != nil {
		v = v.Elem().Field(0)
	}
	return b.wrap(c.root(), v.Interface())
}

func (b *Bridge) encodePlain(v reflect.Value, depth int) glua.LValue {
	switch {
	case v.CanInt():
		return Int(int(v.Int()))
	case v.CanUint():
		return glua.LNumber(v.Uint())
	case v.CanFloat():
		return glua.LNumber(v.Float())
	}
	switch v.Kind() {
	case reflect.Bool:
		return glua.LBool(v.Bool())
	case reflect.String:
		b.bytes += int64(v.Len())
		return glua.LString(v.String())
	case reflect.Pointer:
		return b.encode(v.Elem(), depth+1)
	case reflect.Slice, reflect.Array:
		list := b.newTable(v.Len(), 0)
		for i := range v.Len() {
			list.RawSetInt(i+1, b.encode(v.Index(i), depth+1))
		}
		return list
	case reflect.Map:
		return b.encodeMap(v, depth)
	case reflect.Struct:
		d := b.schema.DataOf(v.Type())
		table := b.newTable(0, len(d.Keys))
		for _, k := range d.Keys {
			table.RawSetString(k.Name, b.encode(v.FieldByIndex(k.Field.Index), depth+1))
		}
		if d.Amend != nil {
			d.Amend(table, v)
		}
		table.Metatable = b.dataMetatable(d)
		return table
	}
	return glua.LNil
}

func (b *Bridge) encodeMap(v reflect.Value, depth int) glua.LValue {
	keys := v.MapKeys()
	text := func(key reflect.Value) string { return fmt.Sprint(key.Interface()) }
	slices.SortFunc(keys, func(x, y reflect.Value) int { return cmp.Compare(text(x), text(y)) })
	table := b.newTable(0, len(keys))
	for _, key := range keys {
		table.RawSetString(text(key), b.encode(v.MapIndex(key), depth+1))
	}
	return table
}

// keyBytes is the room that one named key takes in a table.
const keyBytes = 96

func (b *Bridge) newTable(listed, named int) *glua.LTable {
	b.bytes += tableBytes + int64(named)*keyBytes
	table := b.vm.L.CreateTable(listed, named)
	if b.objects.inHook {
		table.Metatable = b.uncallable // which marks it as a copy
	}
	return table
}
