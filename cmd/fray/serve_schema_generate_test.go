package main

import (
	"encoding"
	"encoding/json"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// wordsOf returns the text of each value of a small enumeration, or nil.
func wordsOf(t reflect.Type) (words []string) {
	for v := reflect.New(t).Elem(); t.Kind() == reflect.Uint8; v.SetUint(v.Uint() + 1) {
		value, ok := reflect.TypeAssert[encoding.TextMarshaler](v)
		if !ok {
			break
		}
		word, err := value.MarshalText()
		if err != nil {
			break
		}
		words = append(words, string(word))
	}
	return words
}

// A deriver makes the schemas of one file from Go types. Those of input are
// closed. Those of output allow other fields, words and kinds.
type deriver struct {
	t     *testing.T
	input bool
	defs  members
}

func (d *deriver) words(all []string) *schema {
	if d.input {
		return oneWordOf(all)
	}
	return wordSuchAs(all...)
}

// special returns the schema of a type with a JSON form of its own, or nil.
func (d *deriver) special(t reflect.Type) *schema {
	switch t {
	case reflect.TypeFor[json.RawMessage]():
		return &schema{}
	case reflect.TypeFor[inlineText]():
		return anyOf(ofType("string"), ofType("object"))
	case reflect.TypeFor[rules.Value](), reflect.TypeFor[optionValue]():
		return varSchema()
	case reflect.TypeFor[fate.Rating]():
		return ratingSchema()
	case reflect.TypeFor[dice.Seed](), reflect.TypeFor[givenSeed]():
		return anyOf(&schema{Type: "integer", Minimum: new(0)}, &schema{Type: "string", Pattern: "^[0-9]{1,20}$"})
	case reflect.TypeFor[rules.Kinds]():
		return listOf(d.of(reflect.TypeFor[rules.Kind]()))
	case reflect.TypeFor[refusalCode]():
		return d.words(refusalCodes(d.t))
	case reflect.TypeFor[rules.Event]():
		return d.define("event", d.events)
	case reflect.TypeFor[track.Stress]():
		return &schema{Type: "object", Required: []string{"slots", "marked"}, Properties: members{
			{"slots", ofType("integer").saying("How many slots the track has.")},
			{"marked", listOf(ofType("integer")).saying("The slots that are marked, counting from 1.")},
		}}
	}
	if words := wordsOf(t); words != nil {
		return d.words(words)
	}
	return nil
}

func (d *deriver) of(t reflect.Type) *schema {
	if s := d.special(t); s != nil {
		return s
	}
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return d.of(t.Elem())
	case t.Implements(reflect.TypeFor[json.Marshaler]()), t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
	case kind == reflect.String:
		return ofType("string")
	case kind == reflect.Bool:
		return ofType("boolean")
	case kind == reflect.Int:
		return ofType("integer")
	case kind == reflect.Slice:
		return listOf(d.of(t.Elem()))
	case kind == reflect.Map:
		return mapOf(d.of(t.Elem()))
	case kind == reflect.Struct:
		name := snakeCase(t.Name())
		if system := path.Base(t.PkgPath()); slices.Contains([]string{"fate", "majestic", "mass"}, system) {
			name = system + "_" + name
		}
		return d.define(name, func() *schema { return d.object(t) })
	}
	d.t.Fatalf("deriver.special needs a schema for %v", t)
	return nil
}

func (d *deriver) define(name string, build func() *schema) *schema {
	if d.defs.get(name) == nil {
		s := new(schema)
		d.defs = append(d.defs, member{name, s})
		*s = *build()
	}
	return refTo(name)
}

func (d *deriver) object(t reflect.Type) *schema {
	s := &schema{Type: "object", Description: describeType(d.t, t)}
	if d.input {
		s.Others = false
	}
	d.addFields(s, t, true)
	return s
}

func (d *deriver) addFields(s *schema, t reflect.Type, always bool) {
	for field := range t.Fields() {
		key, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && field.Type.Kind() == reflect.Pointer:
			d.addFields(s, field.Type.Elem(), false)
		case field.Anonymous:
			d.addFields(s, field.Type, always)
		case field.IsExported() && key != "type":
			value := d.of(field.Type)
			if option == "" && (field.Type.Kind() == reflect.Pointer || field.Type == reflect.TypeFor[rules.Value]()) {
				value = anyOf(value, ofType("null"))
			}
			s.Properties = append(s.Properties, member{key, value.saying(describeField(d.t, t, field))})
			if option == "" && always {
				s.Required = append(s.Required, key)
			}
		}
	}
}

