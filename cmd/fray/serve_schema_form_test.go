package main

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/ladder"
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
	Minimum     *int      `json:"minimum,omitempty"`
	Maximum     *int      `json:"maximum,omitempty"`
	Items       *schema   `json:"items,omitempty"`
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
		value, err := json.Marshal(m.schema)
		if err != nil {
			return nil, err
		}
		each = append(each, append([]byte(`"`+m.name+`":`), value...))
	}
	return slices.Concat([]byte("{"), bytes.Join(each, []byte(",")), []byte("}")), nil
}

func (ms members) get(name string) *schema {
	if i := slices.IndexFunc(ms, func(m member) bool { return m.name == name }); i >= 0 {
		return ms[i].schema
	}
	return nil
}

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

func varSchema() *schema { return anyOf(ofType("number"), ofType("string"), ofType("boolean")) }

func ratingSchema() *schema {
	return anyOf(between(-ladder.Limit, ladder.Limit), oneWordOf(ladder.Words()), &schema{Type: "string",
		Pattern: `^((` + strings.Join(ladder.Words(), "|") + `)([+-][0-9]+)?( ?\([+-]?[0-9]+\))?|[+-]?[0-9]+)$`})
}
