package serve

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/frayrpg/fray/encounter"
)

func schemaPath(name string) string {
	return filepath.Join("../../../../docs/schemas", name+".schema.json")
}

// eachObject visits every object within decoded JSON.
func eachObject(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			eachObject(item, visit)
		}
	case map[string]any:
		for _, item := range value {
			eachObject(item, visit)
		}
		visit(value)
	}
}

func shippedSchema(name string) (any, error) {
	data, err := os.ReadFile(schemaPath(name))
	if err != nil {
		return nil, err
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(data))
}

// A validator checks JSON against a shipped schema, which can fetch nothing.
type validator func() (*jsonschema.Schema, error)

func validatorOf(name string, edit func(map[string]any)) validator {
	return sync.OnceValues(func() (*jsonschema.Schema, error) {
		document, err := shippedSchema(name)
		if err != nil {
			return nil, err
		}
		eachObject(document, edit)
		compiler := jsonschema.NewCompiler()
		compiler.UseLoader(jsonschema.SchemeURLLoader{})
		if err := compiler.AddResource(name, document); err != nil {
			return nil, err
		}
		return compiler.Compile(name)
	})
}

func (v validator) check(t testing.TB, text string) error {
	t.Helper()
	compiled, err := v()
	if err != nil {
		t.Fatal(err)
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return compiled.Validate(value)
}

func (v validator) accept(t testing.TB, text string) {
	t.Helper()
	if err := v.check(t, text); err != nil {
		t.Errorf("%.600s\n%v", text, err)
	}
}

func asShipped(map[string]any) {}

// closed takes away the room that a schema of output leaves for later versions.
func closed(s map[string]any) {
	if s["type"] == "object" && s["properties"] != nil && s["allOf"] == nil {
		s["additionalProperties"] = false
	}
	if words, ok := s["examples"]; ok {
		s["enum"] = words
	}
}

var (
	encounterJSON = validatorOf("encounter", asShipped)
	commandJSON   = validatorOf("command", asShipped)
	requestJSON   = validatorOf("request", asShipped)
	eventJSON     = validatorOf("event", asShipped)
	replyJSON     = validatorOf("reply", asShipped)
	todaysEvent   = validatorOf("event", closed)
	todaysReply   = validatorOf("reply", closed)
)

func yamlAsJSON(t *testing.T, text []byte) string {
	var value any
	err := yaml.UnmarshalWithOptions(text, &value, yaml.AllowDuplicateMapKey())
	if err == nil {
		text, err = json.Marshal(value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func filesLike(t *testing.T, pattern string) []string {
	files, _ := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, ".want.json") })
}

func textOf(t testing.TB, file string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestEveryEncounterFitsTheSchema(t *testing.T) {
	for _, file := range slices.Concat(filesLike(t, "../../../../examples/encounters/*.yaml"),
		filesLike(t, "../../../../encounter/testdata/vectors/*.json"), filesLike(t, "testdata/*.yaml")) {
		encounterJSON.accept(t, yamlAsJSON(t, []byte(textOf(t, file))))
	}
	for _, block := range regexp.MustCompile("(?s)```yaml\n(system:.*?)```").FindAllStringSubmatch(textOf(t, "../../../../docs/encounters.md"), -1) {
		encounterJSON.accept(t, yamlAsJSON(t, []byte(block[1])))
	}
}

// The encounters of testdata load and fit the schema, so each key is in its place.
func TestTheEncounterSchemaHasTheKeysThatTheLoaderReads(t *testing.T) {
	described := map[string]bool{}
	document, err := shippedSchema("encounter")
	if err != nil {
		t.Fatal(err)
	}
	eachObject(document, func(s map[string]any) {
		keys, _ := s["properties"].(map[string]any)
		for key := range keys {
			described[key] = true
		}
	})
	var samples string
	for _, file := range filesLike(t, "testdata/*.yaml") {
		samples += yamlAsJSON(t, []byte(textOf(t, file)))
	}
	for key := range described {
		if !strings.Contains(samples, `"`+key+`":`) {
			t.Errorf("no encounter in testdata has the key %q", key)
		}
	}
	read := 0
	inner, _ := filepath.Glob("../../../../encounter/internal/*/*.go")
	for _, name := range append(filesLike(t, "../../../../encounter/*.go"), inner...) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if key, ok := keyReadBy(node); ok {
				if read++; !described[key] {
					t.Errorf("the loader reads %q, which the schema lacks", key)
				}
			}
		}
	}
	if read < len(described)/2 {
		t.Errorf("found only %d places where the loader reads a key", read)
	}
}

