package bridge

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// callSteps is what a call into Go costs, besides its conversions.
const callSteps = 10

// Func returns a Go function as a Lua one. Its arguments are read as by
// [Bridge.Decode], and if its last result is an error, that is raised.
func (b *Bridge) Func(name string, fn any) (glua.LValue, error) {
	v := reflect.ValueOf(fn)
	if v.Kind() != reflect.Func || v.IsNil() {
		return nil, fmt.Errorf("%s must be a function, not %T", name, fn)
	}
	m := &Member{Name: name}
	m.bind(v, false)
	for _, t := range slices.Concat(m.In, m.Out) {
		if !convertible(t, 0) {
			return nil, fmt.Errorf("%s takes or returns a %s, which is not a plain value", name, t)
		}
	}
	return b.function(m, nil), nil
}

// convertible reports whether values of t can be converted.
func convertible(t reflect.Type, depth int) bool {
	if t.Implements(valueType) || depth > maxDepth {
		return true
	}
	switch t.Kind() {
	case reflect.Map:
		return t.Key().Kind() == reflect.String && convertible(t.Elem(), depth+1)
	case reflect.Pointer, reflect.Slice:
		return convertible(t.Elem(), depth+1)
	case reflect.Interface:
		return t.NumMethod() == 0
	case reflect.Func, reflect.Chan, reflect.Array, reflect.UnsafePointer, reflect.Complex64, reflect.Complex128:
		return false
	}
	return true
}

func (b *Bridge) module(m *Module) *glua.LTable {
	table := b.vm.L.CreateTable(0, len(m.Funcs)+len(m.Numbers))
	var known []string
	for _, f := range m.Funcs {
		table.RawSetString(f.Name, b.function(f, table))
		known = append(known, f.Name)
	}
	for _, n := range m.Numbers {
		table.RawSetString(n.Name, Int(n.Value))
		known = append(known, n.Name)
	}
	table.Metatable = b.vm.OnMissing(func(name string) glua.LValue {
		b.Must(unknownKey(m.Name, name, known))
		return glua.LNil
	})
	return table
}

func (b *Bridge) function(m *Member, module glua.LValue) *glua.LFunction {
	return b.vm.L.NewFunction(func(l *glua.LState) int {
		if l.Get(1) == module {
			b.Must(fmt.Errorf("write .%s(...) with a dot, not a colon", m.Name))
		}
		b.Scope = nil
		return b.push(b.call(m, reflect.Value{}))
	})
}

func needsColon(m *Member) error {
	return fmt.Errorf("write :%s(...) with a colon, not a dot", m.Name)
}

func (b *Bridge) method(m *Member) *glua.LFunction {
	if fn := b.methods[m]; fn != nil {
		return fn
	}
	b.methods[m] = b.vm.L.NewFunction(func(l *glua.LState) int {
		o := objectOf(l.Get(1))
		if o == nil || o.class != m.class.root() {
			b.Must(needsColon(m))
		}
		b.Must(b.usable(o))
		receiver, ok := m.class.as(o.value)
		switch {
		case !ok:
			b.Must(m.Lacking(o.class.nounOf(o.value)))
		case m.Changes && o.copy:
			b.Must(fmt.Errorf("%s would change only a copy of this %s; call the combatant's own methods", m.Name, o.class.Noun))
		}
		b.Scope = o.scope
		value := o.value
		results := b.call(m, receiver)
		b.chargeWork(o.class, value, m)
		if o.class.After != nil {
			b.Must(o.class.After(o.value))
		}
		pushed := b.push(results)
		if table, ok := l.Get(-1).(*glua.LTable); ok && m.Shape != nil {
			m.Shape(b, table)
			b.chargeConverted()
		}
		return pushed
	})
	return b.methods[m]
}

func (b *Bridge) chargeWork(c *Class, v any, m *Member) {
	if c.Work != nil {
		b.vm.Charge(c.Work(v, m), 0)
	}
}

// field reads a field by reflection.
func (b *Bridge) field(m *Member, receiver reflect.Value) glua.LValue {
	b.vm.Charge(callSteps, 0)
	var value reflect.Value
	if m.index != nil {
		value = receiver.Elem().FieldByIndex(m.index)
	} else {
		value = b.invoke(m, b.leading(m, receiver))[0]
	}
	read := b.encode(value, 0)
	if table, ok := read.(*glua.LTable); ok {
		read = b.fieldTable(m, table)
	}
	b.chargeConverted()
	return read
}

// leading returns the arguments that come before the script's.
func (b *Bridge) leading(m *Member, receiver reflect.Value) []reflect.Value {
	args := make([]reflect.Value, 0, len(m.In)+2)
	if m.bridged {
		args = append(args, reflect.ValueOf(b))
	}
	if m.method {
		args = append(args, receiver)
	}
	return args
}

