package encounter_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/frayrpg/fray/encounter"
)

func TestAMissingFileNamesItsLookalike(t *testing.T) {
	for there, hint := range map[string]string{
		"act/dúel.yaml.txt":   `, but there is "dúel.yaml.txt", whose ending .txt may be hidden`,
		"act/Dúel.yaml.yaml":  `, but there is "Dúel.yaml.yaml", whose ending .yaml may be hidden`,
		"act/Dúel.YAML":       `, but there is "Dúel.YAML", which differs in case`,
		"act/du\u0301el.yaml": ", but there is \"du\u0301el.yaml\", whose accents are encoded differently",
		"Act/dúel.yaml":       `, but there is "Act", which differs in case`,
		"act/dúel.yaml.bak":   "",
	} {
		_, err := encounter.Load(folder(there, tableFate), "act/dúel.yaml")
		same(t, err.Error(), "act/dúel.yaml: there is no such file"+hint)
	}
}

func TestEveryWayToNameAFileTellsOfAHiddenEnding(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	path := strings.TrimSuffix(write("f.json.txt", ""), ".txt")
	_, loadErr := encounter.LoadFile(path)
	_, scriptErr := encounter.ReadScript(path)
	_, fromErr := encounter.LoadFile(write("a.yaml", "{system: fate, combatants: [{from: f.json}]}"))
	_, rulesErr := scripted.LoadFile(write("b.yaml", versus("")+"rules: f.json"))
	_, openErr := encounter.OpenFile(path)
	for _, err := range []error{loadErr, scriptErr, fromErr, rulesErr, openErr} {
		if err == nil || !strings.Contains(err.Error(), `there is "f.json.txt"`) {
			t.Error(err)
		}
	}
	same(t, errors.Is(openErr, fs.ErrNotExist), true)
}

func TestASaveIsNotTakenForAnEncounter(t *testing.T) {
	save := string(must(sit(t, tableFate, encounter.TableOptions{}).Save()))
	fsys := folder("s.json", save, "big.json", save+strings.Repeat(" ", encounter.MaxBytes), "e.yaml", "{system: fate, combatants: [{from: big.json}]}")
	if _, err := encounter.Load(fsys, "e.yaml"); err != nil {
		t.Errorf("from a save that is larger than an encounter may be: %v", err)
	}
	for _, name := range []string{"s.json", "big.json"} {
		if _, err := encounter.Load(fsys, name); err == nil || !strings.Contains(err.Error(), "this is a saved fight, not an encounter") {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, err := parse(save)
	wantProblems(t, err, "e.yaml:0 this is a saved fight")
}

func TestASaveFromWindowsIsReadOrItsEncodingIsNamed(t *testing.T) {
	clean := must(sit(t, `{system: fate, combatants: [{name: Zoë}, {name: Borin}]}`, encounter.TableOptions{}).Save())
	variants := [][]byte{[]byte(string(clean) + "\x1a")}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			variants = append(variants, must(unicode.UTF16(order, mark).NewEncoder().Bytes(clean)))
		}
	}
	for _, data := range variants {
		same(t, string(must(must(encounter.Open(data)).Save())), string(clean))
	}
	ansi := must(charmap.Windows1252.NewEncoder().Bytes(clean))
	if _, err := encounter.Open(ansi); !encounter.IsSave(ansi) || err == nil || !strings.Contains(err.Error(), "Windows-1252; save it as UTF-8") {
		t.Error(err)
	}
}

func TestAScriptFromWindowsIsReadOrItsEncodingIsNamed(t *testing.T) {
	const source = `rules.modifier("Grâce", function() return 1 end)`
	load := func(saved string) (*encounter.Encounter, error) {
		return scripted.Load(folder("e.yaml", versus("")+"rules: h.lua", "h.lua", saved), "e.yaml")
	}
	wide := must(load(must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source))))
	resumed := must(scripted.Open(must(must(wide.NewTable(encounter.TableOptions{})).Save())))
	must(resumed.Do(encounter.SwitchRule{Name: "Grâce"}))

	_, err := load(must(charmap.Windows1252.NewEncoder().String(source)))
	wantProblems(t, err, "h.lua:1 Windows-1252")
}