// keyReadBy returns the key in a call such as f.Get("ties"), but not in Tag.Get("json").
func keyReadBy(node ast.Node) (string, bool) {
	if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
		method, _ := call.Fun.(*ast.SelectorExpr)
		key, _ := call.Args[0].(*ast.BasicLit)
		if method != nil && key != nil && key.Value != `"json"` && slices.Contains([]string{"get", "need", "typed"}, strings.ToLower(method.Sel.Name)) {
			return strings.Trim(key.Value, `"`), true
		}
	}
	return "", false
}

func TestWrongEncountersFailTheSchemaAndTheLoader(t *testing.T) {
	for _, text := range []string{
		`{"combatants":[{"name":"A"}]}`,
		`{"system":"gurps","combatants":[{"name":"A"}]}`,
		`{"system":"fate"}`,
		`{"system":"fate","combatants":[{"side":"red"}]}`,
		`{"system":"fate","combatants":[{"name":"A","wepon":"sword"}]}`,
		`{"system":"fate","combatants":[{"name":"A","skills":{"Melee":"2 Great"}}]}`,
		`{"system":"fate","combatants":[{"name":"A","strength":1}]}`,
		`{"system":"fate","combatants":[{"name":"A","count":0}]}`,
		`{"system":"fate","combatants":[{"name":"A","weapon":"sword","weapons":["mace"]}]}`,
		`{"system":"fate","combatants":[{"name":"A","track":[{"name":"Hurt"}]}]}`,
		`{"system":"fate","combatants":[{"name":"A"}],"options":{"maneuvers":"banked"}}`,
		`{"system":"fate","combatants":[{"name":"A"}],"units":[{"name":"B","figures":10}]}`,
		`{"system":"majestic","combatants":[{"name":"A","scale":"Good"}]}`,
		`{"system":"fate","combatants":[{"name":"A"}],"options":{"ladder":"gurps"}}`,
		`{"system":"majestic","combatants":[{"name":"A"}],"options":{"maneuvers":"all"}}`,
		`{"system":"mass","units":[{"name":"A"}]}`,
		`{"system":"fate","combatants":[{"name":"A","at":[1,2,3]}]}`,
		`{"system":"fate","combatants":[{"name":"A","at":1.5}]}`,
		`{"system":"fate","combatants":[{"name":"A","at":0,"speed":-5}]}`,
		`{"system":"mass","units":[{"name":"A","figures":10,"range":0}]}`,
		`{"system":"mass","units":[{"name":"A","figures":10,"stress":65}]}`,
	} {
		if _, err := encounter.Parse("wrong", []byte(text)); err == nil || encounterJSON.check(t, text) == nil {
			t.Errorf("%s: the loader says %v, and the schema %v", text, err, encounterJSON.check(t, text))
		}
	}
}

func TestWrongOutputFailsTheSchemasAndLaterOutputFits(t *testing.T) {
	for _, c := range []struct {
		shipped, todays validator
		wrong, later    []string
	}{
		{eventJSON, todaysEvent,
			[]string{`{}`, `{"type":1}`, `{"type":"round"}`, `{"type":"round","round":"1"}`, `{"type":"end","rounds":1,"reason":"round limit","combatants":[]}`},
			[]string{`{"type":"eclipse"}`, `{"type":"round","round":1,"weather":"rain"}`, `{"type":"status","who":"A","status":"asleep"}`,
				`{"type":"order","order":[{"name":"A","amount":1,"tie":true}]}`}},
		{replyJSON, todaysReply,
			[]string{`{}`, `{"ok":false}`, `{"ok":true,"error":{"code":"over","message":""}}`, `{"ok":true,"view":{}}`,
				`{"ok":true,"events":[{"type":"turn"}]}`, `{"ok":true,"events":null}`, `{"ok":true,"seed":"seven"}`},
			[]string{`{"ok":true,"map":{}}`, `{"ok":false,"error":{"code":"busy","message":""}}`, `{"ok":true,"events":[{"type":"eclipse"}]}`}},
	} {
		for _, text := range c.wrong {
			if c.shipped.check(t, text) == nil {
				t.Errorf("%s fits the schema", text)
			}
		}
		for _, text := range c.later {
			if c.shipped.accept(t, text); c.todays.check(t, text) == nil {
				t.Errorf("%s fits the closed schema, which would then miss a field that the schema lacks", text)
			}
		}
	}
}

// refusalCodes returns those of the schema, which is made from their declarations.
func refusalCodes(t *testing.T) []string {
	var reply struct {
		Defs struct {
			Refusal struct {
				Properties struct{ Code struct{ Examples []string } }
			}
		} `json:"$defs"`
	}
	err := json.Unmarshal([]byte(textOf(t, schemaPath("reply"))), &reply)
	codes := reply.Defs.Refusal.Properties.Code.Examples
	if err != nil || len(codes) == 0 {
		t.Fatalf("the schema has no codes: %v", err)
	}
	return codes
}
