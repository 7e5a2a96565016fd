package bridge

import (
	"reflect"
	"strings"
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

// A Form gives a type a way of its own to cross.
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
		d.build()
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

// DataOf returns what there is to know of a struct type.
func (s *Schema) DataOf(t reflect.Type) *Data {
	if d := s.data[t]; d != nil {
		return d
	}
	return unlisted(t)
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
