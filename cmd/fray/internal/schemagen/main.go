// Schemagen writes docs/schemas from the Go types of requests, commands, events and
// replies, and from their comments. Run it with "go generate ./cmd/fray/...".
package main

import (
	"cmp"
	_ "embed"
	"encoding"
	"encoding/json"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/frayrpg/fray/cmd/fray/internal/serve"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

//go:generate go run .

// root is the top of the module, from the folder in which "go generate" and "go test" run.
const root = "../../../.."

func main() {
	for name, s := range generateSchemas() {
		if err := os.WriteFile(schemaPath(name), s.text(), 0o600); err != nil {
			log.Fatal(err)
		}
	}
}

func schemaPath(name string) string { return filepath.Join(root, "docs/schemas", name+".schema.json") }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// generateSchemas returns each schema by its name. None refers to another.
func generateSchemas() map[string]*schema {
	if err := yaml.Unmarshal(descriptionsYAML, &descriptions); err != nil {
		panic(err)
	}
	derive := func(input bool, build func(*deriver) *schema) *schema {
		d := &deriver{input: input}
		s := build(d)
		s.Defs = d.defs
		return s
	}
	all := map[string]*schema{
		"encounter": encounterSchema(),
		"command": derive(true, func(d *deriver) *schema {
			return d.commands("command", commandKinds(), nil).saying("Something that a player or the GM asks of a fight.")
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
	input bool
	defs  members
}

func (d *deriver) words(all []string) *schema {
	if d.input {
		return oneWordOf(all)
	}
	return wordSuchAs(all...)
}

// of returns the schema of a type. One with a JSON form of its own needs a case here.
func (d *deriver) of(t reflect.Type) *schema {
	switch t.String() {
	case reflect.TypeFor[json.RawMessage]().String():
		return &schema{}
	case "serve.inlineText":
		return textOrObject
	case "rules.Value", "serve.optionValue":
		return aVar
	case reflect.TypeFor[fate.Rating]().String():
		return ratingSchema()
	case "dice.Seed", "serve.givenSeed":
		return aSeed
	case "sim.Interval": // that of a chance has both ends
		return d.define("interval", func() *schema { return d.object(t) })
	case "rules.Point":
		if d.input {
			return anyOf(aPoint, aNumber)
		}
		return aPoint
	case "rules.Kinds":
		return listOf(d.of(reflect.TypeFor[rules.Kind]()))
	case "serve.refusalCode":
		return d.words(constantsOf(t))
	case "rules.Event":
		return d.define("event", d.events)
	case "encounter.Command":
		return d.define("batched_command", d.batched)
	case "track.Stress":
		return &schema{Type: "object", Required: []string{"slots", "marked"}, Properties: members{
			key("slots", ofType("integer"), "How many slots the track has."),
			key("marked", listOf(ofType("integer")), "The slots that are marked, counting from 1."),
		}}
	}
	switch kind := t.Kind(); {
	case wordsOf(t) != nil:
		return d.words(wordsOf(t))
	case kind == reflect.Pointer:
		return d.of(t.Elem())
	case t.Implements(reflect.TypeFor[json.Marshaler]()), t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
	case kind == reflect.String:
		return ofType("string")
	case kind == reflect.Bool:
		return ofType("boolean")
	case kind == reflect.Int:
		return ofType("integer")
	case kind == reflect.Float64:
		return ofType("number")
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
	panic("deriver.of needs a case for " + t.String())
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
	s := &schema{Type: "object", Description: describeType(t)}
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
			s.Properties = append(s.Properties, member{key, value.saying(describeField(t, field.Name, key))})
			if option == "" && always {
				s.Required = append(s.Required, key)
			}
		}
	}
}

// A kindOf is one of the objects that "type" tells apart.
type kindOf = serve.RequestKind

// union returns the choice among kinds, each of which also has the shared members.
func (d *deriver) union(noun string, kinds []kindOf, shared members) *schema {
	s := &schema{Type: "object", Required: []string{"type"}}
	var words []string
	for _, kind := range kinds {
		words = append(words, kind.Word)
		s.AllOf = append(s.AllOf, &schema{If: whenIs("type", kind.Word), Then: d.define(kind.Word+"_"+noun, func() *schema {
			one := d.object(kind.Type)
			one.Required = append([]string{"type"}, one.Required...)
			one.Properties = slices.Concat(members{{"type", &schema{Const: kind.Word, Description: one.Description}}}, shared, one.Properties)
			return one
		})})
	}
	s.Properties = members{{"type", d.words(words).saying("The kind of " + noun + ".")}}
	return s
}

func (d *deriver) events() *schema {
	var kinds []kindOf
	for _, event := range encounter.Events() {
		kinds = append(kinds, kindOf{Word: event.EventType(), Type: reflect.TypeOf(event)})
	}
	s := d.union("event", kinds, nil)
	for _, name := range []string{"start_event", "end_event"} {
		event := d.defs.get(name)
		event.Properties = append(event.Properties,
			member{"seed", aSeed.saying(`The seed of the dice. Only "fray fight --json" writes it.`)})
	}
	return s.saying("Something that happened in a fight. Later versions may add kinds, fields and words: pass over those that you do not know.")
}

func commandKinds() (kinds []kindOf) {
	for _, command := range encounter.Commands() {
		kinds = append(kinds, kindOf{Word: command.CommandType(), Type: reflect.TypeOf(command)})
	}
	return kinds
}

// batched returns the commands that a batch may hold.
func (d *deriver) batched() *schema {
	barred := func(kind kindOf) bool { return slices.Contains([]string{"batch", "undo", "redo"}, kind.Word) }
	return d.commands("command", slices.DeleteFunc(commandKinds(), barred), nil)
}

func (d *deriver) commands(noun string, kinds []kindOf, shared members) *schema {
	s := d.union(noun, kinds, shared)
	d.defs.get("join_" + noun).Properties.get("entry").AnyOf = textOrObject.AnyOf
	verb := d.defs.get("action").Properties.get("verb")
	for _, v := range slices.Concat(fate.Verbs(), majestic.Verbs(), mass.Verbs()) {
		verb.Examples = append(verb.Examples, v.Word)
	}
	verb.Examples = slices.Compact(slices.Sorted(slices.Values(verb.Examples)))
	return s
}

func (d *deriver) requests() *schema {
	as := key("as", &schema{Type: "string", MinLength: 1}, "The player who sends it; the GM by default.")
	ifRevision := key("if_revision", ofType("integer"), "At any other revision, the command is stale.")
	s := d.commands("request", slices.Concat(serve.OwnRequests, commandKinds()), members{{"id", refTo("id")}, as})
	for _, kind := range commandKinds() {
		command := d.defs.get(kind.Word + "_request")
		command.Properties = append(command.Properties, ifRevision)
	}
	d.define("id", func() *schema { return anID.saying("Any string or number of yours, which the reply repeats.") })
	d.defs.get("start_request").OneOf = []*schema{having("file"), having("encounter")}
	d.defs.get("open_request").OneOf = []*schema{having("file"), having("save")}
	d.defs.get("script_source").OneOf = []*schema{having("file"), having("name", "source")}
	return s.saying(`One line for "fray serve": a command, or a request to start, view, save or open a fight.`)
}

func (d *deriver) reply() *schema {
	s := d.object(reflect.TypeFor[serve.Reply]())
	s.Properties.get("id").AnyOf = anID.AnyOf
	s.If, s.Then, s.Else = whenIs("ok", false), having("error"), &schema{Not: having("error")}
	return s.saying(`One line from "fray serve". Later versions may add fields, codes and kinds of event: pass over those that you do not know.`)
}

// Descriptions in the schemas are the Go comments, with JSON's names.

//go:embed descriptions.yaml
var descriptionsYAML []byte

// descriptions stand in for comments, by a field's JSON name or by a Go name such as "fate.Action.Verb".
var descriptions map[string]string

var packages = map[string]*doc.Package{}

// declarationOf returns the source of a type of this module, with its constants.
func declarationOf(t reflect.Type) *doc.Type {
	if packages[t.PkgPath()] == nil {
		fset := token.NewFileSet()
		var files []*ast.File
		for _, name := range must(filepath.Glob(filepath.Join(root, strings.TrimPrefix(t.PkgPath(), "github.com/frayrpg/fray/"), "*.go"))) {
			files = append(files, must(parser.ParseFile(fset, name, nil, parser.ParseComments)))
		}
		packages[t.PkgPath()] = must(doc.NewFromFiles(fset, files, t.PkgPath(), doc.AllDecls))
	}
	types := packages[t.PkgPath()].Types
	return types[slices.IndexFunc(types, func(d *doc.Type) bool { return d.Name == t.Name() })]
}

// constantsOf returns the values of the constants of a string type.
func constantsOf(t reflect.Type) (values []string) {
	for _, spec := range declarationOf(t).Consts[0].Decl.Specs {
		values = append(values, must(strconv.Unquote(spec.(*ast.ValueSpec).Values[0].(*ast.BasicLit).Value)))
	}
	return values
}

func describeType(t reflect.Type) string {
	return inJSONTerms(t, t.Name(), cmp.Or(descriptions[t.String()], declarationOf(t).Doc))
}

func describeField(owner reflect.Type, name, key string) string {
	if words, ok := descriptions[owner.String()+"."+name]; ok {
		return words
	}
	var comment string
	for _, f := range declarationOf(owner).Decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType).Fields.List {
		if len(f.Names) > 0 && f.Names[0].Name == name {
			if comment = f.Doc.Text(); !strings.Contains(comment, name) {
				comment = descriptions[key] + " " + sentence(f.Comment.Text())
			}
		}
	}
	return inJSONTerms(owner, name, comment)
}

func sentence(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}

var (
	goLink  = regexp.MustCompile(`\[[\w.*]+\]`)
	goWord  = regexp.MustCompile(`"[^"]*"|\b[A-Z]\w*`)
	goNil   = strings.NewReplacer("Nil ", "Left out ", " nil ", " null ")
	capital = regexp.MustCompile(`([a-z])([A-Z])`)
)

func snakeCase(name string) string { return strings.ToLower(capital.ReplaceAllString(name, "${1}_$2")) }

// inJSONTerms rewrites a comment on subject, which is owner or one of its fields.
func inJSONTerms(owner reflect.Type, subject, comment string) string {
	text := strings.Join(strings.Fields(comment), " ")
	opening := regexp.MustCompile(`^(An? )?` + subject + ` (is |are |means that |(\w+s\b))`)
	text = sentence(opening.ReplaceAllString(text, "$3"))
	text = goNil.Replace(goLink.ReplaceAllStringFunc(text, linkInJSON))
	return goWord.ReplaceAllStringFunc(text, func(word string) string {
		if field, ok := owner.FieldByName(word); ok && field.Tag != "" && word != "Without" {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return "`" + key + "`"
		}
		return word
	})
}

func linkInJSON(link string) string {
	name := link[strings.LastIndexAny(link, "[.")+1 : len(link)-1]
	for _, event := range encounter.Events() {
		if reflect.TypeOf(event).Name() == name {
			return strconv.Quote(event.EventType())
		}
	}
	return strconv.Quote(snakeCase(name))
}
