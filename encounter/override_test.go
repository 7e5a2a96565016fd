package encounter_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
)

const harmlessPair = `
combatants:
  - {name: A, side: a, skills: {Melee: Fair}, weapon: {name: feather, skill: Melee, bonus: -20}}
  - {name: B, side: b, skills: {Melee: Fair}, weapon: {name: feather, skill: Melee, bonus: -20}}
`

func TestTheLoadersOptionsReplaceTheFiles(t *testing.T) {
	loader := encounter.Loader{Options: []encounter.Option{{Name: "max_rounds", Value: "5"}, {Name: "max rounds", Value: "1"}}}
	for _, options := range []string{"", "options:", "options: {Max-Rounds: 9}", "options: {ties: miss}"} {
		enc, err := loader.Parse("a.yaml", []byte("system: fate\n"+options+harmlessPair))
		if err != nil {
			t.Fatal(err)
		}
		fight, err := enc.NewFight(dice.Seeded(1))
		for err == nil && !fight.Over() {
			err = fight.Step()
		}
		if err != nil || fight.Round() != 1 {
			t.Errorf("%q: ended in round %d: %v", options, fight.Round(), err)
		}
	}
}

func TestABadOverrideIsNamed(t *testing.T) {
	for want, loader := range map[string]encounter.Loader{
		`tise=miss: unknown key "tise"; did you mean "ties"?`: {Options: []encounter.Option{{Name: "tise", Value: "miss"}}},
		`max_rounds=: expected a whole number`:                {Options: []encounter.Option{{Name: "max_rounds", Value: ""}}},
		`a.lua: cannot be left out`:                           {Without: []string{"a.lua"}},
	} {
		if _, err := loader.Parse("a.yaml", []byte("system: fate"+harmlessPair)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAScriptIsLeftOutByAnyOfItsNames(t *testing.T) {
	files := fstest.MapFS{
		"camp/a.yaml": {Data: []byte("system: fate\nrules: [house/x.lua, y.lua]" + harmlessPair)},
		"camp/y.lua":  {},
	}
	for _, name := range []string{"x.lua", "house/x.lua", `.\house\x.lua`, "camp/house/x.lua"} {
		loader := encounter.Loader{Without: []string{name}, Language: func(_, _ string) (encounter.House, error) { return encounter.House{}, nil }}
		enc, err := loader.Load(files, "camp/a.yaml")
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff([]encounter.Script{{Name: "camp/y.lua"}}, enc.Scripts()); diff != "" {
			t.Error(name, diff)
		}
	}
}
