package bridge

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"

	glua "github.com/yuin/gopher-lua"
)

// A Schema lists what scripts can reach. Once built it never changes, and
// bridges share it.
type Schema struct {
	Modules []*Module
	Classes []*Class
	Data    []*Data
	Forms   []Form

	classes map[reflect.Type]*Class
	data    map[reflect.Type]*Data
	forms   map[reflect.Type]*Form
}

// A Module is a global table of functions and numbers.
type Module struct {
	Name    string
	Funcs   []*Member
	Numbers []Number
}

// A Number is a constant of a module.
type Number struct {
	Name  string
	Value int
}

// A Form converts one type to and from Lua in a way of its own.
type Form struct {
	Type reflect.Type
	Lua  string // the type, as an annotation names it
	// Read returns a value of Type, or nil to have v read in the usual way.
	Read  func(b *Bridge, v glua.LValue) (any, error)
	Write func(b *Bridge, v any) glua.LValue
}

// Build works out the members of every type, and returns s.
func (s *Schema) Build() *Schema {
	s.classes, s.data, s.forms = map[reflect.Type]*Class{}, map[reflect.Type]*Data{}, map[reflect.Type]*Form{}
	for i, c := range s.Classes {
		c.slot = i
		c.build(nil)
		s.classes[c.Type] = c
		for _, view := range c.Views {
			view.build(c)
			s.classes[view.Type] = view
		}
	}
	for _, d := range s.Data {
		d.Keys = slices.DeleteFunc(KeysOf(d.Type), func(k Key) bool { return k.Name == d.Hidden })
		d.Members = methodsOf(reflect.PointerTo(d.Type), d.Members, func(string) bool { return false })
		s.data[d.Type] = d
	}
	for i, f := range s.Forms {
		s.forms[f.Type] = &s.Forms[i]
	}
	for _, m := range s.Modules {
		for _, f := range m.Funcs {
			f.bind(reflect.ValueOf(f.Func), false)
		}
	}
	return s
}

// Class returns the class of a live type, or nil.
func (s *Schema) Class(t reflect.Type) *Class { return s.classes[t] }

// Form returns the form of a type that has one, or nil.
func (s *Schema) Form(t reflect.Type) *Form { return s.forms[t] }

// unlistedData holds the Data of the struct types that no schema lists.
var unlistedData sync.Map

// DataOf returns what there is to know of a struct type.
func (s *Schema) DataOf(t reflect.Type) *Data {
	if d := s.data[t]; d != nil {
		return d
	}
	d, ok := unlistedData.Load(t)
	if !ok {
		d, _ = unlistedData.LoadOrStore(t, &Data{Type: t, Keys: KeysOf(t)})
	}
	return d.(*Data)
}

