package manual

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

// snippets returns the pieces of code in a page's tables that match a pattern.
func snippets(t *testing.T, path, pattern string) (found []string) {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	for _, line := range readPage(path).prose {
		for _, span := range codeSpan.FindAllString(line, -1) {
			if code := strings.Trim(span, "`"); strings.HasPrefix(line, "|") && wanted.MatchString(code) {
				found = append(found, code)
			}
		}
	}
	if len(found) == 0 {
		t.Fatalf("%s has nothing like %s", path, pattern)
	}
	return found
}

// worksInOne fails unless try succeeds with one of the settings.
func worksInOne(t *testing.T, code string, settings []string, try func(text string) error) {
	t.Helper()
	var errs []error
	for _, setting := range settings {
		err := try(fmt.Sprintf(setting, code))
		if err == nil {
			return
		}
		errs = append(errs, err)
	}
	t.Errorf("%s:\n%v", code, errors.Join(errs...))
}

func TestTheTutorialsTablesSayWhatACombatantHas(t *testing.T) {
	const use = `
		local c, by = fight.combatants[1], fight.combatants[2]
		local other = by
		if not c.is_unit then c:wound("Hurt") end
		local value = %s`
	settings := []string{
		`local fight = fate.new_fight(dice.seeded(1), {}, {name = "Asha", at = 0}, {name = "Borin", at = 30})` + use,
		`local fight = majestic.new_fight(dice.seeded(1), {}, {name = "Asha"}, {name = "Borin"})` + use,
		`local fight = mass.new_fight(dice.seeded(1), {}, {{name = "Pikes", figures = 10}, {name = "Orcs", figures = 10}})` + use,
	}
	for _, code := range snippets(t, "docs/lua.md", `^#?c[.:]`) {
		worksInOne(t, code, settings, func(text string) error { return lua.Scenario{}.Run("snippet.lua", text) })
	}
}

func TestTheWaysToWriteGearAndWoundsLoad(t *testing.T) {
	const cast = "\nrules: [house.lua]\ncombatants: [{name: Asha, %s}, {name: Borin}]"
	loader := encounter.Loader{Language: encounter.Using(lua.Load)}
	for _, code := range snippets(t, "docs/encounters.md", `^(weapon|armor|wounds|track): [^.]*$`) {
		worksInOne(t, code, []string{"system: fate" + cast, "system: majestic" + cast}, func(text string) error {
			_, err := loader.Load(fstest.MapFS{
				"snippet.yaml": {Data: []byte(text)},
				"house.lua":    {Data: []byte(`rules.track("minion", {{name = "Down", from = 0, slots = 1, out = true}})`)},
			}, "snippet.yaml")
			return err
		})
	}
}
