package encounter_test

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua"
)

var scripted = encounter.Loader{Language: encounter.Using(lua.Load)}

func TestAProgramThatImportsEncounterLinksNoLua(t *testing.T) {
	linksLua := func(pkg string) bool {
		return strings.Contains(string(must(exec.Command("go", "list", "-deps", pkg).Output())), "gopher-lua")
	}
	if linksLua(".") || !linksLua("../lua") {
		t.Error("package lua should link Lua, and package encounter should not")
	}
}

func TestScriptsAreKeptInTheOrderInWhichTheyApply(t *testing.T) {
	want := []encounter.Script{{Name: "act/a.lua", Source: "-- a"}, {Name: "b.lua", Source: "\ufeff-- b\r\n"}, {Name: "c.lua", Source: "-- c"}}
	fsys := folder("act/e.yaml", versus("")+`rules: [a.lua, '..\b.lua', ./a.lua]`, want[0].Name, want[0].Source, want[1].Name, want[1].Source)
	loader := scripted
	loader.Rules = want[2:]
	enc := must(loader.Load(fsys, "act/e.yaml"))
	enc.Scripts()[0].Source = "changed"
	if diff := cmp.Diff(want, enc.Scripts()); diff != "" {
		t.Error(diff)
	}
	if w := enc.Warnings(); len(w) != 1 || !strings.Contains(w[0].Message, "given twice") {
		t.Errorf("warnings: %v", w)
	}
}

func TestAFileNamesWhatScriptsDefine(t *testing.T) {
	const source = `
rules.weapon{name = "rapier", skill = "Melee", bonus = 2}
rules.weapon{name = "rapier", skill = "Sword", damage = 2}
rules.armor{name = "silk", bonus = 1}
rules.power{name = "Ember Dart", effect = function() end}
rules.situation("in fog", 1)
rules.track("minion", {{name = "Down", from = 0, slots = 1, out = true}})`
	const keys = "weapon: rapier, armor: silk, powers: [ember dart], situations: [in fog], track: minion"
	for _, system := range []string{"fate", "majestic", "mass\nunits: [{name: Pikes, figures: 10, aspects: [Drilled]}]"} {
		text := strings.Replace(versus(keys), "fate", system, 1)
		if _, err := scripted.Load(folder("e.yaml", text+"rules: h.lua", "h.lua", source), "e.yaml"); err != nil {
			t.Errorf("%s: %v", system, err)
		}
		_, err := scripted.Load(folder("e.yaml", text), "e.yaml")
		if problems, _ := errors.AsType[encounter.Problems](err); len(problems) != 5 {
			t.Errorf("%s, without the script: %v", system, err)
		}
	}
}

func TestScriptsAddToTheHostsHouse(t *testing.T) {
	loader := scripted
	loader.Fate.Weapons = []fate.Weapon{{Name: "pike", Skill: "Melee", Bonus: 3}}
	loader.Rules = []encounter.Script{{Name: "h.lua", Source: `rules.weapon{name = "rapier", skill = "Melee", bonus = 2}`}}
	if _, err := loader.Parse("e.yaml", []byte(versus("weapons: [pike, rapier]"))); err != nil {
		t.Error(err)
	}
}

func TestProblemsWithScripts(t *testing.T) {
	joined := encounter.Loader{Language: func(name, _ string) (encounter.House, error) {
		return encounter.House{}, errors.Join(errors.New(name+":3: one"), errors.New(name+": two"), errors.New("three"))
	}}
	for _, c := range []struct {
		loader      encounter.Loader
		rules, want string
	}{
		{encounter.Loader{}, "bad.lua", `e.yaml:5:8: cannot use "bad.lua": this program loads no scripts, as its encounter.Loader has no Language`},
		{scripted, "gone.lua", `e.yaml:5:8: cannot read "gone.lua": there is no such file`},
		{scripted, "../bad.lua", `e.yaml:5:8: cannot read "../bad.lua": it is outside the encounter's folder`},
		{scripted, "[bad.lua, worse.lua]", "bad.lua:2: oops\nworse.lua:1: 7: no"},
		{scripted, "[" + strings.Repeat("bad.lua, ", 64) + "bad.lua]", "e.yaml:5:8: this lists 65 scripts; the limit is 64"},
		{joined, "bad.lua", "bad.lua:3: one\nbad.lua: two\nbad.lua: three"},
	} {
		fsys := folder("e.yaml", versus("weapon: rapier")+"rules: "+c.rules, "bad.lua", "\nerror('oops')", "worse.lua", "error('7: no')")
		_, err := c.loader.Load(fsys, "e.yaml")
		if problems, _ := errors.AsType[encounter.Problems](err); problems.Error() != c.want {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func TestFromWarnsOfRulesThatItLeavesBehind(t *testing.T) {
	fsys := folder("e.yaml", "system: fate\ncombatants: [{from: other.yaml}]", "other.yaml", versus("")+"rules: [h.lua]")
	enc := must(scripted.Load(fsys, "e.yaml"))
	if w := enc.Warnings(); len(w) != 1 || w[0].File != "other.yaml" || w[0].Line != 5 || enc.Scripts() != nil {
		t.Errorf("warnings %v, scripts %v", w, enc.Scripts())
	}
}
