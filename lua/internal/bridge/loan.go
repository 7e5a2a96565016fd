package bridge

import (
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// A pool holds one class's objects for hooks, which are used again and again.
type pool struct {
	objects []*object
	used    int
	beyond  map[any]*object // those in use past the first few
}

// searched is how many objects of a pool are found without its map.
const searched = 8

// A loan holds the Fixed fields that hooks have read from a pooled object.
// They lie in a table, where Lua finds them without a call, and are brought up
// to date whenever the object is lent.
type loan struct {
	name   string // what the class's Like said of the value that it last served
	table  *glua.LTable
	meta   glua.LValue
	fields []loanField
}

type loanField struct {
	member *Member
	value  glua.LValue
}

func (l *loan) keep(m *Member, value glua.LValue) {
	if l.table == nil {
		return
	}
	for _, f := range l.fields {
		if f.member == m {
			return
		}
	}
	l.fields = append(l.fields, loanField{m, value})
	l.table.RawSetString(m.Name, value)
}

// Lend is [Bridge.ToLua] for the arguments of a hook in a frozen VM. It
// allocates nothing for a live value. From then until [Bridge.Reclaim], objects
// are on loan, and those that the script made as it loaded are out of its reach.
func (b *Bridge) Lend(v any) glua.LValue {
	b.objects.lending, b.Scope = true, nil
	t := reflect.TypeOf(v)
	c := b.objects.lastLent
	if c == nil || c.Type != t {
		i := slices.IndexFunc(b.schema.Classes, func(c *Class) bool { return c.Type == t })
		if i < 0 || t.Kind() != reflect.Pointer {
			return b.ToLua(v)
		}
		c = b.schema.Classes[i]
		b.objects.lastLent = c
	}
	if reflect.ValueOf(v).IsNil() {
		return b.ToLua(v)
	}
	return &b.lend(c, v).LUserData
}

// ReadOnly returns v, if it is a table, as one whose keys cannot be set. The error
// says why.
func (b *Bridge) ReadOnly(v glua.LValue, why string) glua.LValue {
	if table, ok := v.(*glua.LTable); ok {
		v = b.protectKeys(table, glua.LString(why))
		b.settle()
	}
	return v
}

// Reclaim takes back every object that is on loan.
func (b *Bridge) Reclaim() {
	b.objects.lending, b.readOnly.held = false, nil
	b.values, b.bytes = 0, 0 // or the next hook would pay
	for _, p := range b.objects.inUse {
		for _, o := range p.objects[:p.used] {
			o.value = nil
		}
		if p.used > searched {
			p.objects, p.beyond = p.objects[:searched:searched], nil
		}
		p.used = 0
	}
	b.objects.inUse = b.objects.inUse[:0]
}

// Object returns the object for v, a value of class c, without reflection.
func (b *Bridge) Object(c *Class, v any) glua.LValue { return &b.wrap(c, v).LUserData }

func (b *Bridge) lend(c *Class, v any) *object {
	if b.objects.pools == nil {
		b.objects.pools = make([]pool, len(b.schema.Classes))
	}
	p := &b.objects.pools[c.slot]
	for _, o := range p.objects[:min(p.used, searched)] {
		if o.value == v {
			b.refresh(o) // the engine may have used a roll again since
			return o
		}
	}
	if p.used >= searched {
		return b.lendBeyond(p, c, v)
	}
	if p.used == len(p.objects) {
		o := b.newObject(c, nil)
		b.addLoan(o)
		p.objects = append(p.objects, o)
	}
	if p.used == 0 {
		b.objects.inUse = append(b.objects.inUse, p)
	}
	o := p.objects[p.used]
	p.used++
	o.value, o.copy = v, false
	if c.Like != nil {
		b.chooseLoan(o, c.Like(v))
	}
	b.refresh(o)
	return o
}

func (b *Bridge) refresh(o *object) {
	for i := range o.loan.fields {
		f := &o.loan.fields[i]
		if value := f.member.Get(b, o.value); value != f.value {
			f.value = value
			o.loan.table.RawSetString(f.member.Name, value)
		}
	}
}

// lendBeyond makes an object that serves for this loan only.
func (b *Bridge) lendBeyond(p *pool, c *Class, v any) *object {
	if o := p.beyond[v]; o != nil {
		return o
	}
	if p.beyond == nil {
		p.beyond = map[any]*object{}
	}
	b.bytes += 4 * objectBytes // with its loan, and its places in the pool
	o := b.newObject(c, v)
	o.loan = &loan{}
	p.objects, p.beyond[v] = append(p.objects, o), o
	p.used++
	return o
}

// chooseLoan gives o the loan that last served this name, which has the least to
// bring up to date.
func (b *Bridge) chooseLoan(o *object, name string) {
	for _, l := range o.loans {
		if l.name == name {
			o.loan, o.Metatable = l, l.meta
			return
		}
	}
	if len(o.loans) < searched {
		b.addLoan(o)
	}
	o.loan.name = name
}

func (b *Bridge) addLoan(o *object) {
	table := b.vm.L.CreateTable(0, 4)
	table.Metatable = b.metatable(b.vm.L.NewFunction(func(l *glua.LState) int {
		l.Push(b.index(o, l.Get(2)))
		return 1
	}))
	meta := b.metatable(table)
	for _, event := range []string{"__newindex", "__eq", "__tostring", "__pairs", "__call"} {
		meta.RawSetString(event, b.shared.RawGetString(event))
	}
	o.loan, o.Metatable = &loan{table: table, meta: meta}, meta
	o.loans = append(o.loans, o.loan)
}
