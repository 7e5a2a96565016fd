package encounter_test

import (
	"encoding/json"
	"testing"
	"testing/fstest"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

func TestAnEntryIsHiddenByItsKeyInFilesAndJoins(t *testing.T) {
	for _, c := range []struct{ system, list, keys, written string }{
		{"fate", "combatants", "", string(must(json.Marshal(fate.Character{Name: "Spy", Hidden: true})))},
		{"majestic", "combatants", "", string(must(json.Marshal(majestic.Character{Name: "Spy", Hidden: true})))},
		{"mass", "units", ", figures: 10", string(must(json.Marshal(mass.Unit{Name: "Spy", Figures: 10, Hidden: true})))},
	} {
		files := fstest.MapFS{
			"spy.json":  {Data: []byte(c.written)},
			"open.yaml": {Data: []byte("{name: Thug" + c.keys + "}")},
			"fight.yaml": {Data: []byte("{system: " + c.system + ", " + c.list + `: [{from: spy.json}, {from: spy.json, name: Known, hidden: false},
				{from: open.yaml}, {from: open.yaml, name: Shade, count: 2, hidden: true}]}`)},
		}
		table := must(must(encounter.Load(files, "fight.yaml")).NewTable(encounter.TableOptions{}))
		must(table.Do(encounter.Join{Unit: c.list == "units", Entry: []byte(`"{name: Late, hidden: true` + c.keys + `}"`)}))
		for name, want := range map[string]bool{"Spy": true, "Known": false, "Thug": false, "Shade 1": true, "Shade 2": true, "Late": true} {
			if got := must(must(encounter.Open(must(table.Save()))).Fight().Combatant(name)).Hidden(); got != want {
				t.Errorf("%s: %s is hidden: %v, want %v", c.system, name, got, want)
			}
		}
	}
}
