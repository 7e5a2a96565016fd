package encounter

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

func surely[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func alike[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func refusedWith(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

// viaJSON writes a value indented, as a save does, and reads it back strictly.
func viaJSON[T any](value T) (read T) {
	decoder := json.NewDecoder(bytes.NewReader(surely(json.MarshalIndent(value, "", " "))))
	decoder.DisallowUnknownFields()
	return surely(read, decoder.Decode(&read))
}

// planOf returns the plan of an encounter under some scripts.
func planOf(text string, scripts ...Script) (plan.Plan, Loader) {
	return surely(Loader{Language: Using(lua.Load), Rules: scripts}.Parse("e.yaml", []byte(text))).plan()
}

// playedOut returns the JSON of the cast and of every event of a seeded fight.
func playedOut(opening *rules.Fight, seed dice.Seed) (lines []string) {
	f := opening.Clone()
	surely(0, f.SetRoller(dice.Seeded(seed)))
	for _, c := range f.Combatants() {
		lines = append(lines, string(surely(json.Marshal(c.Summary()))), string(c.Meta()))
	}
	f.Listen(func(e rules.Event) { lines = append(lines, string(surely(json.Marshal(e)))) })
	surely(f.Play())
	return lines
}

func TestEveryExampleAndVectorPlaysTheSameFromItsPlan(t *testing.T) {
	var files []string
	for _, pattern := range []string{"../examples/encounters/*.yaml", "testdata/*.yaml", "testdata/vectors/*.json"} {
		files = append(files, surely(filepath.Glob(pattern))...)
	}
	played := 0
	for _, file := range files {
		if strings.HasSuffix(file, ".want.json") {
			continue
		}
		played++
		t.Run(filepath.Base(file), func(t *testing.T) {
			enc := surely(Loader{Language: Using(lua.Load)}.LoadFile(file))
			p, host := enc.plan()
			s := surely(host.build(viaJSON(p)))
			alike(t, s.warnings, nil)
			for seed := range dice.Seed(3) {
				alike(t, playedOut(s.Fight, seed), playedOut(enc.opening, seed))
			}
		})
	}
	if played < 12 {
		t.Errorf("only %d files were found", played)
	}
}

func TestAPlanKeepsOptionsZerosTracksAndMeta(t *testing.T) {
	for _, text := range []string{
		`{system: fate, options: {ties: hit, tactics: bold, max_rounds: 3}, combatants: [
		  {name: A, skills: {Melee: 0, Dodge: -1000000, Run: 9}, aspects: [Bold], fate_points: 2, vars: {n: 0, s: "", b: false},
		   meta: {big: 12345678901234567890, z: [0.10, null], a: "<é>"}, resources: {Luck: 0}},
		  {name: B, count: 2, track: {rows: [{name: Dented, from: 0, slots: 2, penalty: -1}, {name: Out, from: 4, slots: 1, out: true}], worst_only: true},
		   wounds: {Dented: 2}}]}`,
		`{system: majestic, options: {initiative: each-round, penalties: cumulative, maneuvers: banked, defender_margin: erode}, combatants: [
		  {name: A, constitution: 3, dexterity: 2, fortitude: 0, initiative: 0, shield: 0, weapon: sword}, {name: B, dexterity: 1, weapon: club}]}`,
		`{system: mass, options: {morale: strict, break_after: 2}, combatants: [{name: H, side: a}],
		  units: [{name: A, side: a, figures: 20, stress: 0}, {name: B, figures: 30, consequences: {force: 1}}]}`,
	} {
		enc := surely(Parse("e.yaml", []byte(text)))
		p, host := enc.plan()
		for seed := range dice.Seed(10) {
			alike(t, playedOut(surely(host.build(viaJSON(p))).Fight, seed), playedOut(enc.opening, seed))
		}
	}
}

func TestAPlanSpellsOutTheDefaultOptions(t *testing.T) {
	for text, want := range map[string]string{
		"{system: fate, combatants: {name: A}}": `{"ties":"miss","tactics":"plain","max_rounds":1000}`,
		"{system: majestic, combatants: {name: A}}": `{"initiative":"static","penalties":"worst","maneuvers":"degrees",` +
			`"defender_margin":"swing","max_rounds":1000}`,
		"{system: mass, units: {name: A, figures: 9}}": `{"morale":"table","break_after":0,"tactics":"plain","max_rounds":1000}`,
	} {
		p, _ := planOf(text)
		alike(t, string(surely(json.Marshal(p.Options))), want)
	}
}

func TestADamagedPlanIsRefusedWithItsCause(t *testing.T) {
	const jin = `{"fate":{"name":"Jin"}}`
	inFate := func(rest string) string { return `{"system":"fate",` + rest + `}` }
	for text, want := range map[string]string{
		`{}`:                           "unknown system",
		`{"system":"fat"}`:             `did you mean "fate"`,
		inFate(`"cast":[]`):            "1 to 10000 combatants, not 0",
		inFate(`"cast":[null]`):        "combatant 1: it must have exactly one",
		inFate(`"cast":[{"fate":{}}]`): "the name is empty",
		inFate(`"cast":[{"fate":{"name":"A"},"unit":{"name":"A"}}]`):                                              "exactly one",
		inFate(`"cast":[{"majestic":{"name":"A"}}]`):                                                              "not of a kind that a fate fight has",
		inFate(`"cast":[` + jin + `,` + jin + `]`):                                                                "combatant 2: Jin cannot join",
		inFate(`"cast":[` + strings.Repeat(jin+",", rules.MaxCombatants) + jin + `]`):                             "not 10001",
		inFate(`"cast":[{"fate":{"name":"A","fate_points":-1}}]`):                                                 "fate points",
		inFate(`"cast":[{"fate":{"name":"A","wounds":{"marked":{"Hurt":9}}}}]`):                                   "Hurt can have",
		inFate(`"cast":[` + jin + `],"options":{"max_rounds":-1}`):                                                "limit on rounds",
		inFate(`"cast":[` + jin + `],"options":{"maneuvers":"none"}`):                                             `no option "maneuvers"`,
		inFate(`"cast":[` + jin + `],"rules":{"scripts":[{"name":"a.lua"}]}`):                                     "has no Language",
		inFate(`"cast":[` + jin + `],"rules":{"off":[` + strings.Repeat(`"a",`, plan.MaxRulesOff) + `"a"]}`):      "limit is 1000",
		inFate(`"cast":[` + jin + `],"rules":{"scripts":[` + strings.Repeat(`{},`, plan.MaxKeptScripts) + `{}]}`): "limit is 128",
		inFate(`"cast":[` + jin + `],"rules":{"scripts":[{"source":"a","source_base64":"/w==","off":true}]}`):     "has both",
		`{"system":"mass","cast":[{"unit":{"name":"A","figures":0}}]}`:                                            "number of figures",
	} {
		var p plan.Plan
		surely(0, json.Unmarshal([]byte(text), &p))
		_, err := (Loader{}).build(p)
		refusedWith(t, err, want)
	}
}

func FuzzPlan(f *testing.F) {
	for _, name := range []string{"ambush", "orcs", "battle"} {
		p, _ := planOf(string(surely(os.ReadFile("../examples/encounters/" + name + ".yaml"))))
		f.Add(surely(json.Marshal(p)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var p plan.Plan
		if json.Unmarshal(data, &p) != nil {
			return
		}
		if s, err := (Loader{}).build(p); err == nil {
			alike(t, len(s.Fight.Combatants()), len(p.Combatants))
			alike(t, combat.Internals(surely((Loader{}).build(viaJSON(p))).Fight).State(), combat.Internals(s.Fight).State())
		}
	})
}

func BenchmarkJoinAFightOf(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		p, host := planOf(fmt.Sprintf("{system: fate, combatants: [{name: A, count: %d}, {name: B, count: %[1]d}]}", n/2))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var s *builtFight
			for i := 0; b.Loop(); i++ {
				if i%10 == 0 {
					b.StopTimer()
					s = surely(host.build(p))
					b.StartTimer()
				}
				surely(s.join(Join{Entry: fmt.Appendf(nil, `{"name":"N%d","side":"a","weapon":"sword"}`, i)}))
			}
		})
	}
}
