package encounter_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/seeded"
)

func keptSaves() (all [][]byte) {
	for _, path := range must(filepath.Glob("testdata/saves/*.json")) {
		all = append(all, throughFloats(must(os.ReadFile(path))))
	}
	return all
}

// exerciseSave plays on from data, if it opens, and walks through its history. Any
// command may be refused, but the table's own save must open.
func exerciseSave(data []byte) error {
	table, err := scripted.Open(data)
	if err != nil {
		return nil
	}
	_, _ = table.Do(encounter.Redo{})
	for undoing := true; undoing; {
		if q := table.View().Question; q != nil {
			if _, err := table.Do(encounter.Answer{Question: q.ID}); err == nil {
				_, _ = table.Do(encounter.Undo{})
			}
		}
		_, err := table.Do(encounter.Undo{})
		undoing = err == nil
	}
	_, _ = table.Do(encounter.Step{})
	_, err = scripted.Open(must(table.Save()))
	return err
}

func FuzzWhatOpensCanBePlayedUndoneAndSaved(f *testing.F) {
	for _, data := range keptSaves() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := exerciseSave(data); err != nil {
			t.Fatal(err)
		}
	})
}

// Random bytes seldom leave a save as JSON, so this changes whole values.
func TestASaveWithAnyValueChangedIsRefusedOrSound(t *testing.T) {
	saves := keptSaves()
	value := regexp.MustCompile(`":(-?\d+|"[^"\\]*"|true|false|\{[^{}\\]*\}|\[[^\[\]\\]*\])`)
	strange := []string{"null", "null", "-1", "0", "3", "2147483647", `""`, `"Cole"`, "{}", "[]", "[null]"}
	seeded.Check(t, func(t *rapid.T) {
		data := rapid.SampledFrom(saves).Draw(t, "save")
		places := value.FindAllSubmatchIndex(data, -1)
		at := places[rapid.Uint64().Draw(t, "place")*2654435761%uint64(len(places))]
		if err := exerciseSave(slices.Concat(data[:at[2]], []byte(rapid.SampledFrom(strange).Draw(t, "value")), data[at[3]:])); err != nil {
			t.Fatal(err)
		}
	})
}
