package encounter

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/rules"
)

func ExampleUnmarshalCommand() {
	command, _ := UnmarshalCommand([]byte(`{"type": "declare", "who": "Asha", "actions": [{"verb": "attack", "target": "Borin"}]}`))
	if declare, ok := command.(Declare); ok {
		fmt.Println(declare.Who, "will", declare.Actions[0])
	}

	_, err := UnmarshalCommand([]byte(`{"type": "wield", "who": "Asha", "wepon": "knife"}`))
	fmt.Println(err)
	// Output:
	// Asha will attack Borin
	// wield: unknown field "wepon"; did you mean "weapon"?
}

var commandReadings = map[string]Command{
	`{"type":"step"}`:                                                     Step{},
	"\uFEFF {\"type\" : \"undo\"} \r\n":                                   Undo{},
	`{"actions":[],"who":"A","type":"declare"}`:                           Declare{Who: "A", Actions: []Action{}},
	`{"type":"act","who":"A","actions":[{"verb":"pass","also":[]}]}`:      Act{Who: "A", Actions: []Action{{Verb: "pass"}}},
	`{"type":"answer","question":2000000,"player":null}`:                  Answer{Question: 2_000_000},
	`{"type":"set_dice","dice":"players"}`:                                SetDice{Dice: DicePlayers},
	`{"type":"join","entry":{"name":"Dan","dexterity":0}}`:                Join{Entry: []byte(`{"name":"Dan","dexterity":0}`)},
	`{"type":"join","entry":"name: Dan","unit":true}`:                     Join{Entry: []byte(`"name: Dan"`), Unit: true},
	`{"type":"leave","who":"A","how":"escaped"}`:                          Leave{Who: "A", How: rules.Escaped},
	`{"type":"modify","who":"A","name":"x","amount":0,"on":["attack"]}`:   Modify{Who: "A", Name: "x", On: rules.Only(rules.Attack)},
	`{"type":"set_effect","who":"A","name":"x","until":"next_action"}`:    SetEffect{Who: "A", Name: "x", Until: rules.NextAction},
	`{"type":"test","who":"A","skill":"x","difficulty":"good"}`:           Test{Who: "A", Skill: "x", Difficulty: fate.Good, worded: true},
	`{"type":"test","who":"A","skill":"x","difficulty":-5}`:               Test{Who: "A", Skill: "x", Difficulty: -5},
	`{"type":"wound","who":"A","amount":0}`:                               Wound{Who: "A", Amount: new(0)},
	`{"type":"set_var","name":"x","value":0}`:                             SetVar{Name: "x", Value: rules.Number(0)},
	`{"type":"set_var","name":"x","value":false}`:                         SetVar{Name: "x", Value: rules.Bool(false)},
	`{"type":"set_var","name":"x","value":null}`:                          SetVar{Name: "x"},
	`{"type":"set_var","name":"\ud83c\udfb2","value":"\\ud800 \u003cb>"}`: SetVar{Name: "🎲", Value: rules.Text(`\ud800 <b>`)},
	`{"type":"rest","periods":2.0}`:                                       Rest{Periods: 2},
}