// call runs m with the arguments that are on the stack.
func (b *Bridge) call(m *Member, receiver reflect.Value) []reflect.Value {
	if m.NotInHooks && b.objects.inHook {
		b.Must(fmt.Errorf("a hook cannot call %s", m.Name))
	}
	b.vm.Charge(callSteps, 0)
	b.Stateful = b.Stateful || !m.Stateless
	state, first := b.vm.L, 1
	if m.method {
		first++
	}
	given, fixed := state.GetTop()-first+1, len(m.In)
	if m.Variadic {
		fixed--
	} else if given > fixed {
		b.Must(fmt.Errorf("%s was given too many arguments: it takes %d, not %d", m.Name, fixed, given))
	}
	args := b.leading(m, receiver)
	for i := range max(given, fixed) {
		t := m.In[min(i, len(m.In)-1)]
		if i >= fixed {
			t = t.Elem()
		}
		arg, v := reflect.New(t).Elem(), state.Get(first+i)
		b.bytes += int64(t.Size())
		var err error
		switch {
		case v == glua.LNil && i < fixed && i >= fixed-m.Optional:
		case t.Kind() == reflect.Func:
			err = b.callback(v, arg)
		default:
			err = b.decode(v, arg)
		}
		if b.chargeConverted(); err != nil {
			b.Must(fmt.Errorf("%s: argument %d: %w", m.Name, i+1, err))
		}
		args = append(args, arg)
	}
	return b.invoke(m, args)
}

// invoke calls m's function, raises its error and returns its other results.
func (b *Bridge) invoke(m *Member, args []reflect.Value) []reflect.Value {
	scope := b.Scope
	results := m.fn.Call(args)
	b.Scope = scope
	if m.failing {
		err, _ := results[len(m.Out)].Interface().(error)
		b.Must(err)
	}
	if !m.Maybe() {
		return results[:len(m.Out)]
	}
	if !results[1].Bool() {
		results[0] = reflect.Value{}
	}
	return results[:1]
}

func (b *Bridge) push(results []reflect.Value) int {
	for _, v := range results {
		value := b.encode(v, 0)
		if o := objectOf(value); o != nil {
			b.bytes += weigh(&o.LUserData)
		}
		b.vm.L.Push(value)
	}
	b.chargeConverted()
	return len(results)
}

// callback makes a Go function, such as a listener, that calls v from within
// the running script. If it cannot return an error, it raises it.
func (b *Bridge) callback(v glua.LValue, into reflect.Value) error {
	if v.Type() != glua.LTFunction {
		return Mismatch("a function", v)
	}
	t, scope := into.Type(), b.Scope
	into.Set(reflect.MakeFunc(t, func(in []reflect.Value) (out []reflect.Value) {
		b.Scope = scope
		var args []glua.LValue
		for _, arg := range in {
			args = append(args, b.ToLua(arg.Interface()))
		}
		answer, err := b.vm.Call(context.Background(), v, args...)
		for result := range t.Outs() {
			value := reflect.New(result)
			if result == errorType {
				return append(out, reflect.ValueOf(&err).Elem())
			}
			if err == nil {
				err = b.Decode(answer, value.Interface())
			}
			out = append(out, value.Elem())
		}
		b.Must(err)
		return out
	}))
	return nil
}

// explainFieldCalls lets the values of fields say what to write when they are called
// as methods, as in c:bleeding().
func (b *Bridge) explainFieldCalls() {
	state := b.vm.L
	b.uncallable = b.vm.Sealed(glua.LNil)
	call := state.NewFunction(b.explainFieldCall)
	text := b.vm.Sealed(state.GetMetaField(glua.LString(""), "__index"))
	for _, meta := range []*glua.LTable{b.uncallable, b.shared, text} {
		meta.RawSetString("__call", call)
	}
	state.SetMetatable(glua.LString(""), text)
	for _, kind := range []glua.LValue{glua.LNil, glua.LTrue, Int(0)} {
		state.SetMetatable(kind, b.uncallable)
	}
}

func (b *Bridge) explainFieldCall(l *glua.LState) int {
	if o := objectOf(l.Get(2)); o != nil {
		if frame, ok := l.GetStack(0); ok {
			_, err := l.GetInfo("n", frame, glua.LNil)
			if m, _ := o.class.find(o.value, frame.Name); err == nil && m != nil && m.Field {
				b.Must(fmt.Errorf("%s is a field; write .%[1]s, with a dot and no parentheses", m.Name))
			}
		}
	}
	l.RaiseError("attempt to call a non-function object") // gopher-lua's words, which the sandbox explains
	return 0
}
