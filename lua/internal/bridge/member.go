package bridge

import (
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// A Member is a function of a module, or a field or method of a type. A Go
// method with no arguments and no error is a field, unless it is a Verb.
type Member struct {
	Go   string // the Go name that it stands for, if any
	Name string // by default, Go in snake_case
	// Func does the work, in place of the Go method. It takes a *Bridge if it
	// needs one, and then any receiver.
	Func any
	// Params and Doc describe it, where the Go declaration does not.
	Params, Doc string

	Optional int  // how many of the last arguments may be left out
	Verb     bool // it is called, though it takes no arguments
	Outside  bool // hooks may not call it
	Changes  bool // it changes its receiver, so that a copy refuses it

	// Instead says what to do in place of changing a field. If the field is a
	// table, that refuses changes too.
	Instead string
	AnyCase bool // the keys of its table are names, which are found in any case

	// Get reads a field without reflection. A Fixed one keeps its value while
	// a hook runs; once a hook has read it, it is read ahead for those to come.
	Get   func(b *Bridge, receiver any) glua.LValue
	Fixed bool

	// In and Out are the types of its arguments and results, as scripts see
	// them. Building the schema fills in these and the rest.
	In, Out         []reflect.Type
	Field, Variadic bool

	class                    *Class
	fn                       reflect.Value
	index                    []int // of a struct field
	bridged, method, failing bool
}

var (
	bridgeType = reflect.TypeFor[*Bridge]()
	errorType  = reflect.TypeFor[error]()
	valueType  = reflect.TypeFor[glua.LValue]()
)

func (m *Member) bind(fn reflect.Value, method bool) {
	if m.Name == "" {
		m.Name = Snake(m.Go)
	}
	t := fn.Type()
	m.fn, m.method, m.Variadic = fn, method, t.IsVariadic()
	m.In, m.Out = slices.Collect(t.Ins()), slices.Collect(t.Outs())
	if m.bridged = len(m.In) > 0 && m.In[0] == bridgeType; m.bridged {
		m.In = m.In[1:]
	}
	if method {
		m.In = m.In[1:]
	}
	if m.failing = len(m.Out) > 0 && m.Out[len(m.Out)-1] == errorType; m.failing {
		m.Out = m.Out[:len(m.Out)-1]
	}
	m.Field = method && len(m.In) == 0 && len(m.Out) > 0 && !m.failing && !m.Verb
}

// Maybe reports whether m's last result says if the first is there. Scripts
// get the first, or nil.
func (m *Member) Maybe() bool { return len(m.Out) == 2 && m.Out[1].Kind() == reflect.Bool }

// ForGo reports whether a method of this name serves one of Go's own
// interfaces. Tables, tostring and == do that work in Lua.
func ForGo(method string) bool {
	return strings.HasPrefix(method, "Marshal") || strings.HasPrefix(method, "Unmarshal") ||
		slices.Contains([]string{"String", "Equal", "EventType"}, method)
}

// methodsOf returns listed, followed by t's other methods but those to skip.
func methodsOf(t reflect.Type, listed []*Member, skip func(name string) bool) []*Member {
	all := slices.Clone(listed)
	for method := range t.Methods() {
		isListed := slices.ContainsFunc(listed, func(m *Member) bool { return m.Go == method.Name })
		if !isListed && !ForGo(method.Name) && !skip(method.Name) {
			all = append(all, &Member{Go: method.Name})
		}
	}
	for _, m := range all {
		if m.Func != nil {
			m.bind(reflect.ValueOf(m.Func), true)
		} else if method, ok := t.MethodByName(m.Go); ok {
			m.bind(method.Func, true)
		} else {
			field, _ := t.Elem().FieldByName(m.Go)
			m.Name, m.index, m.Field, m.Out = Snake(m.Go), field.Index, true, []reflect.Type{field.Type}
		}
	}
	slices.SortFunc(all, func(a, b *Member) int { return strings.Compare(a.Name, b.Name) })
	return all
}
