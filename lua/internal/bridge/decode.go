package bridge

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"

	glua "github.com/yuin/gopher-lua"
)

// Limits on what is read at once.
const (
	maxDepth  = 32
	maxValues = 200_000
	maxBytes  = 16 << 20
)

var (
	errDeep  = fmt.Errorf("a table holds itself, or tables lie more than %d deep", maxDepth)
	errLarge = errors.New("the table is too large")
)

// Decode reads v into what into points to. It refuses a key that the type
// lacks, and a value of the wrong kind. Keys that are left out stay as they were.
func (b *Bridge) Decode(v glua.LValue, into any) error {
	target := reflect.ValueOf(into)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return fmt.Errorf("cannot read into %T", into)
	}
	err := b.decode(v, target.Elem())
	if b.depth == 0 {
		b.chargeConverted()
	}
	return err
}

func (b *Bridge) decode(v glua.LValue, into reflect.Value) error {
	b.values++
	switch {
	case b.depth > 2*maxDepth:
		return errDeep
	case b.values > maxValues || b.bytes > maxBytes:
		return errLarge
	}
	b.depth++
	defer func() { b.depth-- }()

	v = b.proxied(v)
	t := into.Type()
	if b.codingOf(t).isLua {
		if !reflect.TypeOf(v).AssignableTo(t) {
			return Mismatch("a "+reflect.Zero(t).Interface().(glua.LValue).Type().String(), v)
		}
		into.Set(reflect.ValueOf(v))
		return nil
	}
	if f := b.schema.forms[t]; f != nil && f.Read != nil {
		value, err := f.Read(b, v)
		if err != nil {
			return err
		}
		if value != nil {
			into.Set(reflect.ValueOf(value))
			return nil
		}
	}
	if c := b.schema.classes[t]; c != nil {
		return b.decodeLive(c, v, into)
	}
	if c := b.schema.classes[reflect.PointerTo(t)]; c != nil {
		pointer := reflect.New(c.Type).Elem()
		if err := b.decodeLive(c, v, pointer); err != nil {
			return err
		}
		into.Set(pointer.Elem())
		return nil
	}
	if reader, ok := into.Addr().Interface().(encoding.TextUnmarshaler); ok {
		if word, ok := v.(glua.LString); ok {
			return reader.UnmarshalText([]byte(word))
		}
		if b.codingOf(t).isWord {
			return Mismatch("a word", v)
		}
	}
	return b.decodePlain(v, into)
}

func (b *Bridge) decodeLive(c *Class, v glua.LValue, into reflect.Value) error {
	o := objectOf(v)
	if o == nil || o.class != c.root() {
		return Mismatch("a "+c.Noun, v)
	}
	if err := b.usable(o); err != nil {
		return err
	}
	value, ok := c.as(o.value)
	if !ok {
		return fmt.Errorf("%s is not a %s", o.text(), c.Noun)
	}
	into.Set(value)
	return nil
}

func (b *Bridge) decodePlain(v glua.LValue, into reflect.Value) error {
	if into.CanInt() || into.CanUint() || into.CanFloat() {
		return b.decodeNumber(v, into)
	}
	switch into.Kind() {
	case reflect.Bool:
		truth, ok := v.(glua.LBool)
		if !ok {
			return Mismatch("true or false", v)
		}
		into.SetBool(bool(truth))
		return nil
	case reflect.String:
		return b.decodeText(v, into)
	case reflect.Pointer:
		if into.SetZero(); v == glua.LNil {
			return nil
		}
		into.Set(reflect.New(into.Type().Elem()))
		return b.decode(v, into.Elem())
	case reflect.Slice:
		return b.decodeList(v, into)
	case reflect.Map:
		return b.decodeMap(v, into)
	case reflect.Struct:
		return b.decodeStruct(v, into)
	case reflect.Func:
		return b.decodeHook(v, into)
	case reflect.Interface:
		if into.NumMethod() == 0 {
			return b.decodeAny(v, into)
		}
	}
	return fmt.Errorf("a script cannot give a %s", into.Type())
}

func (b *Bridge) decodeNumber(v glua.LValue, into reflect.Value) error {
	number, ok := v.(glua.LNumber)
	if !ok {
		return Mismatch("a number", v)
	}
	if into.CanFloat() {
		into.SetFloat(float64(number))
		return nil
	}
	n, err := b.vm.Whole(v)
	switch {
	case err != nil:
		return err
	case into.CanInt() && !into.OverflowInt(int64(n)):
		into.SetInt(int64(n))
	case into.CanUint() && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	default:
		return fmt.Errorf("%d is out of range", n)
	}
	return nil
}

func (b *Bridge) decodeText(v glua.LValue, into reflect.Value) error {
	if text, ok := v.(glua.LString); ok {
		b.values += int64(len(text) / 64)
		into.SetString(string(text))
		return nil
	}
	o := objectOf(v)
	if o == nil || o.class.Text == nil {
		return Mismatch("a text", v)
	}
	if err := b.usable(o); err != nil {
		return err
	}
	into.SetString(o.text())
	return nil
}

func (b *Bridge) decodeHook(v glua.LValue, into reflect.Value) error {
	fn, ok := v.(*glua.LFunction)
	switch {
	case !ok:
		return Mismatch("a function", v)
	case b.Hook == nil:
		return errors.New("only a script of house rules can give a function here")
	}
	hook, err := b.Hook(fn, into.Type())
	if err != nil {
		return err
	}
	made := reflect.ValueOf(hook)
	if !made.IsValid() || !made.Type().AssignableTo(into.Type()) {
		return fmt.Errorf("a script cannot give a %s", into.Type())
	}
	into.Set(made)
	return nil
}

// decodeAny reads v as encoding/json would: a float64, a string, a bool, a
// []any or a map[string]any.
func (b *Bridge) decodeAny(v glua.LValue, into reflect.Value) error {
	var like any
	switch v := v.(type) {
	case *glua.LNilType:
		into.SetZero()
		return nil
	case glua.LNumber:
		like = 0.0
	case glua.LBool:
		like = false
	case glua.LString:
		b.bytes += int64(len(v))
		like = ""
	case *glua.LTable:
		if like = map[string]any(nil); v.Len() > 0 {
			like = []any(nil)
		}
	default:
		return Mismatch("a number, a text, a boolean or a table", v)
	}
	value := reflect.New(reflect.TypeOf(like)).Elem()
	err := b.decodePlain(v, value)
	into.Set(value)
	return err
}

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
	read := v
	if table, ok := v.(*glua.LTable); ok && d.Prepare != nil {
		var err error
		if read, err = d.Prepare(b, table); err != nil {
			return err
		}
	}
	err := eachNamed(read, func(name string, value glua.LValue) error {
		if findKey(d.ExtraKeys, name) >= 0 {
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
