package shorthand

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

func TestTabAddsWhatIsCertainAndListsTheRest(t *testing.T) {
	fate, asked := tableOf(t, fateSystem, "leave guard 11", "wound jin hurt"), tableOf(t, majesticSystem, "go", "pass", "go")
	for _, c := range []struct {
		table                  *encounter.Table
		typed, completed, list string
	}{
		{fate, "wou", "wound ", ""},
		{fate, "j", "j", "Jin|join"},
		{fate, "jin at", "jin attack ", ""},
		{fate, "jin attack gu", "jin attack Guard ", "Guard 1|Guard 2|Guard 3|Guard 4|Guard 5|Guard 6|Guard 7|Guard 8|Guard 9|Guard 10|Guard 12"},
		{fate, "jin attack guard 1", "jin attack guard 1", "Guard 1|Guard 10|Guard 12"},
		{fate, "jin attack guard 1 with k", "jin attack guard 1 with knife ", ""},
		{fate, "jin attack ev", `jin attack Evil\x1b[2J `, ""},
		{fate, "wound fair", "wound Éowyn the Fair ", ""},
		{fate, "heal jin ", "heal jin Hurt ", ""},
		{fate, "dan fi", "dan fi", ""}, // nobody bleeds
		{fate, "dice r", "dice r", "rolled|real"},
		{fate, "wat", "watch ", ""},
		{fate, "rest jin 3 da", "rest jin 3 days in bed ", ""},
		{fate, "set jin hid", "set jin hidden ", ""},
		{fate, "test jin climb vs éo", "test jin climb vs Éowyn the Fair ", ""},
		{fate, "xyzzy ", "xyzzy ", ""},
		{asked, "", "", "parry|dodge"},
		{asked, "dod", "dodge ", ""},
	} {
		completed, options := Complete(c.table, c.typed)
		if list := strings.Join(options, "|"); completed != c.completed || list != c.list {
			t.Errorf("%q: got %q and %q, want %q and %q", c.typed, completed, list, c.completed, c.list)
		}
	}
}

func TestTabCompletesTheNamesOfFiles(t *testing.T) {
	file := filepath.Join(t.TempDir(), "house.lua")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if got, _ := Complete(tableOf(t, massSystem), "load "+strings.TrimSuffix(file, "use.lua")); got != "load "+file+" " {
		t.Errorf("got %q", got)
	}
}

func TestTheExamplesInHelpAreUnderstood(t *testing.T) {
	tables := []*encounter.Table{tableOf(t, fateSystem), tableOf(t, massSystem), tableOf(t, majesticSystem, "join {name: Ogre, side: orcs}")}
	for _, c := range commands() {
		for _, line := range HelpOn(tables[0].System(), c.name) {
			example, understood := strings.CutPrefix(line, "  > \t")
			understood = !understood
			for _, table := range tables {
				_, err := Parse(table, example)
				understood = understood || err == nil
			}
			if !understood {
				t.Errorf("%q is not understood", example)
			}
		}
	}
}

func FuzzALineIsReadOrRefusedAndChangesNothing(f *testing.F) {
	var tables []*encounter.Table
	for i, s := range scenarios {
		tables = append(tables, tableOf(f, s.system, s.after...))
		for line := range s.lines {
			f.Add(uint8(i), line)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, line string) {
		table := tables[int(which)%len(tables)]
		before := table.View()
		if order, err := Parse(table, line); err != nil && !reflect.DeepEqual(order, Order{}) {
			t.Errorf("%+v came with %v", order, err)
		}
		if strings.ContainsAny(line, `/\`) {
			return // completing it could list any folder
		}
		completed, options := Complete(table, line)
		if line == names.Printable(line) {
			options = append(options, completed)
		}
		for _, text := range options {
			if text != names.Printable(text) {
				t.Errorf("%q is not fit for a terminal", text)
			}
		}
		if !reflect.DeepEqual(before, table.View()) {
			t.Error("the table changed")
		}
	})
}
