package bridge

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"weak"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/names"
)

// An object is the userdata for a live value. While a script holds one, its
// value has no other, so that objects compare with == and serve as keys.
type object struct {
	glua.LUserData
	class  *Class
	value  any
	scope  any
	copy   bool        // it was read from a field, and changing it would change nothing
	cache  *fieldCache // nil unless it is for hooks
	caches []*fieldCache
}

type identity struct {
	class   *Class
	address uintptr
}

type objects struct {
	kept      map[identity]weak.Pointer[object]
	sweepAt   int
	inHook    bool
	lastClass *Class // most hooks in a row take the same
	pools     []pool // by class
	inUse     []*pool
}

const objectBytes = 128

// wrap returns the object for v, which is a value of class c.
func (b *Bridge) wrap(c *Class, v any) *object {
	if b.objects.inHook {
		return b.fromPool(c, v)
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
	case o.class.Weigh == nil || o.cache != nil:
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
	case b.objects.inHook && o.cache == nil && !o.class.Immutable:
		return fmt.Errorf("this %s was made as the rules loaded, so a hook cannot use it; "+
			"keep what a rule remembers in vars, and roll with dice.roll", o.class.Noun)
	}
	return nil
}

func (b *Bridge) objectMetatable() *glua.LTable {
	state := b.vm.L
	meta := b.vm.Sealed(state.NewFunction(func(l *glua.LState) int {
		l.Push(b.index(objectOf(l.Get(1)), l.Get(2)))
		return 1
	}))
	meta.RawSetString("__newindex", state.NewFunction(func(l *glua.LState) int {
		b.Must(b.store(objectOf(l.Get(1)), l.Get(2), l.Get(3)))
		return 0
	}))
	meta.RawSetString("__eq", state.NewFunction(func(l *glua.LState) int {
		x, y := objectOf(l.Get(1)), objectOf(l.Get(2))
		l.Push(glua.LBool(x.class == y.class && x.value == y.value))
		return 1
	}))
	meta.RawSetString("__tostring", state.NewFunction(func(l *glua.LState) int {
		o := objectOf(l.Get(1))
		b.Must(b.usable(o))
		l.Push(glua.LString(o.text()))
		return 1
	}))
	meta.RawSetString("__pairs", state.NewFunction(func(l *glua.LState) int {
		c := objectOf(l.Get(1)).class
		b.Must(fmt.Errorf("cannot loop over a %s; %s", c.Noun, cmp.Or(c.Loop, "read its fields by name")))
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
	b.Must(b.usable(o))
	name, ok := key.(glua.LString)
	if !ok {
		b.Must(fmt.Errorf("a %s is read by name, not by %s", o.class.Noun, Describe(key)))
	}
	if o.class.Index != nil {
		b.Stateful = true
		return o.class.Index(b, o.value, string(name))
	}
	m, has := o.class.find(o.value, string(name))
	if m == nil {
		b.Must(o.class.unknown(string(name)))
	}
	if !m.Field {
		return b.method(m)
	}
	switch b.Stateful = b.Stateful || !m.Fixed && !m.Stateless; {
	case !has:
		return glua.LNil
	case m.Len != nil && b.vm.OnlyMeasured():
		return b.vm.Length(Int(m.Len(o.value)))
	case m.Get != nil:
		b.Scope = o.scope
		value := m.Get(b, o.value)
		if m.Fixed && o.cache != nil {
			o.cache.keep(m, value)
		}
		if o.cache == nil {
			b.chargeConverted()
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
		b.Stateful = true
		return o.class.Store(b, o.value, string(name), value)
	}
	advice := "what a rule remembers goes in vars"
	if m, _ := o.class.find(o.value, "set_"+string(name)); m != nil {
		advice = "call :" + m.Name + "(...)"
	} else if m, _ := o.class.find(o.value, string(name)); m != nil {
		advice = cmp.Or(m.Advice, "it is only for reading")
	}
	return fmt.Errorf("cannot set %.*q of a %s; %s", names.MaxLength, string(name), o.class.Noun, advice)
}

// A pool holds one class's objects for hooks to reuse, so that a hook allocates none.
type pool struct {
	objects  []*object
	used     int
	overflow map[any]*object // those in use past the first few
}

// maxScanned is how many objects of a pool are found without its map.
const maxScanned = 8

// A fieldCache holds the Fixed fields that hooks have read from a pooled object.
// They are in a table, where Lua finds them without a call, and are refreshed
// whenever the object is given a value.
type fieldCache struct {
	name   string // the class's CacheKey for the value that it last served
	table  *glua.LTable
	meta   glua.LValue
	fields []cachedField
}

type cachedField struct {
	member *Member
	value  glua.LValue
}

func (l *fieldCache) keep(m *Member, value glua.LValue) {
	if l.table == nil {
		return
	}
	for _, f := range l.fields {
		if f.member == m {
			return
		}
	}
	l.fields = append(l.fields, cachedField{m, value})
	l.table.RawSetString(m.Name, value)
}

// HookArg is [Bridge.ToLua] for the arguments of a hook in a frozen VM. It
// allocates nothing for a live value. From then until [Bridge.EndHook], objects
// come from the pools, and the script cannot use those that it made as it loaded.
func (b *Bridge) HookArg(v any) glua.LValue {
	b.objects.inHook, b.Scope = true, nil
	t := reflect.TypeOf(v)
	c := b.objects.lastClass
	if c == nil || c.Type != t {
		i := slices.IndexFunc(b.schema.Classes, func(c *Class) bool { return c.Type == t })
		if i < 0 || t.Kind() != reflect.Pointer {
			return b.ToLua(v)
		}
		c = b.schema.Classes[i]
		b.objects.lastClass = c
	}
	if reflect.ValueOf(v).IsNil() {
		return b.ToLua(v)
	}
	return &b.fromPool(c, v).LUserData
}

// ReadOnly returns v, if it is a table, as one whose keys cannot be set. The error
// says why.
func (b *Bridge) ReadOnly(v glua.LValue, why string) glua.LValue {
	if table, ok := v.(*glua.LTable); ok {
		v = b.protectKeys(table, glua.LString(why))
		b.chargeConverted()
	}
	return v
}

// EndHook returns every object to its pool.
func (b *Bridge) EndHook() {
	b.objects.inHook, b.readOnly.held = false, nil
	b.values, b.bytes = 0, 0 // or the next hook would pay
	for _, p := range b.objects.inUse {
		for _, o := range p.objects[:p.used] {
			o.value = nil
		}
		if p.used > maxScanned {
			p.objects, p.overflow = p.objects[:maxScanned:maxScanned], nil
		}
		p.used = 0
	}
	b.objects.inUse = b.objects.inUse[:0]
}

// Object returns the object for v, a value of class c, without reflection.
func (b *Bridge) Object(c *Class, v any) glua.LValue { return &b.wrap(c, v).LUserData }

func (b *Bridge) fromPool(c *Class, v any) *object {
	if b.objects.pools == nil {
		b.objects.pools = make([]pool, len(b.schema.Classes))
	}
	p := &b.objects.pools[c.slot]
	for _, o := range p.objects[:min(p.used, maxScanned)] {
		if o.value == v {
			b.refresh(o) // the engine may have used a roll again since
			return o
		}
	}
	if p.used >= maxScanned {
		return b.overflowObject(p, c, v)
	}
	if p.used == len(p.objects) {
		o := b.newObject(c, nil)
		b.addCache(o)
		p.objects = append(p.objects, o)
	}
	if p.used == 0 {
		b.objects.inUse = append(b.objects.inUse, p)
	}
	o := p.objects[p.used]
	p.used++
	o.value, o.copy = v, false
	if c.CacheKey != nil {
		b.chooseCache(o, c.CacheKey(v))
	}
	b.refresh(o)
	return o
}

func (b *Bridge) refresh(o *object) {
	for i := range o.cache.fields {
		f := &o.cache.fields[i]
		if value := f.member.Get(b, o.value); value != f.value {
			f.value = value
			o.cache.table.RawSetString(f.member.Name, value)
		}
	}
}

// overflowObject makes an object that serves this hook only, and is not reused.
func (b *Bridge) overflowObject(p *pool, c *Class, v any) *object {
	if o := p.overflow[v]; o != nil {
		return o
	}
	if p.overflow == nil {
		p.overflow = map[any]*object{}
	}
	b.bytes += 4 * objectBytes // with its cache, and its places in the pool
	o := b.newObject(c, v)
	o.cache = &fieldCache{}
	p.objects, p.overflow[v] = append(p.objects, o), o
	p.used++
	return o
}

// chooseCache reuses the field cache last used for this name, such as a combatant's:
// fewer of its fields are stale.
func (b *Bridge) chooseCache(o *object, name string) {
	for _, l := range o.caches {
		if l.name == name {
			o.cache, o.Metatable = l, l.meta
			return
		}
	}
	if len(o.caches) < maxScanned {
		b.addCache(o)
	}
	o.cache.name = name
}

func (b *Bridge) addCache(o *object) {
	table := b.vm.L.CreateTable(0, 4)
	table.Metatable = b.vm.Sealed(b.vm.L.NewFunction(func(l *glua.LState) int {
		l.Push(b.index(o, l.Get(2)))
		return 1
	}))
	meta := b.vm.Sealed(table)
	for _, event := range []string{"__newindex", "__eq", "__tostring", "__pairs", "__call"} {
		meta.RawSetString(event, b.shared.RawGetString(event))
	}
	o.cache, o.Metatable = &fieldCache{table: table, meta: meta}, meta
	o.caches = append(o.caches, o.cache)
}
