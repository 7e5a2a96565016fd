package api

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

// typeName returns a name such as "fate.Fight".
func typeName(t reflect.Type) string { return strings.TrimPrefix(t.String(), "*") }

// wordsOf returns the words of an enumeration or of an event's tag, in quotes.
func wordsOf(t reflect.Type) (words []string) {
	v := reflect.New(t).Elem()
	for i := range uint64(256) {
		if v.CanUint() {
			v.SetUint(i)
		}
		if word, err := v.Interface().(encoding.TextMarshaler).MarshalText(); err == nil {
			words = append(words, strconv.Quote(string(word)))
		}
	}
	if i := slices.Index(words, strconv.Quote(combat.Custom)); i >= 0 {
		words[i] = "string" // the name of a house's action
	}
	return slices.Compact(words)
}

// markGiven notes that scripts write values of t, so that keys may be left out.
func (s *stubs) markGiven(t reflect.Type) {
	if s.given[t] {
		return
	}
	s.given[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		s.markGiven(t.Elem())
	case reflect.Struct:
		for _, k := range bridge.KeysOf(t) {
			s.markGiven(k.Field.Type)
		}
	}
}

func (s *stubs) mention(t reflect.Type) string {
	if !slices.Contains(s.named, t) {
		s.named = append(s.named, t)
	}
	return typeName(t)
}

// typeOf returns t as an annotation names it. A type that a script gives may
// have more forms than one that it gets.
func (s *stubs) typeOf(t reflect.Type, given bool) string {
	form := schema().Form(t)
	if form != nil && (given || form.Write != nil) {
		if strings.HasPrefix(form.Lua, typeName(t)+"|") && schema().Class(reflect.PointerTo(t)) == nil && schema().Class(t) == nil {
			s.mention(t)
		}
		return form.Lua
	}
	c := schema().Class(t)
	if c == nil {
		c = schema().Class(reflect.PointerTo(t))
	}
	switch {
	case c != nil:
		return classType(c, given)
	case t == reflect.TypeFor[rules.Event]():
		return "rules.Event"
	case bridge.IsWord(t) && t.Kind() == reflect.Struct:
		return wordsOf(t)[0]
	case bridge.IsWord(t):
		return s.mention(t)
	}
	return s.plainType(t, given)
}

// classType returns a class's name or, as what a script gets has its system's
// members too, the names of its views.
func classType(c *bridge.Class, given bool) string {
	if given || len(c.Views) == 0 {
		return typeName(c.Type)
	}
	var views []string
	for _, view := range c.Views {
		views = append(views, typeName(view.Type))
	}
	return strings.Join(views, "|")
}

func (s *stubs) plainType(t reflect.Type, given bool) string {
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Int, reflect.Uint8, reflect.Uint64:
		return "integer"
	case reflect.Float64:
		return "number"
	case reflect.Interface:
		return "any"
	case reflect.Struct:
		return s.mention(t)
	case reflect.Pointer:
		if t.Elem().Kind() == reflect.Struct {
			return s.typeOf(t.Elem(), given)
		}
		return s.typeOf(t.Elem(), given) + "|nil"
	case reflect.Slice:
		item := s.typeOf(t.Elem(), given)
		if strings.Contains(item, "|") {
			item = "(" + item + ")"
		}
		return item + "[]"
	case reflect.Map:
		return fmt.Sprintf("table<string, %s>", s.typeOf(t.Elem(), given))
	case reflect.Func:
		signature := fmt.Sprintf("fun(%s: %s)", bridge.Snake(strings.TrimPrefix(typeName(t.In(0)), "rules.")), s.typeOf(t.In(0), false))
		if t.NumOut() > 0 {
			signature += ": " + s.typeOf(t.Out(0), true)
		}
		return signature
	}
	s.t.Errorf("scripts meet a %s, which cannot cross", t)
	return "any"
}
