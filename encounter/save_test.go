package encounter_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

func TestAfterSavingAndOpeningTheDiceGoOnFromWhereTheyWere(t *testing.T) {
	for _, seed := range []dice.Seed{0, 1<<53 + 1} {
		s, roller := sit(t, tableFate, encounter.TableOptions{Seed: seed}), dice.Seeded(seed)
		for range 3 {
			same(t, repliedOf[rules.Rolled](s.do(encounter.Test{Who: "Borin", Skill: "Melee"}))[0].Faces, roller.Fudge().Faces())
			s.Table = must(encounter.Open(throughFloats(must(s.Save()))))
		}
	}
}

// throughFloats reads and writes JSON as JavaScript does, with every number a float.
func throughFloats(data []byte) []byte {
	var parsed any
	if err := json.Unmarshal(data, &parsed); err != nil {
		panic(err)
	}
	return must(json.Marshal(parsed))
}

func TestAPositionAbove2To53SurvivesJavaScript(t *testing.T) {
	data := bytes.Replace(must(sit(t, tableFate, encounter.TableOptions{}).Save()), []byte(`"draws":0`), []byte(`"draws":9007199254740993`), 1)
	s := sitting{t: t, Table: must(encounter.Open(throughFloats(must(must(encounter.Open(data)).Save()))))}
	same(t, repliedOf[rules.Rolled](s.do(encounter.Test{Who: "Borin", Skill: "Melee"}))[0].Faces,
		dice.At(dice.Position{Draws: 1<<53 + 1}).Fudge().Faces())
}

func TestZerosStayZerosInASave(t *testing.T) {
	s := sit(t, `{system: majestic, options: {initiative: static}, combatants: [
		{name: A, dexterity: 3, initiative: 0, skills: {Sword: 0}, vars: {n: 0}}, {name: B, dexterity: 1}]}`, encounter.TableOptions{})
	s.do(encounter.SetDice{Dice: encounter.DiceReal}, encounter.Assign{Who: "B", Player: "Bob"}, encounter.Modify{Who: "A", Name: "even ground"})
	s = s.reopened()
	s.do(encounter.Advance{})
	same(t, s.View().Order, []string{"B", "A"})
	a := s.look("A")
	same(t, a.Skills, []rules.Part{{Name: "Sword"}})
	same(t, a.Vars["n"], rules.Number(0))
	same(t, a.Effects, []rules.Effect{{Name: "even ground", Until: rules.NextRoll}})
}

func TestASaveOpensAsAnEditorLeavesIt(t *testing.T) {
	s := jinAttacked(t, encounter.DiceReal, "-- a\r\n-- b\n")
	s.say("parry")
	clean := must(s.Save())
	var indented bytes.Buffer
	if err := json.Indent(&indented, clean, "", "\t"); err != nil {
		t.Fatal(err)
	}
	windows := []byte("\ufeff" + strings.ReplaceAll(indented.String(), "\n", "\r\n"))
	wide := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(clean))
	for _, data := range [][]byte{clean, windows, wide} {
		same(t, encounter.IsSave(data), true)
		same(t, string(must(must(s.loader.Open(data)).Save())), string(clean))
	}
	same(t, encounter.IsSave([]byte(`{"system": "fate", "meta": {"format": "fray-save"}}`)), false)
}

