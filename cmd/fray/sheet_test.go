package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// noteShapes records the JSON type of every value under its path.
func noteShapes(t *testing.T, shapes map[string]string, path string, value any) {
	t.Helper()
	shape := fmt.Sprintf("%T", value)
	if was, seen := shapes[path]; seen && value != nil && was != shape {
		t.Errorf("%s is both %s and %s", path, was, shape)
	} else if value != nil {
		shapes[path] = shape
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			noteShapes(t, shapes, path+"[]", item)
		}
	case map[string]any:
		for key, item := range value {
			noteShapes(t, shapes, path+"."+key, item)
		}
	}
}

func TestAKeyOfASheetHasOneShapeInEverySystem(t *testing.T) {
	t.Chdir(t.TempDir())
	const hero = `name: Asha, skills: {Melee: 2}, weapon: sword, armor: leather, wounds: {Hurt: 1}, tags: [a], aspects: [b]`
	shapes := map[string]string{}
	for _, c := range []struct {
		file   string
		shield bool
	}{
		{`{system: fate, combatants: [{` + hero + `, shield: true}, {name: Orc}]}`, true},
		{`{system: majestic, combatants: [{` + hero + `, shield: buckler}, {name: Orc}]}`, true},
		{`{system: mass, combatants: [{` + hero + `}], units: [{name: Orcs, figures: 10, tags: [a], aspects: [b]}]}`, false},
	} {
		if err := os.WriteFile("e.yaml", []byte(c.file), 0o600); err != nil {
			t.Fatal(err)
		}
		var sheets struct{ Combatants, Units []map[string]any }
		if err := json.Unmarshal([]byte(output(t, "sheet", "e.yaml", "--json")), &sheets); err != nil {
			t.Fatal(err)
		}
		asha := sheets.Combatants[0]
		// Melee is 2, and a Hurt takes 1 from it.
		const want = "[map[name:Melee parts:[map[amount:2 name:Melee] map[amount:-1 name:Hurt]] skill:Melee total:1]]"
		if got := fmt.Sprint(asha["skills"]); got != want || (asha["has_shield"] == true) != c.shield {
			t.Errorf("%s: skills %s, has_shield %v", c.file, got, asha["has_shield"])
		}
		for _, sheet := range append(sheets.Combatants, sheets.Units...) {
			noteShapes(t, shapes, "", sheet)
		}
	}
}

func TestASheetOnAFieldShowsPlaceSpeedReachAndRange(t *testing.T) {
	t.Chdir(t.TempDir())
	const asha = `{name: Asha, at: [30, 40], speed: 20, `
	for _, file := range []string{
		`{system: fate, combatants: [` + asha + `weapons: [{name: staff, reach: 10}, {name: arrow, range: 90}]}, {name: Orc, at: 0}]}`,
		`{system: majestic, combatants: [` + asha + `weapons: [{name: sword, reach: 10}, {name: dart, damage: 1, ranged: true, range: 90}]}, {name: Orc, at: 0}]}`,
		`{system: mass, units: [` + asha + `figures: 10, aspects: [a], reach: 10, range: 90}], combatants: [{name: Orc, at: 0}]}`,
	} {
		if err := os.WriteFile("e.yaml", []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		sheet := output(t, "sheet", "e.yaml")
		for _, want := range []string{"30,40; speed 20 ft", "reach 10 ft", "range 90 ft", "0,0; speed 30 ft", "reach 5 ft"} {
			if !strings.Contains(sheet, want) {
				t.Errorf("want %q in:\n%s", want, sheet)
			}
		}
	}
}