// A kindOf is one of the objects that "type" tells apart.
type kindOf struct {
	word string
	reflect.Type
}

// union returns the choice among kinds, each of which also has the shared members.
func (d *deriver) union(noun string, kinds []kindOf, shared ...member) *schema {
	s := &schema{Type: "object", Required: []string{"type"}}
	var words []string
	for _, kind := range kinds {
		words = append(words, kind.word)
		s.AllOf = append(s.AllOf, &schema{If: whenIs("type", kind.word), Then: d.define(kind.word+"_"+noun, func() *schema {
			one := d.object(kind.Type)
			one.Required = append([]string{"type"}, one.Required...)
			one.Properties = slices.Concat(members{{"type", &schema{Const: kind.word, Description: one.Description}}}, shared, one.Properties)
			return one
		})})
	}
	s.Properties = members{{"type", d.words(words).saying("The kind of " + noun + ".")}}
	return s
}

func (d *deriver) events() *schema {
	var kinds []kindOf
	for _, event := range encounter.Events() {
		kinds = append(kinds, kindOf{event.EventType(), reflect.TypeOf(event)})
	}
	s := d.union("event", kinds)
	for _, name := range []string{"start_event", "end_event"} {
		event := d.defs.get(name)
		event.Properties = append(event.Properties,
			member{"seed", d.of(reflect.TypeFor[dice.Seed]()).saying(`The seed of the dice. Only "fray fight --json" writes it.`)})
	}
	return s.saying("Something that happened in a fight. Later versions may add kinds, fields and words: pass over those that you do not know.")
}

func (d *deriver) commands(noun string, kinds []kindOf, shared ...member) *schema {
	for _, command := range encounter.Commands() {
		kinds = append(kinds, kindOf{command.CommandType(), reflect.TypeOf(command)})
	}
	s := d.union(noun, kinds, shared...)
	d.defs.get("join_" + noun).Properties.get("entry").AnyOf = d.of(reflect.TypeFor[inlineText]()).AnyOf
	verb := d.defs.get("action").Properties.get("verb")
	verb.Examples = slices.Concat(wordsOf(reflect.TypeFor[fate.Verb]()), wordsOf(reflect.TypeFor[majestic.Verb]()), wordsOf(reflect.TypeFor[mass.Verb]()))
	verb.Examples = slices.Compact(slices.Sorted(slices.Values(verb.Examples)))
	return s
}

func (d *deriver) requests() *schema {
	var own []kindOf
	for _, r := range ownRequests() {
		own = append(own, kindOf{r.requestType(), reflect.TypeOf(r).Elem()})
	}
	s := d.commands("request", own, member{"id", refTo("id")})
	d.define("id", func() *schema { return idSchema().saying("Any string or number of yours, which the reply repeats.") })
	d.defs.get("start_request").OneOf = []*schema{having("file"), having("encounter")}
	d.defs.get("open_request").OneOf = []*schema{having("file"), having("save")}
	d.defs.get("script_source").OneOf = []*schema{having("file"), having("name", "source")}
	return s.saying(`One line for "fray serve": a command, or a request to start, view, save or open a fight.`)
}

func idSchema() *schema { return anyOf(ofType("string"), ofType("number"), ofType("null")) }

func (d *deriver) reply() *schema {
	s := d.object(reflect.TypeFor[serveReply]())
	s.Properties.get("id").AnyOf = idSchema().AnyOf
	s.If, s.Then, s.Else = whenIs("ok", false), having("error"), &schema{Not: having("error")}
	return s.saying(`One line from "fray serve". Later versions may add fields, codes and kinds of event: pass over those that you do not know.`)
}

// generateSchemas returns each schema by its name. None refers to another.
func generateSchemas(t *testing.T) map[string]*schema {
	derive := func(input bool, build func(*deriver) *schema) *schema {
		d := &deriver{t: t, input: input}
		s := build(d)
		s.Defs = d.defs
		return s
	}
	all := map[string]*schema{
		"encounter": encounterSchema(),
		"command": derive(true, func(d *deriver) *schema {
			return d.commands("command", nil).saying("Something that a player or the GM asks of a fight.")
		}),
		"event":   derive(false, (*deriver).events),
		"request": derive(true, (*deriver).requests),
		"reply":   derive(false, (*deriver).reply),
	}
	for name, s := range all {
		s.Dialect, s.Title = "https://json-schema.org/draft/2020-12/schema", "Fray "+name
	}
	return all
}
