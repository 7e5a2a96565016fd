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

		"a shove reaches 5 ft": {[]string{"shove.lua"}, `
			for _, feet in ipairs { 5, 6, 90 } do print(offers(fate_fight(rolls(), asha { at = 0 }, orc { at = feet }), "shove")) end`,
			"true false false"},

		"a wolf appears where its druid stands": {[]string{"summon.lua"}, `
			local fight = fate_fight(rolls(), asha { name = "Cato", at = 0 }, asha { tags = "druid", at = { 30, 40 } }, orc { at = 90 })
			print(round(fight, "summon"):combatant("Wolf 1").at)`, "30,40"},

		// Great Melee, at -2 for two actions: on running up, on standing still, and on leaving.
		"a charge must close with a foe": {[]string{"charge.lua"}, `
			for _, case in ipairs { { 30, "toward" }, { 5, "toward" }, { 5, "away_from" } } do
				local fight = fate_fight(rolls(), asha { at = 0 }, orc { at = case[1] })
				fight:declare("Asha", { verb = "move", [case[2]] = "Orc" }, attack)
				fight:resolve()
			end
			print(seen("attack", "total"))`, "3,1,1"},

		"a whirlwind strikes only those in reach": {[]string{"whirlwind.lua"}, `
			round(fate_fight(rolls(), asha { at = 0, powers = "Whirlwind" }, orc { at = 5 }, orc { name = "Imp", at = -5 },
				orc { name = "Hob", at = 40 }), cast("Whirlwind", { "Imp", "Hob" }))
			print(seen("attack", "target"))`, "Orc,Imp"},

		// Fair Dodge, as Cato attacks from 10 ft, fails to from 11, and casts from 90.
		"one who is too far away does not gang up": {[]string{"ganged-up.lua", "frost-dart.lua"}, `
			for _, feet in ipairs { 10, 11, 90 } do
				local fight = fate_fight(rolls(), asha { at = -5 }, asha { name = "Cato", at = feet, powers = "Frost Dart" }, orc { at = 0 })
				fight:declare("Cato", feet == 90 and cast "Frost Dart" or attack)
				round(fight)
			end
			print(seen("attack", "defense_total"))`, "0,0,1,0,0"},

		"a guard must be near, and stay so": {[]string{"guard.lua"}, `
			for feet = 10, 11 do
				print(offers(fate_fight(rolls(), asha { at = 0 }, asha { name = "Cato", at = feet }, orc { at = 90 }), "guard"))
			end
			local fight = fate_fight(rolls(), asha { at = 0 }, orc { at = 5 }, orc { name = "Imp", at = 5 })
			fight:declare("Imp", { verb = "guard", target = "Orc" })
			fight:declare("Orc", { verb = "move", away_from = "Asha" })
			round(fight)
			print(seen("wound", "who"))`, "true false Orc"},

		"the mired stay put, but only on a field": {[]string{"mired.lua"}, `
			local fight = fate_fight(rolls(), asha { at = 0, situations = "mired" }, orc { at = 10 })
			print(offers(fight, "move"), offers(fight, "flee"), round(fight):combatant("Asha").at)
			print(offers(fate_fight(rolls(), asha { situations = "mired" }, orc()), "flee"))`, "false false 0,0 true"},

		"a hireling runs away from the nearest foe": {[]string{"cut-and-run.lua"}, `
			local fight = round(fate_fight(rolls(1), asha { at = 0 }, orc { at = 5, tags = "hireling" }))
			fight:declare("Asha", "avoid") fight:step()
			print(fight:combatant("Orc").status, fight:combatant("Orc").at)`, "escaped 35,0"},

		"a monster closes, and then spends both attacks within reach": {[]string{"two-attacks.lua"}, `
			local fight = fate_fight(rolls(), asha { at = 0, tags = "two attacks" }, orc { at = 30 }, orc { name = "Imp", at = 70 })
			for _ = 1, 2 do fight:declare("Orc", "avoid") fight:declare("Imp", "avoid") fight:step() end
			print(seen("attack", "target"))`, "Orc,Orc"},

		// The imp is put behind the wall after Asha has named it. The levy stands behind it, and then beyond its end.
		"a wall stops a further target, and a unit's move": {[]string{"wall.lua", "whirlwind.lua"}, `
			local fight = fate_fight(rolls(), asha { at = 48, powers = "Whirlwind" }, orc { at = 45 }, orc { name = "Imp", at = 49 })
			fight:declare("Asha", cast("Whirlwind", { "Imp" }))
			fight:combatant("Imp"):place(51)
			fight:resolve()
			print(seen("lapse", "reason"))
			for _, y in ipairs { 0, 30 } do
				local battle = mass.new_fight(rolls(), nil, { { name = "Levy", figures = 9, at = { 40, y } }, { name = "Horde", figures = 9, at = { 200, y } } })
				battle:declare("Horde", "hold") battle:step()
				print(battle:combatant("Levy").at.x)
			end`, "Imp is behind the wall 40 70"},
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
