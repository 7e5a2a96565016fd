package main

import (
	"strings"
	"testing"
)

// A change is an edit to the module in testdata.
type change struct {
	name, file, from, to string
	// reports is part of what the check must say against it, or "" if it is compatible.
	reports string
}

func TestGoChanges(t *testing.T) {
	const game, hidden, wound = "game/game.go", "game/internal.go", "internal/wound/wound.go"
	try(t, goSurface, []change{
		{"removed function", game, "func Strike", "func strike", "Strike: removed"},
		{"changed parameter", game, "skill Rating", "skill int", "Strike: changed"},
		{"added variadic parameter", game, "skill Rating", "skill Rating, more ...int", "Strike: changed"},
		{"namesake from another package", game, "Roll(dice.", "Roll(cards.", "Roll: changed"},
		{"narrowed constraint", game, "T ~int", "T int", "Best: changed"},
		{"method added to an interface", game, "Choose() int", "Choose() int; Flee()", "Tactic.Flee: added"},
		{"interface sealed", game, "Choose() int", "Choose() int; seal()", "Tactic"},
		{"event that is one no longer", game, "func (Hit) isEvent()", "func (Hit) other()", "no longer implements Event"},
		{"removed field", game, "Round  int", "", "Fight.Round: removed"},
		{"retyped field", game, "Round  int", "Round int8", "Fight.Round: changed"},
		{"struct no longer comparable", game, "secret int", "secret []int", "old is comparable"},
		{"changed constant", game, "Rating = 3", "Rating = 4", "Great: value changed"},
		{"changed fraction", game, "0.5", "0.25", "Half: value changed"},
		{"retyped variable", game, "Default Rating", "Default int", "Default: changed"},
		{"field lent by a private struct", game, "Ties bool", "", "Fight.Ties: removed"},
		{"method lent by a private struct", game, "Limit()", "limit()", "Limit: removed"},
		{"method of a private result", game, "Whistle", "whistle", "Whistle: removed"},
		{"field behind an alias", wound, "Slots int", "", "Track.Slots: removed"},
		{"method behind an alias", wound, "Penalty()", "Penalty(int)", "Penalty: changed"},
		{"field two steps behind an alias", wound, "Depth int", "Depth string", "Mark.Depth: changed"},
		{"hidden method that takes no key", hidden, "Ajar", "ajar", "Ajar: removed"},
		{"hidden alias that takes no key", hidden, "Chairs int", "", "Chairs: removed"},

		{"new function", game, "type Rating int", "type Rating int; func Parry() {}", ""},
		{"new constant", game, "const Half", "const Good Rating = 2; const Half", ""},
		{"new field", game, "Round  int", "Round, Turn int", ""},
		{"new field behind an alias", wound, "Slots int", "Slots, Rows int", ""},
		{"new method of a sealed interface", game, "\tisEvent()\n}", "isEvent(); Who() }\nfunc (Hit) Who() {}", ""},
		{"renamed parameter", game, "skill Rating", "rank Rating", ""},
	})
}

