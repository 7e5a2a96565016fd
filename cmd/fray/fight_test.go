package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// closedEventSchema returns the schema of events without the room that it leaves for
// the fields and words of later versions.
func closedEventSchema(t *testing.T) *jsonschema.Schema {
	var document map[string]any
	if err := json.Unmarshal([]byte(strings.ReplaceAll(textOf(t, "../../docs/schemas/event.schema.json"), `"examples":`, `"enum":`)), &document); err != nil {
		t.Fatal(err)
	}
	for _, definition := range document["$defs"].(map[string]any) {
		if s := definition.(map[string]any); s["properties"] != nil && s["allOf"] == nil {
			s["additionalProperties"] = false
		}
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource("event", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("event")
}

func TestTheEventsOfEveryEncounterFitTheSchema(t *testing.T) {
	schema := closedEventSchema(t)
	for _, pattern := range []string{"../../examples/encounters/*.yaml", "../../encounter/testdata/vectors/*.json", "internal/serve/testdata/*.yaml"} {
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, file := range files {
			if strings.HasSuffix(file, ".want.json") {
				continue
			}
			for line := range strings.Lines(output(t, "fight", file, "--json", "--seed", "18446744073709551615")) {
				event, err := jsonschema.UnmarshalJSON(strings.NewReader(line))
				if err == nil {
					err = schema.Validate(event)
				}
				if err != nil {
					t.Errorf("%.600s\n%v", line, err)
				}
			}
		}
	}
}