func TestCommandsAreReadFromJSON(t *testing.T) {
	for text, want := range commandReadings {
		if got, err := UnmarshalCommand([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v, %v", text, got, err)
		}
	}
}

var commandRefusals = map[string]string{
	" \n":                                                            "the command is empty",
	`step`:                                                           "not one JSON value: at byte 1",
	`{"type":"step"`:                                                 "unexpected end",
	`{"type":"step"} {"type":"step"}`:                                "after top-level value",
	`[{"type":"step"}]`:                                              "a command must be an object, not a list",
	`null`:                                                           "a command must be an object, not null",
	`{}`:                                                             `a command needs "type"`,
	`{"Type":"step"}`:                                                `a command needs "type"`,
	`{"type":7}`:                                                     `"type" must be a string, not 7`,
	`{"type":"setVar"}`:                                              `did you mean "set_var"?`,
	`{"type":"attack"}`:                                              `unknown command "attack"; choose from declare, withdraw`,
	`{"type":"step","type":"undo"}`:                                  `gives "type" twice`,
	`{"type":"step","who":"A"}`:                                      `step: unknown field "who"`,
	`{"type":"treat","Who":"A"}`:                                     `did you mean "who"?`,
	`{"type":"treat","who":null}`:                                    `"who" must be a string, not null`,
	`{"type":"treat","who":"\ud800"}`:                                `\ud800 is half of a character`,
	"{\"type\":\"treat\",\"who\":\"\xff\"}":                          "not valid UTF-8",
	`{"type":"rest","periods":1e18}`:                                 `"periods" is 1e18, beyond the limit of ±1000000`,
	`{"type":"rest","periods":1e999}`:                                "beyond the limit",
	`{"type":"rest","periods":4294967297}`:                           "beyond the limit",
	`{"type":"rest","periods":1.5}`:                                  "must be a whole number, not 1.5",
	`{"type":"rest","periods":"1"}`:                                  `must be a whole number, not the string "1"`,
	`{"type":"answer","question":1e18}`:                              "beyond the limit",
	`{"type":"wound","who":"A","amount":-1e18}`:                      "beyond the limit",
	`{"type":"set_dice","dice":"reel"}`:                              `did you mean "real"?`,
	`{"type":"set_dice","dice":1}`:                                   `"dice" must be a string`,
	`{"type":"switch_rule","name":"x","on":"no"}`:                    `"on" must be true or false`,
	`{"type":"join","entry":[]}`:                                     `"entry" must be an object, or a string that holds YAML`,
	`{"type":"leave","who":"A","how":"standing"}`:                    "choose from escaped, surrendered, removed",
	`{"type":"set_var","name":"x","value":NaN}`:                      "not one JSON value",
	`{"type":"set_var","name":"x","value":1e999}`:                    `"value" must be a finite number`,
	`{"type":"set_var","name":"x","value":{}}`:                       "not an object",
	`{"type":"test","who":"A","skill":"x","difficulty":1e18}`:        "beyond the limit",
	`{"type":"test","who":"A","skill":"x","difficulty":"Grate"}`:     `did you mean "Great"?`,
	`{"type":"set_effect","who":"A","name":"x","on":"attack"}`:       `"on" must be a list`,
	`{"type":"set_effect","who":"A","name":"x","on":[null]}`:         `"on[0]" must be a string`,
	`{"type":"set_effect","who":"A","name":"x","on":["atack"]}`:      `did you mean "attack"?`,
	`{"type":"act","who":"A","actions":{"verb":"pass"}}`:             `"actions" must be a list, not an object`,
	`{"type":"act","who":"A","actions":["pass"]}`:                    `"actions[0]" must be an object`,
	`{"type":"act","who":"A","actions":[{"verb":"a"},{}]}`:           `"actions[1].verb" is missing`,
	`{"type":"act","who":"A","actions":[{"verb":"a","verb":"b"}]}`:   `"actions[0]" gives "verb" twice`,
	`{"type":"act","who":"A","actions":[{"verb":"a","traget":"B"}]}`: `unknown field "actions[0].traget"; did you mean "target"?`,
}

func TestABadCommandGetsAnErrorThatNamesTheCause(t *testing.T) {
	check := func(text, want string) {
		t.Helper()
		if got, err := UnmarshalCommand([]byte(text)); got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, %v; want an error with %q", text, got, err, want)
		}
	}
	for text, want := range commandRefusals {
		check(text, want)
	}
	const act = `{"type":"act","who":"A","actions":`
	check(`{"type":"step"}`+strings.Repeat(" ", MaxCommandBytes), "the limit is 4194304")
	check(act+strings.Repeat(`[{"verb":"a","chain":`, 999)+"[]"+strings.Repeat("}]", 999)+"}", "nested too deeply")
	check(act+"["+strings.Repeat("0,", 10_000)+"0]}", "lists 10001; the limit is 10000")
}

func TestEachMissingFieldIsNamed(t *testing.T) {
	required := 0
	for _, kind := range Commands() {
		var fields map[string]json.RawMessage // a zero value writes just the required ones
		if err := json.Unmarshal(commandJSON(t, kind), &fields); err != nil {
			t.Fatal(err)
		}
		for key, value := range fields {
			delete(fields, key)
			data, _ := json.Marshal(fields)
			if _, err := UnmarshalCommand(data); err == nil || !strings.Contains(err.Error(), `"`+key+`"`) {
				t.Errorf("%s: got %v, want %q named", data, err, key)
			}
			fields[key] = value
			required++
		}
	}
	if required < 2*len(Commands()) {
		t.Errorf("only %d fields are required", required)
	}
}