func TestLuaChanges(t *testing.T) {
	const stub = "lua/stubs/fray.lua"
	try(t, luaSurface, []change{
		{"removed function", stub, "function fate.on() end", "", "fate.on: function (removed)"},
		{"renamed method", stub, ":heal", ":cure", "fate.Combatant:heal: function (removed)"},
		{"removed field", stub, "---@field name string # as given", "", "fate.Combatant.name"},
		{"retyped field", stub, "<string, integer>", "<string, boolean>", "skills: may be integer (removed)"},
		{"field now required", stub, "skills?", "skills", "fate.Character: needs skills (added)"},
		{"changed constant", stub, "= 3", "= 4", "fate.great: = 3 (removed)"},
		{"removed word", stub, `|"first hit"`, "", `"first hit" (removed)`},
		{"removed event", stub, `"damage"`, `"harm"`, `fate.on("damage", fun): function (removed)`},
		{"argument now required", stub, "count?", "count", "needs argument 2 (added)"},
		{"swapped arguments", stub, "row, count", "count, row", "argument 1 row (removed)"},
		{"retyped result", stub, "return boolean", "return string", "result 1: comes as boolean (removed)"},
		{"result that may now be nil", stub, "return boolean", "return boolean?", "result 1: comes as nil (added)"},
		{"new required field", stub, "---@field side", "---@field cost integer\n---@field side", "fate.Character: needs cost (added)"},
		{"new required field of an heir", stub, ": fate.Character", ": fate.Character\n---@field fame integer", "needs fame (added)"},
		{"output now optional", stub, "name string", "name? string", "Combatant.name: comes as string (removed)"},
		{"output that may now be nil", stub, "name string", "name string|nil", "Combatant.name: comes as nil (added)"},
		{"wider output", stub, "name string", "name string|integer", "Combatant.name: comes as integer (added)"},
		{"callback's argument moved", stub, "fun(roll:", "fun(n: integer, roll:", "argument 1 argument 1: comes as fate.Roll (removed)"},
		{"callback's argument now optional", stub, "fun(roll:", "fun(roll?:", "argument 1 argument 1: comes as nil (added)"},
		{"callback's result retyped", stub, "Roll): integer?", "Roll): string?", "argument 1 result 1: may be integer (removed)"},
		{"callback's result now required", stub, "Roll): integer?", "Roll): integer", "argument 1: needs result 1 (added)"},
		{"callback in a field", stub, "fate.Use)", "fate.Hit)", "effect argument 1: comes as fate.Use (removed)"},
		{"callback in an overload", stub, "who: fate.Combatant", "who: fate.Hit", "comes as fate.Combatant (removed)"},
		{"second result of such a callback", stub, "number?, string?", "number?", "argument 2 result 2: may be string (removed)"},

		{"new function", stub, "fate = {}", "fate = {}\n---@param n integer\nfunction fate.roll(n) end", ""},
		{"new field", stub, "local Combatant", "---@field side string\nlocal Combatant", ""},
		{"new word", stub, `"miss"`, `"miss"|"both"`, ""},
		{"wider argument", stub, "row string", "row? string|integer", ""},
		{"new optional field", stub, "---@field side", "---@field cost? integer\n---@field side", ""},
		{"new class with a required field", stub, "fate = {}", "fate = {}\n---@class fate.Map\n---@field x integer\n---@field y? integer", ""},
		{"field now optional", stub, "field side", "field side?", ""},
		{"callback given one more argument", stub, "fate.Roll)", "fate.Roll, n: integer)", ""},
		{"callback that may now return something", stub, "fate.Use)", "fate.Use): boolean?", ""},
		{"new overload", stub, "function fate.on", "---@overload fun(event: \"miss\", hook: fun())\nfunction fate.on", ""},
	})
}

func TestFlagChanges(t *testing.T) {
	const command = "cmd/fray/main.go"
	try(t, flagsSurface, []change{
		{"removed flag", command, "CSV    bool", "", "fray sim: --csv (removed)"},
		{"removed command", command, "Roll struct", "Throw struct", "fray roll: command (removed)"},
		{"removed letter", command, `short:"n" `, "", "-n for --trials (removed)"},
		{"changed default", command, `"100"`, `"10"`, `defaults to "100" (removed)`},
		{"removed word", command, "rolled,real", "rolled", `may be "real" (removed)`},
		{"switch that now takes a value", command, "CSV    bool", "CSV string", "--csv (removed)"},
		{"new required flag", command, "CSV    bool", "CSV bool; Out string `required:\"\"`", "needs --out VALUE (added)"},

		{"new flag", command, "CSV    bool", "CSV, SVG bool", ""},
		{"new command with an argument", command, "Roll struct", "Odds struct{ Of string `arg:\"\"` } `cmd:\"\"`; Roll struct", ""},
		{"argument now optional", command, `arg:""`, `arg:"" optional:""`, ""},
	})
}

