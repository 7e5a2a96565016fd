// Package rules_test tries each recipe of the cookbook.
package rules_test

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/lua"
)

func TestEachRecipeChangesItsFight(t *testing.T) {
	for file, trial := range trials() {
		t.Run(file, func(t *testing.T) { trial.run(t, check(t, file, read(t, file))) })
	}
}

func (trial trial) run(t *testing.T, house *lua.House) {
	t.Helper()
	if trial.with == trial.without {
		t.Fatal("the trial expects the rules to change nothing")
	}
	if got := play(t, trial.script, house); got != trial.with {
		t.Errorf("with the rules: got %q, want %q", got, trial.with)
	}
	if got := play(t, trial.script, nil); got != trial.without {
		t.Errorf("without them: got %q, want %q", got, trial.without)
	}
}

func TestEveryRecipeHasATrial(t *testing.T) {
	if diff := cmp.Diff(recipes(t), slices.Sorted(maps.Keys(trials()))); diff != "" {
		t.Errorf("(-files +trials):\n%s", diff)
	}
}

func TestRecipesLoadedTogetherPlayInEverySystem(t *testing.T) {
	house, err := lua.LoadFS(os.DirFS("."), recipes(t)...)
	if err != nil {
		t.Fatal(err)
	}
	got := play(t, `
		local tags = { "lucky", "warded", "venomous", "hireling" }
		local ended = 0
		for seed = 1, 10 do
			for _, fight in ipairs {
				fate.new_fight(dice.seeded(seed), nil, asha { tags = tags }, orc { tags = tags }, orc { name = "Imp" }),
				majestic.new_fight(dice.seeded(seed), nil,
					{ name = "Asha", weapon = "sword", tags = tags }, { name = "Orc", weapon = "war flail", tags = tags }),
				mass.new_fight(dice.seeded(seed), nil,
					{ { name = "Levy", side = "heroes", figures = 20, tags = tags }, { name = "Horde", figures = 30, tags = tags } },
					asha { tags = tags }),
			} do
				if fight:play().rounds < 1000 then ended = ended + 1 end
			end
		end
		print(ended)`, house)
	if got != "30" {
		t.Errorf("%s of 30 fights ended before the round limit", got)
	}
}

// play runs a trial's script after testdata/table.lua, and returns what it
// prints, with spaces between the values.
func play(t *testing.T, script string, house *lua.House) string {
	t.Helper()
	var printed []string
	host := lua.Host{Print: func(line string) { printed = append(printed, strings.Fields(line)...) }}
	source := read(t, "testdata/table.lua") + script
	if house != nil {
		source = "cooked = true " + source
	} else {
		source = "cooked = false " + source
	}
	if err := (lua.Scenario{Host: host, House: house}).Run("trial.lua", source); err != nil {
		t.Fatal(err)
	}
	return strings.Join(printed, " ")
}

// check returns the rules of a script in which lua.Check finds nothing.
func check(t *testing.T, file, source string) *lua.House {
	t.Helper()
	report := lua.Check(file, source)
	if report.Err() != nil || len(report.Warnings) > 0 {
		t.Fatalf("errors: %v\nwarnings: %v", report.Err(), report.Warnings)
	}
	return report.House
}

func recipes(t *testing.T) []string {
	t.Helper()
	files, err := fs.Glob(os.DirFS("."), "*.lua")
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := fs.ReadFile(os.DirFS("../.."), path.Join("examples/rules", file))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
