package encounter_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// versus is an encounter whose line 3 holds these keys of Asha's.
func versus(keys string) string {
	return "system: fate\ncombatants:\n- {name: Asha, side: red, " + keys + "}\n- {name: Borin, side: blue}\n"
}

// folder takes names and contents by turns.
func folder(files ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return fsys
}

func parse(text string) (*encounter.Encounter, error) { return encounter.Parse("e.yaml", []byte(text)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fightOf(enc *encounter.Encounter, err error) *rules.Fight {
	return must(must(enc, err).NewFight(dice.Seeded(1)))
}

func asha(keys string) *rules.Combatant { return fightOf(parse(versus(keys))).Combatants()[0] }

func events(fight *rules.Fight) (all []rules.Event) {
	fight.Listen(func(e rules.Event) { all = append(all, e) })
	must(fight.Play())
	return all
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// sameFight plays out two fights, and compares their events as JSON.
func sameFight(t *testing.T, got, want *rules.Fight) {
	t.Helper()
	same(t, string(must(json.Marshal(events(got)))), string(must(json.Marshal(events(want)))))
}

// wantProblems checks each problem against a place, "file:line", and a part of
// its text, which follows a space.
func wantProblems(t *testing.T, err error, want ...string) {
	t.Helper()
	got, _ := errors.AsType[encounter.Problems](err)
	if len(got) != len(want) {
		t.Fatalf("got %d problems, want %q:\n%v", len(got), want, err)
	}
	for i, p := range got {
		place, part, _ := strings.Cut(want[i], " ")
		if fmt.Sprintf("%s:%d", p.File, p.Line) != place || !strings.Contains(p.String(), part) {
			t.Errorf("got %s\nwant %s", p, want[i])
		}
	}
}

func TestAllProblemsComeAtOnceInOrder(t *testing.T) {
	_, err := parse(`system: fate
options: {ties: mis}
combatants:
  - name: Asha
    wepon: sword
    skills: {Melee: Grate}
  - name: Borin
    weapon: swrod
    side: blue
    side: red
  - name: Asha
  - side: blue
  - Cole
`)
	wantProblems(t, err, `e.yaml:2 "miss"`, `e.yaml:5 did you mean "weapon"`, `e.yaml:6 "Great"`,
		`e.yaml:8 did you mean "sword"`, "e.yaml:10 the first is on line 9", "e.yaml:11 the first is on line 4",
		`e.yaml:12 needs "name"`, "e.yaml:13 expected a combatant")
}

func TestFaultsOfTheWholeFile(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "e.yaml:0 empty",
		"- name: Asha":                          "e.yaml:1 not an encounter",
		"combatants: [{name: A}]":               `e.yaml:1 needs "system"`,
		"system: fat":                           `e.yaml:1 did you mean "fate"`,
		"system: majestic":                      `e.yaml:1 needs "combatants"`,
		"system: mass\nunits: []":               "e.yaml:2 at least one",
		"system: fate":                          `e.yaml:1 needs "combatants"`,
		"system: fate\ncombatants: []":          "e.yaml:2 at least one",
		versus("") + "rules: [house.lua]":       "e.yaml:5 no folder",
		versus("") + "units: [{name: A}]":       `e.yaml:5 no "units"`,
		versus("") + "option: {}":               `e.yaml:5 did you mean "options"`,
		versus("") + "options: {tie: hit}":      `e.yaml:5 did you mean "ties"`,
		versus("") + "options: {max_rounds: 0}": "e.yaml:5 from 1 to",
	} {
		t.Run(want, func(t *testing.T) {
			_, err := parse(text)
			wantProblems(t, err, want)
		})
	}
}

func TestAFileThatCannotBeReadIsAProblem(t *testing.T) {
	_, err := encounter.Load(folder("a/b.yaml", ""), "c.yaml")
	wantProblems(t, err, "c.yaml:0 no such file")
	_, err = encounter.Load(folder("a/b.yaml", ""), "a")
	wantProblems(t, err, "a:0 a folder")
	_, err = encounter.Load(nil, "a")
	wantProblems(t, err, "a:0 no folder")
}

func TestAProblemIsSafeToPrint(t *testing.T) {
	_, err := encounter.Parse("\x1b[2J.yaml", []byte(versus(`"\e[31m": 1`)))
	if err == nil || strings.Contains(err.Error(), "\x1b") {
		t.Errorf("got %q", err)
	}
}

func TestFightsFromOneEncounterAreIndependent(t *testing.T) {
	enc := must(encounter.LoadFile("../examples/encounters/ambush.yaml"))
	first := events(fightOf(enc, nil))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() { same(t, events(fightOf(enc, nil)), first) })
	}
	wg.Wait()
	if _, err := enc.NewFight(nil); err == nil {
		t.Error("a fight was made with no roller")
	}
}

func TestTheExamplesLoadWithoutAWarning(t *testing.T) {
	const dir = "../examples/encounters"
	for _, file := range must(os.ReadDir(dir)) {
		same(t, must(encounter.LoadFile(filepath.Join(dir, file.Name()))).Warnings(), nil)
	}
}

func TestTheManualsEncountersLoadWithoutAWarningAndPlay(t *testing.T) {
	blocks := strings.Split(string(must(os.ReadFile("../docs/encounters.md"))), "```yaml")[1:]
	same(t, len(blocks), 8)
	save := string(must(sit(t, roadside, encounter.TableOptions{}).Save()))
	for _, block := range blocks {
		text, _, _ := strings.Cut(block, "```")
		if !strings.Contains(text, "system:") {
			text = "system: fate" + text
		}
		enc := must(scripted.Load(folder("act/e.yaml", text,
			"act/house.lua", `rules.weapon{name = "rapier", skill = "Melee", bonus = 2}
				rules.situation("in fog", -1)
				rules.track("minion", {{name = "Down", from = 0, slots = 1, out = true}})`,
			"campaign/magic.lua", `rules.power{name = "Ember Dart", effect = function() end}`,
			"party.yaml", "[{name: Jin}, {name: Maren}]", "act/monsters/orc.yaml", "{name: Orc, side: orcs}", "act/ambush.save.json", save,
		), "act/e.yaml"))
		same(t, enc.Warnings(), nil)
		must(fightOf(enc, nil).Play())
	}
}

func FuzzWhatLoadsCanFight(f *testing.F) {
	f.Add(versus("weapon: sword, armor: 2, skills: {Melee: 2}, wounds: {Hurt: 1}, track: {Hurt: 4}, vars: {a: 1}"))
	f.Add(versus("track: [{name: Out, from: 1, slots: 1, out: true}], armor: {bonus: 1}, count: 2"))
	f.Fuzz(func(t *testing.T, text string) {
		enc, err := parse(text)
		if err != nil {
			if problems, _ := errors.AsType[encounter.Problems](err); len(problems) == 0 {
				t.Fatalf("an error that lists no problem: %#v", err)
			}
			return
		}
		if err := fightOf(enc, nil).Step(); err != nil {
			t.Fatal(err)
		}
	})
}