func TestJSONChanges(t *testing.T) {
	const (
		input, output = "docs/schemas/encounter.schema.json", "docs/schemas/event.schema.json"
		game, command = "game/game.go", "cmd/fray/main.go"
	)
	try(t, jsonSurface, []change{
		{"removed input", input, `"about"`, `"story"`, "key about (removed)"},
		{"retyped input", input, `"integer"`, `"string"`, "character.armor: is integer (removed)"},
		{"removed word", input, `, "mass"`, "", `"mass" (removed)`},
		{"input now required", input, `["system"]`, `["system", "about"]`, "needs about (added)"},
		{"new required input", input, `}}, "required": []`, `}, "hp": {}}, "required": ["hp"]`, "needs hp (added)"},
		{"removed output", output, `"margin": {"type": "integer"},`, "", "key margin (removed)"},
		{"retyped output", output, `"integer"`, `"string"`, "comes as integer (removed)"},
		{"output that may now be null", output, `"integer"`, `["integer", "null"]`, "comes as null (added)"},
		{"output that may now be absent", output, `["who"]`, "[]", "always has who (removed)"},
		{"renamed tag", game, `"margin"`, `"by"`, "game.Hit: margin=integer (removed)"},
		{"tag that now omits", game, `"margin"`, `"margin,omitzero"`, "game.Hit: margin! (removed)"},
		{"tag that now quotes", game, `"margin"`, `"margin,string"`, "game.Hit: margin=integer (removed)"},
		{"struct with a new form", game, "type Tactic ", "func (Hit) MarshalJSON() ([]byte, error) { return nil, nil }; type Tactic ",
			"game.Hit: comes as MarshalJSON writes it (added)"},
		{"struct that is now text", game, "type Tactic ", "func (*Hit) MarshalText() ([]byte, error) { return nil, nil }; type Tactic ",
			"game.Hit: comes as MarshalText writes it (added)"},
		{"key of a save that another object also has", game, "Name  string `json:\"name\"`", "", "draws=integer name! name=string (removed)"},
		{"retyped key of a save", game, "Draws int ", "Draws string", "draws=integer"},
		{"retyped key of the command", command, "float64", "string", "mean=number"},

		{"new input", input, `"about":`, `"map": {"required": ["size"]}, "about":`, ""},
		{"wider input", input, `"integer"`, `["integer", "string"]`, ""},
		{"input now optional", input, `["system"]`, "[]", ""},
		{"new output", output, `"margin":`, `"round": {"type": "integer"}, "margin":`, ""},
		{"output now always there", output, `["who"]`, `["who", "margin"]`, ""},
		{"new key of a save", game, "Draws int ", "Seed int `json:\"seed\"`; Draws int", ""},
		{"new key of the command", command, "Seed int ", "P float64 `json:\"p\"`; Seed int", ""},
	})
}

func TestWhatNoUserCanReachIsNotRecorded(t *testing.T) {
	record := describe(t, goSurface, newModule(t))
	for _, name := range []string{"Internal", "Gears", "Turn", "Unlock", "Peek", "Key", "Unreached", "secret", "commands"} {
		if strings.Contains(record, name) {
			t.Errorf("the record has %s:\n%s", name, record)
		}
	}
}

func TestARemovedPackageIsABreak(t *testing.T) {
	const dice, cards = "-- a.com/dice --\npackage dice\n", "-- a.com/cards --\npackage cards\n"
	if breaks, err := goBreaks(dice+cards, dice); err != nil || len(breaks) != 1 || !strings.Contains(breaks[0], "cards: removed") {
		t.Errorf("on removing a package: %q, %v", breaks, err)
	}
	if breaks, err := goBreaks(dice, dice+cards); err != nil || breaks != nil {
		t.Errorf("on adding a package: %q, %v", breaks, err)
	}
}

// try checks that each change shows in the record, and gets its verdict.
func try(t *testing.T, s surface, changes []change) {
	root := newModule(t)
	before := describe(t, s, root)
	for _, c := range changes {
		t.Run(c.name, func(t *testing.T) {
			edit(t, root, c.file, c.from, c.to)
			after := describe(t, s, root)
			breaks, err := s.breaks(before, after)
			said := strings.Join(breaks, "\n")
			switch {
			case err != nil:
				t.Fatal(err)
			case after == before:
				t.Error("the record does not show it")
			case c.reports == "" && said != "":
				t.Errorf("want no break, got:\n%s", said)
			case !strings.Contains(said, c.reports):
				t.Errorf("want a break with %q, got:\n%s", c.reports, said)
			}
		})
	}
}
