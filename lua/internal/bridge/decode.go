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
		b.settle()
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

	v = b.behind(v)
	t := into.Type()
	if t.Implements(valueType) {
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
		if IsWord(t) {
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
