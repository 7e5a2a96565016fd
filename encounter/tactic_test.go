package encounter_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

func TestATacticsPowerThatCouldNeverBeLegalFailsInEverySystem(t *testing.T) {
	const powers = `rules.power{name = "Dart", cost = {Essence = 1}, skill = "Magic", delivery = "aimed", targets = 2}
		rules.power{name = "Flame", delivery = "riding"}
		rules.power{name = "Mend", delivery = "ally"}`
	for system, ranged := range map[string]string{"fate": "arrow", "majestic": "bow", "mass": "arrow"} {
		text := "system: " + system + "\ncombatants: [{name: Asha, weapons: [" + ranged + ", sword], powers: [Dart, Flame, Mend]}, {name: Borin}]"
		if system == "mass" {
			text += "\nunits: [{name: Mob, side: Borin, figures: 10}]"
		}
		for choice, mistake := range map[string]string{
			`power = "Dart", target = "Asha"`:                    "needs another as its target",
			`power = "Dart", target = "Borin", also = {"Asha"}`:  "needs another as its target",
			`power = "Dart", target = "Borin", also = {"Borin"}`: "Borin is named twice",
			`power = "Flame", weapon = "` + ranged + `"`:         "rides on a melee attack",
			`power = "Flame"`:                  "", // she may yet draw her sword,
			`power = "Dart", target = "Borin"`: "", // gain Essence,
			`power = "Mend", target = "Borin"`: "", // or win him over
		} {
			script := powers + ` rules.tactic("Stubborn", function(c) if c.name == "Asha" then return {` + choice + `} end end)`
			loader := encounter.Loader{Language: encounter.Using(lua.Load), Rules: []encounter.Script{{Name: "t.lua", Source: script}}}
			_, err := must(must(loader.Parse("e.yaml", []byte(text))).NewFight(dice.Seeded(1))).Play()
			if (err == nil) != (mistake == "") || err != nil && !strings.Contains(err.Error(), mistake) {
				t.Errorf("%s, %s: got %v, want %q", system, choice, err, mistake)
			}
		}
	}
}
