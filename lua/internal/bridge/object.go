package bridge

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"weak"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/names"
)

// An object is the userdata for a live value. While a script holds one, its
// value has no other, so that objects compare with == and serve as keys.
type object struct {
	glua.LUserData
	class *Class
	value any
	scope any
	copy  bool  // it was read from a field, and changing it would change nothing
	loan  *loan // nil unless it is for hooks
	loans []*loan
}

type identity struct {
	class   *Class
	address uintptr
}

type objects struct {
	kept     map[identity]weak.Pointer[object]
	sweepAt  int
	lending  bool
	lastLent *Class // most hooks in a row take the same
	pools    []pool // by class
	inUse    []*pool
}

const objectBytes = 128

// wrap returns the object for v, which is a value of class c.
func (b *Bridge) wrap(c *Class, v any) *object {
	if b.objects.lending {
		return b.lend(c, v)
	}
	b.bytes += objectBytes
	if c.Type.Kind() != reflect.Pointer {
		return b.newObject(c, v)
	}
	all, id := &b.objects, identity{c, reflect.ValueOf(v).Pointer()}
	if o := all.kept[id].Value(); o != nil {
		return o
	}
	if all.kept == nil {
		all.kept = map[identity]weak.Pointer[object]{}
	}
	if len(all.kept) > all.sweepAt {
		maps.DeleteFunc(all.kept, func(_ identity, p weak.Pointer[object]) bool { return p.Value() == nil })
		all.sweepAt = 2*len(all.kept) + 1024
	}
	o := b.newObject(c, v)
	all.kept[id] = weak.Make(o)
	return o
}

func (b *Bridge) newObject(c *Class, v any) *object {
	o := &object{class: c, value: v, scope: b.Scope}
	o.Value, o.Metatable = o, b.shared
	return o
}

// foreignBytes is the weight of a userdata that is not an object.
const foreignBytes = 1024

func weigh(data *glua.LUserData) int64 {
	switch o := objectOf(data); {
	case o == nil:
		return foreignBytes
	case o.class.Weigh == nil || o.loan != nil:
		return 2 * objectBytes
	default:
		return int64(o.class.Weigh(o.value))
	}
}

func objectOf(v glua.LValue) *object {
	if data, ok := v.(*glua.LUserData); ok {
		o, _ := data.Value.(*object)
		return o
	}
	return nil
}

// usable reports why the script may not use o now, or nil.
func (b *Bridge) usable(o *object) error {
	switch {
	case o.value == nil:
		return fmt.Errorf("this %s was only good until its hook returned", o.class.Noun)
	case b.objects.lending && o.loan == nil && !o.class.Immutable:
		return fmt.Errorf("this %s was made as the rules loaded, so a hook cannot use it; "+
			"keep what a rule remembers in vars, and roll with dice.roll", o.class.Noun)
	}
	return nil
}

func (b *Bridge) objectMetatable() *glua.LTable {
	state := b.vm.L
	meta := b.metatable(state.NewFunction(func(l *glua.LState) int {
		l.Push(b.index(objectOf(l.Get(1)), l.Get(2)))
		return 1
	}))
	meta.RawSetString("__newindex", state.NewFunction(func(l *glua.LState) int {
		b.must(b.store(objectOf(l.Get(1)), l.Get(2), l.Get(3)))
		return 0
	}))
	meta.RawSetString("__eq", state.NewFunction(func(l *glua.LState) int {
		x, y := objectOf(l.Get(1)), objectOf(l.Get(2))
		l.Push(glua.LBool(x.class == y.class && x.value == y.value))
		return 1
	}))
	meta.RawSetString("__tostring", state.NewFunction(func(l *glua.LState) int {
		o := objectOf(l.Get(1))
		b.must(b.usable(o))
		l.Push(glua.LString(o.text()))
		return 1
	}))
	meta.RawSetString("__pairs", state.NewFunction(func(l *glua.LState) int {
		c := objectOf(l.Get(1)).class
		b.must(fmt.Errorf("cannot loop over a %s; %s", c.Noun, cmp.Or(c.Loop, "read its fields by name")))
		return 0
	}))
	return meta
}

func (o *object) text() string {
	if o.class.Text != nil {
		return o.class.Text(o.value)
	}
	if s, ok := o.value.(fmt.Stringer); ok {
		return s.String()
	}
	return o.class.Noun
}

func (b *Bridge) index(o *object, key glua.LValue) glua.LValue {
	b.must(b.usable(o))
	name, ok := key.(glua.LString)
	if !ok {
		b.must(fmt.Errorf("a %s is read by name, not by %s", o.class.Noun, Describe(key)))
	}
	if o.class.Index != nil {
		return o.class.Index(b, o.value, string(name))
	}
	m, has := o.class.find(o.value, string(name))
	switch {
	case m == nil:
		b.must(o.class.unknown(string(name)))
	case !m.Field:
		return b.method(m)
	case !has:
		return glua.LNil
	case m.Get != nil:
		b.Scope = o.scope
		value := m.Get(b, o.value)
		if m.Fixed && o.loan != nil {
			o.loan.keep(m, value)
		}
		if o.loan == nil {
			b.settle()
		}
		return value
	}
	b.Scope = o.scope
	receiver, _ := m.class.as(o.value)
	value := b.field(m, receiver)
	b.chargeWork(o.class, o.value, m)
	if read := objectOf(value); read != nil {
		read.copy = true
	}
	return value
}

func unknownKey(owner, key string, known []string) error {
	return fmt.Errorf("%s has no %.*q%s", owner, names.MaxLength, key, names.Hint(key, known))
}

func (b *Bridge) store(o *object, key, value glua.LValue) error {
	if err := b.usable(o); err != nil {
		return err
	}
	name, ok := key.(glua.LString)
	if !ok {
		return fmt.Errorf("a %s is set by name, not by %s", o.class.Noun, Describe(key))
	}
	if o.class.Store != nil {
		return o.class.Store(b, o.value, string(name), value)
	}
	advice := "what a rule remembers goes in vars"
	if m, _ := o.class.find(o.value, "set_"+string(name)); m != nil {
		advice = "call :" + m.Name + "(...)"
	} else if m, _ := o.class.find(o.value, string(name)); m != nil {
		advice = cmp.Or(m.Instead, "it is only for reading")
	}
	return fmt.Errorf("cannot set %.*q of a %s; %s", names.MaxLength, string(name), o.class.Noun, advice)
}
