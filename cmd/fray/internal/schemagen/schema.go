package main

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A schema is as much of JSON Schema as ours use.
type schema struct {
	Dialect     string    `json:"$schema,omitempty"`
	Title       string    `json:"title,omitempty"`
	Description string    `json:"description,omitempty"`
	Ref         string    `json:"$ref,omitempty"`
	Type        string    `json:"type,omitempty"`
	Const       any       `json:"const,omitempty"`
	Enum        []string  `json:"enum,omitempty"`
	Examples    []string  `json:"examples,omitempty"`
	Pattern     string    `json:"pattern,omitempty"`
	MinLength   int       `json:"minLength,omitempty"`
	Minimum     *int      `json:"minimum,omitempty"`
	Maximum     *int      `json:"maximum,omitempty"`
	Items       *schema   `json:"items,omitempty"`
	MinItems    int       `json:"minItems,omitempty"`
	MaxItems    int       `json:"maxItems,omitempty"`
	Required    []string  `json:"required,omitempty"`
	Properties  members   `json:"properties,omitempty"`
	Others      any       `json:"additionalProperties,omitempty"` // false, or a *schema
	Not         *schema   `json:"not,omitempty"`
	If          *schema   `json:"if,omitempty"`
	Then        *schema   `json:"then,omitempty"`
	Else        *schema   `json:"else,omitempty"`
	AllOf       []*schema `json:"allOf,omitempty"`
	AnyOf       []*schema `json:"anyOf,omitempty"`
	OneOf       []*schema `json:"oneOf,omitempty"`
	Defs        members   `json:"$defs,omitempty"`
}

// members are named schemas that keep their order.
type members []member

type member struct {
	name string
	*schema
}

func (ms members) MarshalJSON() ([]byte, error) {
	var each [][]byte
	for _, m := range ms {
		each = append(each, append([]byte(`"`+m.name+`":`), must(json.Marshal(m.schema))...))
	}
	return slices.Concat([]byte("{"), bytes.Join(each, []byte(",")), []byte("}")), nil
}

func (ms members) get(name string) *schema {
	if i := slices.IndexFunc(ms, func(m member) bool { return m.name == name }); i >= 0 {
		return ms[i].schema
	}
	return nil
}

func (s *schema) text() []byte { return append(must(json.MarshalIndent(s, "", "\t")), '\n') }

func (s schema) saying(description string) *schema {
	s.Description = description
	return &s
}

func ofType(name string) *schema     { return &schema{Type: name} }
func refTo(name string) *schema      { return &schema{Ref: "#/$defs/" + name} }
func anyOf(these ...*schema) *schema { return &schema{AnyOf: these} }
func listOf(item *schema) *schema    { return &schema{Type: "array", Items: item} }
func mapOf(value *schema) *schema    { return &schema{Type: "object", Others: value} }
func having(keys ...string) *schema  { return &schema{Required: keys} }
func between(least, most int) *schema {
	return &schema{Type: "integer", Minimum: &least, Maximum: &most}
}
func oneWordOf(words []string) *schema   { return &schema{Type: "string", Enum: words} }
func wordSuchAs(words ...string) *schema { return &schema{Type: "string", Examples: words} }
func whenIs(key string, value any) *schema {
	return &schema{Required: []string{key}, Properties: members{{key, &schema{Const: value}}}}
}

func ratingSchema() *schema {
	return anyOf(between(-ladder.Limit, ladder.Limit), oneWordOf(ladder.Fate2.Words), &schema{Type: "string",
		Pattern: `^((` + strings.Join(ladder.Fate2.Words, "|") + `)([+-][0-9]+)?( ?\([+-]?[0-9]+\))?|[+-]?[0-9]+)$`})
}

// fileRatingSchema takes any word, since a script may bring a ladder of its own.
func fileRatingSchema() *schema {
	var words []string
	for _, l := range ladder.Named {
		words = append(words, slices.DeleteFunc(slices.Clone(l.Words), func(word string) bool { return slices.Contains(words, word) })...)
	}
	return anyOf(between(-ladder.Limit, ladder.Limit), &schema{Type: "string", Examples: words,
		Pattern: `^([^0-9()+-]+([+-][0-9]+)?( ?\([+-]?[0-9]+\))?|[+-]?[0-9]+)$`})
}

var (
	aName        = anyOf(ofType("string"), ofType("number"))
	anID         = anyOf(ofType("string"), ofType("number"), ofType("null"))
	aSeed        = anyOf(&schema{Type: "integer", Minimum: new(0)}, &schema{Type: "string", Pattern: "^[0-9]{1,20}$"})
	aVar         = anyOf(ofType("number"), ofType("string"), ofType("boolean"))
	textOrObject = anyOf(ofType("string"), ofType("object"))
	aFlag        = ofType("boolean")
	aNumber      = between(-rules.MaxNumber, rules.MaxNumber)
	anAmount     = between(0, rules.MaxNumber)
	aPositive    = between(1, rules.MaxNumber)
	aPoint       = &schema{Type: "array", Items: aNumber, MinItems: 2, MaxItems: 2}
	aRating      = refTo("rating")
	aTrait       = anyOf(aNumber, aRating) // of Majestic
	byRow        = mapOf(between(0, track.MaxSlots))
)

func keyed(keys members, required ...string) *schema {
	return &schema{Type: "object", Required: required, Properties: keys, Others: false}
}

func key(name string, value *schema, description string) member {
	return member{name, value.saying(description)}
}

func oneOrList(item *schema) *schema { return anyOf(listOf(item), item) }
