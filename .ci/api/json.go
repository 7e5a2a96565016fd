package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// describeJSON lists the keys of the schemas and of the structs' tags.
func describeJSON(root string) (string, error) {
	var f facts
	files, err := filepath.Glob(filepath.Join(root, "docs", "schemas", "*.schema.json"))
	if err != nil {
		return "", err
	}
	for _, file := range files {
		if err := f.addSchemaFile(file); err != nil {
			return "", fmt.Errorf("%s: %w", file, err)
		}
	}
	m, err := load(root)
	if err != nil {
		return "", err
	}
	f.addStructs(m)
	return f.text()
}

// A schema is as much of a JSON Schema as the record keeps.
type schema struct {
	Ref                         string             `json:"$ref"`
	Defs                        map[string]*schema `json:"$defs"`
	Type, Const                 json.RawMessage
	Enum, Examples              []json.RawMessage
	Required                    []string
	Properties                  map[string]*schema
	Items, AdditionalProperties *schema
	If, Then, Else              *schema
	AllOf, AnyOf, OneOf         []*schema
}

// UnmarshalJSON also accepts the schemas true and false, which name nothing.
func (s *schema) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	type plain schema
	return json.Unmarshal(data, (*plain)(s))
}

func (f *facts) addSchemaFile(file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var s schema
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	// A required key is a demand in what Fray reads, and an offer in what it writes.
	name := strings.TrimSuffix(filepath.Base(file), ".schema.json")
	direction, required := "reads ", "needs"
	if name == "event" || name == "reply" {
		direction, required = "writes ", "always has"
	}
	f.addSchema(direction+name+".schema", required, &s)
	for name, def := range s.Defs {
		f.addSchema(direction+name, required, def)
	}
	return nil
}

func (f *facts) addSchema(owner, required string, s *schema) {
	if s == nil {
		return
	}
	if s.Ref != "" {
		f.add(owner, "is %s", strings.TrimPrefix(s.Ref, "#/$defs/"))
	}
	for _, kind := range strings.FieldsFunc(string(s.Type), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if strings.HasPrefix(owner, "writes ") {
			f.add(owner, "comes as %s", kind)
		} else {
			f.add(owner, "is %s", kind)
		}
	}
	for _, word := range append(append(s.Enum, s.Examples...), s.Const) {
		if len(word) > 0 && word[0] == '"' {
			f.add(owner, "may be %s", word)
		}
	}
	for _, key := range s.Required {
		f.add(owner, "%s %s", required, key)
	}
	for key, property := range s.Properties {
		f.add(owner, "key %s", key)
		f.addSchema(owner+"."+key, required, property)
	}
	f.addSchema(owner+"[]", required, s.Items)
	f.addSchema(owner+".*", required, s.AdditionalProperties)
	for _, part := range s.AllOf {
		f.addSchema(owner, required, part)
	}
	for _, choice := range append(s.AnyOf, s.OneOf...) {
		f.addSchema(owner, "may have", choice)
	}
	if s.If != nil {
		for key, property := range s.If.Properties {
			f.addSchema(fmt.Sprintf("%s(%s=%s)", owner, key, property.Const), required, s.Then)
			f.addSchema(fmt.Sprintf("%s(%s!=%s)", owner, key, property.Const), required, s.Else)
		}
	}
}
