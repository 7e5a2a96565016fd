package bridge

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// A Class is a live type, whose values scripts hold as objects.
type Class struct {
	Type reflect.Type // a pointer, unless the class is Immutable or has Index
	Noun string       // such as "fight", for errors
	// Members lists those that need a word. Building the schema adds the other
	// exported fields and methods, but for those in Omit, with their reasons.
	Members []*Member
	Omit    map[string]string
	// Meant gives what to write for names that people expect, and that are not
	// spelled like the right one.
	Meant map[string]string

	Immutable bool // hooks may use one that was made as their script loaded
	// Text is the name that stands for a value wherever a text is due.
	Text func(v any) string
	// Like gives one name to values whose Fixed fields are mostly the same.
	Like func(v any) string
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
	slot    int // its place among the pools of lent objects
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
	if meant := c.Meant[name]; meant != "" {
		return fmt.Errorf("a %s has no %q; did you mean %q?", c.Noun, name, meant)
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
