package bridge

import (
	"errors"
	"fmt"
	"reflect"

	glua "github.com/yuin/gopher-lua"
)

// at says under which key of a table err arose, unless it concerns the whole.
func at(key string, err error) error {
	if err == nil || errors.Is(err, errDeep) || errors.Is(err, errLarge) {
		return err
	}
	return fmt.Errorf("%.40s: %w", key, err)
}

// DecodeKey reads one key of a table, if it is there.
func (b *Bridge) DecodeKey(table *glua.LTable, key string, into any) error {
	if v := table.RawGetString(key); v != glua.LNil {
		return at(key, b.Decode(v, into))
	}
	return nil
}

// decodeList reads a list. One value alone stands for the list of it.
func (b *Bridge) decodeList(v glua.LValue, into reflect.Value) error {
	if into.SetZero(); v == glua.LNil {
		return nil
	}
	add := func(item glua.LValue) error {
		b.bytes += int64(into.Type().Elem().Size())
		into.Set(reflect.Append(into, reflect.Zero(into.Type().Elem())))
		return b.decode(item, into.Index(into.Len()-1))
	}
	table, ok := v.(*glua.LTable)
	if !ok {
		return add(v)
	}
	key, item := table.Next(glua.LNil)
	if _, named := key.(glua.LString); named {
		return add(v)
	}
	for ; key != glua.LNil; key, item = table.Next(key) {
		place := into.Len() + 1
		if key != glua.LNumber(place) {
			return fmt.Errorf("expected a list, but %s is a key where item %d is due", Describe(key), place)
		}
		if err := add(item); err != nil {
			return at(fmt.Sprint("item ", place), err)
		}
	}
	return nil
}

// eachNamed visits the entries of a table whose keys are all texts.
func eachNamed(v glua.LValue, visit func(key string, value glua.LValue) error) error {
	table, ok := v.(*glua.LTable)
	if !ok {
		return Mismatch("a table", v)
	}
	for key, value := table.Next(glua.LNil); key != glua.LNil; key, value = table.Next(key) {
		name, ok := key.(glua.LString)
		if !ok {
			return fmt.Errorf("expected a table like {name = value}, but %s has no name", Describe(value))
		}
		if err := visit(string(name), value); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bridge) decodeMap(v glua.LValue, into reflect.Value) error {
	t := into.Type()
	into.SetZero()
	return eachNamed(v, func(name string, value glua.LValue) error {
		key, item := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		if err := b.decode(glua.LString(name), key); err != nil {
			return err
		}
		if err := b.decode(value, item); err != nil {
			return at(name, err)
		}
		if into.IsNil() {
			into.Set(reflect.MakeMap(t))
		}
		b.bytes += int64(len(name)) + int64(t.Elem().Size())
		into.SetMapIndex(key, item)
		return nil
	})
}

func (b *Bridge) decodeStruct(v glua.LValue, into reflect.Value) error {
	d := b.schema.DataOf(into.Type())
	if v == glua.LNil && d.Optional {
		v = b.vm.L.CreateTable(0, 0)
	}
	err := eachNamed(v, func(name string, value glua.LValue) error {
		if findKey(d.Own, name) >= 0 {
			return nil
		}
		i := findKey(d.Keys, name)
		if word, reserved := keywords[name]; i < 0 && reserved {
			i = findKey(d.Keys, word)
		}
		if i < 0 {
			return unknownKey(d.noun(), name, d.names())
		}
		return at(name, b.decode(value, into.FieldByIndex(d.Keys[i].Field.Index)))
	})
	if err != nil {
		return err
	}
	return b.finish(d, v.(*glua.LTable), into)
}

// finish runs d's Finish, or else that of a struct that d's embeds first.
func (b *Bridge) finish(d *Data, table *glua.LTable, into reflect.Value) error {
	if d.Finish != nil {
		return d.Finish(b, table, into.Addr().Interface())
	}
	if d.Type.NumField() > 0 {
		if f := d.Type.Field(0); f.Anonymous && f.IsExported() && f.Type.Kind() == reflect.Struct {
			return b.finish(b.schema.DataOf(f.Type), table, into.Field(0))
		}
	}
	return nil
}