// Snake returns a Go name as scripts write it: NewFight is new_fight.
func Snake(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		startsWord := i > 0 && unicode.IsUpper(r) &&
			(!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if startsWord {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	if word, reserved := keywords[out.String()]; reserved {
		return word
	}
	return out.String()
}

// keywords gives the stand-ins for names that Lua reserves.
var keywords = map[string]string{"until": "lasts", "for": "party", "then": "and_then"}

// A Class is a live type, whose values scripts hold as objects.
type Class struct {
	Type reflect.Type // a pointer, unless the class is Immutable or has Index
	Noun string       // such as "fight", for errors
	// Members lists those that need settings. Building the schema adds the other
	// exported fields and methods, but for those in Omit, with their reasons.
	Members []*Member
	Omit    map[string]string
	// Suggest gives the right name for each wrong one that people guess, where the
	// two are not spelled alike.
	Suggest map[string]string

	Immutable bool // hooks may use one that was made as their script loaded
	// Text is the name that stands for a value wherever a text is due.
	Text func(v any) string
	// CacheKey gives the same key to values whose Fixed fields are mostly the same.
	CacheKey func(v any) string
	// Weigh estimates the bytes that a value keeps alive, if they are many.
	Weigh func(v any) int
	// Work returns the steps that Go has just spent on a member of v, besides
	// converting values. A member that has a Get costs none.
	Work func(v any, m *Member) int64
	// After reports a failure that a method has left in its receiver.
	After func(v any) error
	// Index and Store serve a class whose keys are open.
	Index func(b *Bridge, v any, key string) glua.LValue
	Store func(b *Bridge, v any, key string, value glua.LValue) error

	// Loop says what to give to pairs in place of a value.
	Loop string

	// Views add members to some values: a system's side of a combatant. A
	// view's type embeds its Base's, and Of returns it or a nil pointer.
	Views []*Class
	Of    func(v any) any
	Base  *Class

	members map[string]*Member
	slot    int // its place among the pools of objects for hooks
}

func (c *Class) build(base *Class) {
	c.Base = base
	if c.Type.Kind() == reflect.Pointer {
		for f := range c.Type.Elem().Fields() {
			listed := slices.ContainsFunc(c.Members, func(m *Member) bool { return m.Go == f.Name })
			if f.IsExported() && !f.Anonymous && !listed {
				c.Members = append(c.Members, &Member{Go: f.Name})
			}
		}
	}
	c.Members = methodsOf(c.Type, c.Members, func(name string) bool {
		if base != nil {
			if _, inherited := base.Type.MethodByName(name); inherited {
				return true
			}
		}
		return c.Omit[name] != ""
	})
	c.members = map[string]*Member{}
	for _, m := range c.Members {
		m.class, c.members[m.Name] = c, m
	}
}

// as returns v, a value of c's base class or of c, as a value of c.
func (c *Class) as(v any) (receiver reflect.Value, ok bool) {
	if c.Base == nil {
		return reflect.ValueOf(v), true
	}
	receiver = reflect.ValueOf(c.Of(v))
	return receiver, !receiver.IsNil()
}

// root returns the class that c is a view of, or c.
func (c *Class) root() *Class {
	if c.Base != nil {
		return c.Base
	}
	return c
}

// find returns the member called name. If it belongs to a view that v lacks,
// has is false.
func (c *Class) find(v any, name string) (m *Member, has bool) {
	if m = c.members[name]; m != nil {
		return m, true
	}
	for _, view := range c.Views {
		if found := view.members[name]; found != nil {
			if _, ok := view.as(v); ok {
				return found, true
			}
			m = found
		}
	}
	return m, false
}

// Lacking returns the error for calling m, a method of a view, on what the noun names.
func (m *Member) Lacking(noun string) error {
	err := fmt.Errorf("%s is for a %s, which this %s is not", m.Name, m.class.root().owners(m.Name), noun)
	if m.Advice != "" {
		return fmt.Errorf("%w; %s", err, m.Advice)
	}
	return err
}

// Owner returns the type of the class or the view that m is a member of.
func (m *Member) Owner() reflect.Type { return m.class.Type }

// owners names the views of c that have a member called name.
func (c *Class) owners(name string) string {
	var nouns []string
	for _, view := range c.Views {
		if view.members[name] != nil {
			nouns = append(nouns, view.Noun)
		}
	}
	return strings.Join(nouns, " or a ")
}

// nounOf names the view of c that v has, or else c.
func (c *Class) nounOf(v any) string {
	for _, view := range c.Views {
		if _, ok := view.as(v); ok {
			return view.Noun
		}
	}
	return c.Noun
}

// Lookup returns the members called name, of c and its views, or else the error
// that reading it would raise.
func (c *Class) Lookup(name string) (found []*Member, err error) {
	c = c.root()
	for _, view := range slices.Concat([]*Class{c}, c.Views) {
		if m := view.members[name]; m != nil {
			found = append(found, m)
		}
	}
	if found == nil && c.Index == nil {
		return nil, c.unknown(name)
	}
	return found, nil
}

func (c *Class) unknown(name string) error {
	if right := c.Suggest[name]; right != "" {
		return fmt.Errorf("a %s has no %q; did you mean %q?", c.Noun, name, right)
	}
	return unknownKey("a "+c.Noun, name, c.names())
}

func (c *Class) names() (known []string) {
	for _, m := range c.Members {
		known = append(known, m.Name)
	}
	for _, view := range c.Views {
		known = append(known, view.names()...)
	}
	return known
}

// A Member is a function of a module, or a field or method of a type. A Go
// method with no arguments and no error is a field, unless AsMethod is set.
type Member struct {
	Go   string // the Go name that it stands for, if any
	Name string // by default, Go in snake_case
	// Func does the work, in place of the Go method. It takes a *Bridge if it
	// needs one, and then any receiver.
	Func any
	// Params and Doc describe it, where the Go declaration does not.
	Params, Doc string
	Returns     string // its result's type in the stubs, if that is not the Go type's

	Optional   int  // how many of the last arguments may be left out
	AsMethod   bool // it is called, though it takes no arguments
	NotInHooks bool // hooks may not call it
	Changes    bool // it changes its receiver, so that a copy refuses it

	// Shape changes the table that a method is about to return.
	Shape func(b *Bridge, table *glua.LTable)

	// Advice says what to do in place of changing a field, or of calling a method on
	// a value that lacks it. If the field is a table, that refuses changes too.
	Advice  string
	AnyCase bool // the keys of its table are names, which are found in any case

	// Get reads a field without reflection. A Fixed one keeps its value while
	// a hook runs; once a hook has read it, it is read ahead for those to come.
	Get   func(b *Bridge, receiver any) glua.LValue
	Fixed bool
	// Stateless means that it uses nothing but the plain fields of its receiver, a roll or a hit.
	Stateless bool
	// Len returns the length of a field that is a list, so that # need not build it.
	Len func(receiver any) int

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
	m.Field = method && len(m.In) == 0 && len(m.Out) > 0 && !m.failing && !m.AsMethod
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
