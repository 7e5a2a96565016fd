package encounter_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

// chatty returns a script that prints a word as it loads, and "round" in each round.
func chatty(name, word string) encounter.Script {
	return encounter.Script{Name: name, Source: fmt.Sprintf(`print(%q) rules.on("round_start", "Tick", function() print("round") end)`, word)}
}

// printingLoader returns a loader, and a function that takes what its scripts have printed.
func printingLoader() (encounter.Loader, func() []string) {
	var lines []string
	host := lua.Host{Print: func(line string) { lines = append(lines, line) }}
	return encounter.Loader{Language: encounter.Using(host.Load), Reload: encounter.Using(host.Quiet().Load)}, func() (taken []string) {
		taken, lines = lines, nil
		return taken
	}
}

func TestAScriptsTopLevelPrintsOnceForAnEncounterAndItsTables(t *testing.T) {
	loader, printed := printingLoader()
	loader.Reload, loader.Rules = nil, []encounter.Script{chatty("/home/ann/a.lua", "a")}
	enc := must(loader.Parse("e.yaml", []byte(tableFate)))
	same(t, printed(), []string{"a"})

	b := chatty("b.lua", "b")
	for _, each := range []*encounter.Encounter{enc, must(enc.With(encounter.Party{}))} {
		s := sitting{Table: must(each.NewTable(encounter.TableOptions{})), t: t}
		s.do(encounter.LoadRules{Name: b.Name, Source: b.Source}, encounter.SwitchRule{Name: "a.lua"}, encounter.SwitchRule{Name: "a.lua", On: true},
			encounter.SwitchRule{Name: "Tick"}, encounter.Undo{}, encounter.Undo{}, encounter.Undo{}, encounter.Undo{}, encounter.Redo{}, encounter.Step{})
		same(t, printed(), []string{"b", "round", "round"})
	}
}

func TestOpeningASavePrintsOnlyForAScriptThatIsNewOrChanged(t *testing.T) {
	loader, printed := printingLoader()
	loader.Rules = []encounter.Script{chatty("a.lua", "first")}
	s, second := sitting{Table: must(must(loader.Parse("e.yaml", []byte(tableFate))).NewTable(encounter.TableOptions{})), t: t}, chatty("a.lua", "second")
	s.do(encounter.LoadRules{Name: second.Name, Source: second.Source})
	same(t, printed(), []string{"first", "second"})
	save := must(s.Save())

	for _, c := range []struct {
		rules         []encounter.Script
		without, want []string
	}{
		{want: []string{"round"}},
		{without: []string{"Tick"}},
		{rules: []encounter.Script{second}, want: []string{"round"}},
		{rules: []encounter.Script{chatty("a.lua", "mended")}, want: []string{"mended", "round"}},
		{rules: []encounter.Script{chatty("b.lua", "new")}, without: []string{"Tick"}, want: []string{"new"}},
	} {
		loader.Rules, loader.Without = c.rules, c.without
		s.Table = must(loader.Open(save))
		s.do(encounter.Undo{}, encounter.Step{})
		same(t, printed(), c.want)
	}
}

func TestWithoutReloadTheLanguageLoadsASavesScriptsOnce(t *testing.T) {
	script := chatty("a.lua", "a")
	var asked []encounter.Script
	loader := encounter.Loader{Without: []string{"Tick"}, Language: func(name, source string) (encounter.House, error) {
		asked = append(asked, encounter.Script{Name: name, Source: source})
		return encounter.Using(lua.Load)(name, source)
	}}
	must(loader.Open(must(sit(t, tableFate, encounter.TableOptions{}, script.Source).Save())))
	same(t, asked, []encounter.Script{{Name: "house.lua", Source: script.Source}})
}

func TestATableLetsGoOfScriptsLongReplacedAndReloadsThemQuietly(t *testing.T) {
	const versions = 30
	loader, printed := printingLoader()
	reloads, reload := 0, loader.Reload
	loader.Reload = func(name, source string) (encounter.House, error) {
		reloads++
		return reload(name, source)
	}
	s := sitting{Table: must(must(loader.Parse("e.yaml", []byte(tableFate))).NewTable(encounter.TableOptions{})), t: t}
	for i := range versions {
		s.do(encounter.LoadRules{Name: "a.lua", Source: chatty("", fmt.Sprint(i)).Source})
	}
	for range versions {
		s.do(encounter.Undo{})
	}
	if lines := printed(); len(lines) != versions || reloads < versions/2 {
		t.Errorf("printed %q, and loaded %d again", lines, reloads)
	}
}
