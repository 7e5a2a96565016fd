package rules_test

import (
	"os"
	"testing"

	"github.com/frayrpg/fray/lua"
)

func TestRecipesHoldInTheirCorners(t *testing.T) {
	for name, c := range map[string]struct {
		files        []string
		script, want string
	}{
		// Asha's fist hits by 0, and the plate takes that below 0. A hit is still a scratch.
		"a guard takes a scratch, by its own track": {[]string{"guard.lua", "minion.lua"}, `
			for _, imp in ipairs { orc { name = "Imp" }, orc { name = "Imp", track = "minion" } } do
				local fight = fate_fight(rolls(), asha { weapon = "unarmed", skills = { Brawling = 1 } },
					orc { armor = "light plate", skills = { Dodge = 1, ["Armor Use"] = 2 } }, imp)
				fight:declare("Imp", { verb = "guard", target = "Orc" })
				print(round(fight):combatant("Imp").worst_wound, fight:combatant("Orc").worst_wound == "")
			end
			print(tonumber(seen("damage", "amount"):match("[^,]+")) <= 0)`, "Scratched true Rattled true true"},

		// Fair Dodge, less 1 for the second attacker, whether the orc is the power's first target or not.
		"a power counts in ganging up": {[]string{"ganged-up.lua", "whirlwind.lua"}, `
			for _, targets in ipairs { { "Orc", "Imp" }, { "Imp", "Orc" } } do
				local fight = fate_fight(rolls(), asha { powers = "Whirlwind" }, asha { name = "Cato" }, orc(), orc { name = "Imp" })
				fight:declare("Cato", attack)
				round(fight, { verb = "use", power = "Whirlwind", target = targets[1], also = { targets[2] } })
			end
			print(seen("attack", "target"), seen("attack", "defense_total"))`, "Orc,Imp,Orc,Imp,Orc,Orc 0,1,0,1,0,0"},

		"a power on a blow ends cover, and others do not": {[]string{"cover.lua", "whirlwind.lua", "frost-dart.lua"}, `
			for _, power in ipairs { "Whirlwind", "Frost Dart" } do
				local fight = round(fate_fight(rolls(), asha { powers = power }, orc()), "take cover")
				print(round(fight, cast(power)):combatant("Asha"):has_effect("In cover"))
			end`, "false true"},
	} {
		t.Run(name, func(t *testing.T) {
			house, err := lua.LoadFS(os.DirFS("."), c.files...)
			if err != nil {
				t.Fatal(err)
			}
			if got := play(t, c.script, house); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