func commandJSON(t interface{ Fatal(...any) }, c Command) []byte {
	data, err := json.Marshal(c)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// drawCommandFields gives any value to each field of a command or an action.
func drawCommandFields(t *rapid.T, target reflect.Value, depth int) {
	number := rapid.IntRange(-rules.MaxNumber, rules.MaxNumber)
	for i := range target.NumField() {
		name := target.Type().Field(i).Name
		if name == "Type" || !target.Field(i).CanSet() || rapid.Bool().Draw(t, "zero") {
			continue
		}
		switch field := target.Field(i).Addr().Interface().(type) {
		case *string:
			*field = rapid.String().Draw(t, name)
		case *[]string:
			*field = rapid.SliceOfN(rapid.String(), 1, 3).Draw(t, name)
		case *bool:
			*field = true
		case *int:
			*field = number.Draw(t, name)
		case **int:
			*field = new(number.Draw(t, name))
		case *rules.Point:
			*field = rules.Point{X: number.Draw(t, name), Y: number.Draw(t, name)}
		case **rules.Point:
			*field = &rules.Point{X: number.Draw(t, name), Y: number.Draw(t, name)}
		case *fate.Rating:
			*field = fate.Rating(number.Draw(t, name))
		case *DiceMode:
			*field = rapid.SampledFrom([]DiceMode{DiceReal, DicePlayers}).Draw(t, name)
		case *rules.Status:
			*field = rapid.SampledFrom([]rules.Status{rules.Escaped, rules.Surrendered, rules.Removed}).Draw(t, name)
		case *rules.Expiry:
			*field = rules.Expiry(rapid.IntRange(0, int(rules.UntilRemoved)).Draw(t, name))
		case *rules.Kinds:
			*field = rules.Only(rapid.SliceOf(rapid.SampledFrom(rules.Kinds(0).List())).Draw(t, name)...)
		case *rules.Value:
			*field = rapid.OneOf(
				rapid.Map(rapid.Float64(), rules.Number), rapid.Map(rapid.String(), rules.Text), rapid.Map(rapid.Bool(), rules.Bool),
			).Draw(t, name)
		case *json.RawMessage:
			*field, _ = json.Marshal(map[string]string{"name": rapid.String().Draw(t, name)})
		case *[]Command:
			for _, kind := range rapid.SliceOfN(rapid.SampledFrom(Commands()), 1, 3).Draw(t, name) {
				if part := reflect.New(reflect.TypeOf(kind)).Elem(); checkInBatch(kind) == nil {
					drawCommandFields(t, part, depth+1)
					command, _ := reflect.TypeAssert[Command](part)
					*field = append(*field, command)
				}
			}
		case *[]Action:
			for range rapid.IntRange(0, 3-depth).Draw(t, name) {
				var a Action
				drawCommandFields(t, reflect.ValueOf(&a).Elem(), depth+1)
				*field = append(*field, a)
			}
		default:
			t.Fatalf("%s is a %T, which is not drawn", name, field)
		}
	}
}

func TestEveryCommandReadsBackEqual(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		for _, kind := range Commands() {
			target := reflect.New(reflect.TypeOf(kind)).Elem()
			drawCommandFields(t, target, 0)
			want, _ := reflect.TypeAssert[Command](target)
			data := commandJSON(t, want)
			if got, err := UnmarshalCommand(data); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %#v, %v; want %#v", data, got, err, want)
			}
		}
	})
}

func TestAHostsCommandIsCheckedAsStrictlyAsJSON(t *testing.T) {
	loop := make([]Action, 2)
	loop[0] = Action{Verb: "test", Chain: loop}
	for _, c := range []struct {
		command Command
		want    string
	}{
		{nil, "no command was given"},
		{(*Step)(nil), "no command was given"},
		{struct{ *Step }{}, "is not a command"},
		{Treat{}, `treat: "who" is missing`},
		{Join{}, `"entry" is missing`},
		{Join{Entry: []byte("name: Dan")}, "YAML goes inside a JSON string"},
		{Act{Who: "A", Actions: []Action{{}}}, `"actions[0].verb" is missing`},
		{Act{Who: "A", Actions: []Action{{Verb: "use", Also: []string{"\xff"}}}}, `"actions[0].also[0]" is not valid UTF-8`},
		{Declare{Who: "A", Actions: loop}, "nested too deeply"},
		{Assign{Who: "A", Player: "\xff"}, `"player" is not valid UTF-8`},
		{SetVar{Name: "x", Value: rules.Text("\xff")}, `"value" is not valid UTF-8`},
		{SetVar{Name: "x", Value: rules.Number(math.NaN())}, "must be a finite number, not NaN"},
		{SetDice{Dice: 9}, "unknown dice mode 9"},
		{Rest{Periods: math.MaxInt}, "beyond the limit"},
		{Test{Who: "A", Skill: "x", Difficulty: math.MinInt}, "beyond the limit"},
	} {
		if _, err := checkCommand(c.command); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%T: got %v, want an error with %q", c.command, err, c.want)
		}
	}
}

func TestAPointerToACommandStandsForACopyOfIt(t *testing.T) {
	given := &Declare{Who: "Asha", Actions: []Action{{Verb: "attack"}}}
	got, err := checkCommand(given)
	given.Actions[0].Verb = "flee"
	if want := (Declare{Who: "Asha", Actions: []Action{{Verb: "attack"}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, %v", got, err)
	}
}

func FuzzWhatReadsAsACommandIsWrittenAndReadAlike(f *testing.F) {
	for text := range commandReadings {
		f.Add([]byte(text))
	}
	for text := range commandRefusals {
		f.Add([]byte(text))
	}
	for _, kind := range Commands() {
		f.Add(commandJSON(f, kind))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := UnmarshalCommand(data)
		if err != nil {
			if !utf8.ValidString(err.Error()) || strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Fatalf("the error is not one printable line: %q", err)
			}
			return
		}
		written := commandJSON(t, first)
		second, err := UnmarshalCommand(written)
		_, raw := first.(Join) // its entry keeps its spaces until it is written
		if err != nil || string(commandJSON(t, second)) != string(written) || !raw && !reflect.DeepEqual(first, second) {
			t.Fatalf("%s was read as %#v, and then as %#v, %v", data, first, second, err)
		}
		if c, ok := first.(fightCommand); ok {
			for _, text := range handSystems {
				_ = c.apply(newPlainFight(t, text, "0", "0", "0", "0").Fight) // it must not panic
			}
		}
	})
}
