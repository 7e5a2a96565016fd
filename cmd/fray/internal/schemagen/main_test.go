package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheSchemasAreUpToDate(t *testing.T) {
	for name, s := range generateSchemas() {
		if got, _ := os.ReadFile(schemaPath(name)); !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), s.text()) {
			t.Errorf("the %s schema is stale; run: go generate ./cmd/fray/...", name)
		}
	}
}

func TestEveryFieldThatPeopleTypeHasAHint(t *testing.T) {
	all := generateSchemas()
	for _, name := range []string{"encounter", "request"} {
		for _, definition := range append(all[name].Defs, member{name, all[name]}) {
			for _, field := range definition.Properties {
				if field.Description == "" && field.name != "id" {
					t.Errorf("%s.%s needs a comment, or a line in descriptions.yaml", definition.name, field.name)
				}
			}
		}
	}
}
