package bridge_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/examples/web/internal/bridge"
)

// ask calls a method that needs no fight, and returns its result or its error.
func ask[Result, Request any](t *testing.T, method string, r Request) (Result, string) {
	t.Helper()
	data, _ := json.Marshal(r)
	var reply struct {
		Result Result
		Error  string
	}
	if err := json.Unmarshal(new(bridge.Session).Call(method, data, nil), &reply); err != nil {
		t.Fatal(err)
	}
	return reply.Result, reply.Error
}

type editors struct {
	Encounter, Rules encounter.Script
	Files            []encounter.Script
}

func problemsIn(t *testing.T, yaml, rules string, files ...encounter.Script) string {
	t.Helper()
	found, failure := ask[struct{ Problems encounter.Problems }](t, "check",
		editors{encounter.Script{Name: "e.yaml", Source: yaml}, encounter.Script{Name: "r.lua", Source: rules}, files})
	return found.Problems.Error() + failure
}

const minions = "system: fate\ncombatants: [{name: Al, side: a, track: minion}, {name: Bo, side: b}]\n"

func TestAScriptThatDoesNotLoadPutsNoErrorOnWhatItDefines(t *testing.T) {
	if got := problemsIn(t, minions, "\nlocal x = = 1"); !strings.HasPrefix(got, "r.lua:2: ") || strings.Contains(got, "e.yaml") {
		t.Errorf("got %q, want only the script's error", got)
	}
}

func TestAScriptIsCheckedBesideAnEncounterThatIsNoYAML(t *testing.T) {
	if got := problemsIn(t, "system: [", "\nlocal x = = 1"); !strings.Contains(got, "r.lua:2: ") || !strings.Contains(got, "e.yaml:1") {
		t.Errorf("got %q, want both errors", got)
	}
}

func TestAScriptIsWarnedOfWhatHasNoEffectInTheEncountersSystem(t *testing.T) {
	const rules = `rules.modifier("A", function(roll) if roll.kind == "damage" then return 1 end end)`
	const cast = "combatants: [{name: Al, side: a}, {name: Bo, side: b}]\nsystem: "
	if got := problemsIn(t, cast+"fate", rules); !strings.HasPrefix(got, "r.lua:1: warning: ") {
		t.Errorf("in Fate got %q, want a warning", got)
	}
	if got := problemsIn(t, cast+"majestic", rules); strings.Contains(got, "r.lua") {
		t.Errorf("in Majestic, which rolls damage, got %q", got)
	}
}

func TestAnEncounterMayNameThePagesOtherFiles(t *testing.T) {
	const yaml = "system: fate\nrules: [mine.lua]\ncombatants: [{name: Al, side: a}, {name: Bo, side: b}]"
	if got := problemsIn(t, yaml, "", encounter.Script{Name: "mine.lua", Source: `rules.on("round_end", function() end)`}); got != "" {
		t.Errorf("got %q", got)
	}
	if got := problemsIn(t, yaml, ""); !strings.Contains(got, "e.yaml:2") || !strings.Contains(got, "mine.lua") {
		t.Errorf("without the file got %q", got)
	}
}

type upload struct {
	Name string
	Data []byte
}

type opened struct{ Kind, Text, Warning string }

func inUTF16(text string) (data []byte) {
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return data
}

func TestAFileIsReadHoweverItWasSaved(t *testing.T) {
	const clean = "# Zoë\nsystem: fate\n"
	for how, data := range map[string][]byte{
		"with a mark":  []byte("\ufeff" + clean),
		"with CRLF":    []byte(strings.ReplaceAll(clean, "\n", "\r\n")),
		"with CR":      []byte(strings.ReplaceAll(clean, "\n", "\r")),
		"as UTF-16":    inUTF16(strings.ReplaceAll(clean, "\n", "\r\n")),
		"without mark": inUTF16(clean)[2:],
		"as ANSI":      []byte(strings.ReplaceAll(clean, "ë", "\xeb")),
	} {
		for name, kind := range map[string]string{"a.yaml": "encounter", "a.json": "encounter", "A.LUA": "rules", "a.lua.txt": "rules"} {
			got, failure := ask[opened](t, "read", upload{name, data})
			if got.Kind != kind || got.Text != clean || (got.Warning != "") != (how == "as ANSI") {
				t.Errorf("%s %s: got %q %s", name, how, got, failure)
			}
		}
	}
}

func TestASaveIsKnownByItsTextInAnyEncoding(t *testing.T) {
	save := call[struct{ Save string }](t, new(bridge.Session), "start", equals("-- mine")).Save
	if got, failure := ask[opened](t, "read", upload{"tuesday.txt", inUTF16(save)}); got.Kind != "save" || got.Text != save {
		t.Errorf("got %.100q %s", got, failure)
	}
}

func TestAFileThatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.yaml", `{\rtf1 system`, "rich text"},
		{"a.png", "\x89PNG\r\n\x1a\n\x00\x00", "not a text file"},
		{"a.yaml", " \n", "empty"},
		{"a.json", `{"format":"fray-save","version":1,"se`, "cut short"},
		{"a.json", `{"format":"fray-save","version":99}`, "newer version"},
		{"a.save.json", `version":1}`, "lost its start"},
	} {
		if _, failure := ask[opened](t, "read", upload{c.name, []byte(c.data)}); !strings.Contains(failure, c.want) {
			t.Errorf("%s %q: got %q, want %q", c.name, c.data, failure, c.want)
		}
	}
}