func TestADamagedSaveGetsAClearError(t *testing.T) {
	s := jinAttacked(t, encounter.DiceReal)
	s.say("parry")
	clean := string(must(s.Save()))
	change := func(old, to string) string { return strings.Replace(clean, old, to, 1) }
	for want, text := range map[string]string{
		"no save at all":         clean[len(`{"format":"fray-save",`):],
		"this is an encounter":   tableFate,
		"cut short":              clean[:len(clean)/2],
		"at byte":                clean + "{}",
		"no version":             change(`"version":1`, `"version":0`),
		`unknown field "sed"`:    change(`"seed"`, `"sed"`),
		"no seed":                change(`"seed":1,`, ""),
		`"last_question" cannot`: change(`"last_question":2`, `"last_question":"two"`),
		"never asked":            change(`"last_question":2`, `"last_question":1`),
		"is not there":           change(`"last_answer":1`, `"last_answer":9`),
		"cannot wait":            change(`{"type":"advance"}`, `{"type":"undo"}`),
		"cannot be rolled":       change(`"count":4`, `"count":40`),
		`"Jim"`:                  change(`"who":"Jin","player"`, `"who":"Jim","player"`),
		"more history":           change(`"history_limit":200`, `"history_limit":1`),
		"unknown system":         change(`"majestic"`, `"gurps"`),
	} {
		if _, err := encounter.Open([]byte(text)); !errors.Is(err, encounter.ErrDamagedSave) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDamagedHistoryIsRefusedWhenItIsReached(t *testing.T) {
	s := sit(t, tableFate, encounter.TableOptions{})
	s.do(encounter.SetFatePoints{Who: "Asha", Amount: 5})
	head, history, _ := strings.Cut(string(must(s.Save())), `"undo":`)
	s.Table = must(encounter.Open([]byte(head + `"undo":` + strings.Replace(history, `"fate_points":2`, `"fate_points":-2`, 1))))
	_ = s.refuses(encounter.Undo{}, "cannot undo that: Asha")
	s.do(encounter.Advance{})
}

func TestANewerSaveIsRefusedAndLeftAlone(t *testing.T) {
	const newer = `{"format": "fray-save", "version": 2, "state": "of another shape"}`
	path := filepath.Join(t.TempDir(), "fight.json")
	if err := os.WriteFile(path, []byte(newer), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := encounter.OpenFile(path); !errors.Is(err, encounter.ErrNewerSave) || !strings.Contains(err.Error(), "fight.json") {
		t.Error(err)
	}
	same(t, string(must(os.ReadFile(path))), newer)
}

func TestSaveFileKeepsPermissionsAndLinksAndLeavesNothingBehind(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions")
	}
	s, dir := sit(t, tableFate, encounter.TableOptions{}), t.TempDir()
	path, link := filepath.Join(dir, "fight.json"), filepath.Join(dir, "latest.json")
	if err := errors.Join(s.SaveFile(path), os.Chmod(path, 0o640), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	s.do(encounter.Step{})
	if err := s.SaveFile(link); err != nil {
		t.Fatal(err)
	}
	same(t, must(encounter.OpenFile(path)).View().Round, 1)
	same(t, must(os.Stat(path)).Mode().Perm(), 0o640)
	for want, bad := range map[string]string{"no such folder": filepath.Join(dir, "gone", "f.json"), "not an ordinary file": dir} {
		if err := s.SaveFile(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	same(t, len(must(os.ReadDir(dir))), 2)
}

func TestASaveWhoseScriptNoLongerLoadsOpensWithoutItOrWithAMendedOne(t *testing.T) {
	s := sit(t, tableFate, encounter.TableOptions{}, `rules.on("round_end", function(f) f.vars.rounds = f.round end)`)
	s.do(encounter.Step{}, encounter.LoadRules{Name: "more.lua", Source: "-- nothing"})
	data := bytes.ReplaceAll(must(s.Save()), []byte("round_end"), []byte("round_over"))
	_, err := s.loader.Open(data)
	wantProblems(t, err, "house.lua:1 round_over", "house.lua:0 Loader.Without")

	without, mended := s.loader, s.loader
	without.Without = []string{"house.lua"}
	mended.Rules = []encounter.Script{{Name: "house.lua", Source: `rules.on("round_end", function(f) f.vars.rounds = f.vars.rounds + 10 end)`}}
	for want, loader := range map[float64]encounter.Loader{1: without, 11: mended} {
		s.Table = must(loader.Open(data))
		s.do(encounter.Undo{}, encounter.Step{})
		same(t, s.View().Vars["rounds"], rules.Number(want))
	}
}
