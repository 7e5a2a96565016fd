package lua_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/lua"
)

// printed runs a scenario under house rules, and returns what the rules print.
func printed(t *testing.T, house, scenario string) (string, error) {
	t.Helper()
	var lines []string
	h := load(t, lua.Host{Print: func(line string) { lines = append(lines, line) }}, house)
	err := lua.Scenario{House: h}.Run("s.lua", `local a, b = {name = "A", weapon = "sword", skills = {Melee = 2, Sword = 2}}, {name = "B", weapon = "sword", skills = {Melee = 2, Sword = 2}}
		`+scenario)
	return strings.Join(lines, "; "), err
}

func TestAHitSaysHowTheAttackWasMet(t *testing.T) {
	const house = `for _, moment in ipairs{"hit", "miss"} do
		rules.on(moment, moment, function(hit) print(moment .. " " .. hit.attacker.name .. " " .. hit.defense) end)
	end`
	for scenario, want := range map[string]string{
		`fate.new_fight(dice.real(1, 0), nil, a, b):step()`:                                        "hit A exchange; miss B exchange",
		`local f = fate.new_fight(dice.real(-4, 4), nil, a, b) f:declare("B", "dodge") f:step()`:   "miss A dodge",
		`majestic.strike(dice.real(0, 1), {maneuvers = "none"}, a, b)`:                             "miss A parry",
		`local f = mass.new_fight(dice.real(0, 1), nil, {}, a, b) f:declare("B", "hold") f:step()`: "miss A clash; hit B clash",
	} {
		if got, err := printed(t, house, scenario); got != want || err != nil {
			t.Errorf("%s: %q, %v; want %q", scenario, got, err, want)
		}
	}
}

func TestALastingAspectIsFreeOnlyForWhoeverPlacedIt(t *testing.T) {
	got, err := printed(t, `rules.on("fight_start", function(fight)
		local a, b = fight:combatant("A"), fight:combatant("B")
		a:add_aspect("Spent") a:add_aspect("Spent") a:add_aspect("Lame", b) a:place_aspect("Dazed")
		for _, x in ipairs(a.aspects) do print(x.name .. (x.free and " free" or "")) end
	end)`, `fate.new_fight(dice.seeded(1), nil, a, b):step()`)
	ok(t, err)
	if want := "Spent; Lame free; Dazed free"; got != want {
		t.Errorf("the aspects are %q, want %q", got, want)
	}
	_, err = printed(t, `rules.on("hit", function(hit) hit.attacker:remove_aspect("Proud") end)`, `fate.new_fight(dice.real(1, 0), nil, a, b):step()`)
	wantError(t, err, `A does not have the aspect "Proud"`, "has_aspect")
}

func TestAChartGivesTheNatural(t *testing.T) {
	got, err := printed(t, `rules.dice("2d2", {[2] = -3, [3] = -3, [4] = -3}) rules.on("rolled", function(roll) print(roll.natural) end)`,
		`fate.new_fight(dice.seeded(1), nil, a, b):step()`)
	if got != "-3; -3" || err != nil {
		t.Errorf("the naturals are %q, %v", got, err)
	}
}

func TestCheckSaysWhatToWrite(t *testing.T) {
	allow := func(word string) string {
		return `rules.on("allow", "majestic", function(c, action) if action.verb == "` + word + `" then return "no" end end)`
	}
	for source, want := range map[string]string{
		`rules.on("fall", function(c) if not c:test("Might", 1) then print(1) end end)`:      ".success",
		`rules.on("fall", function(c) if c:ask("Go?", {"yes", "no"}) then print(1) end end)`: `== "yes"`,
		`rules.dice("3d6")`:                                     "average +10.5",
		`rules.dice("3d6-10")`:                                  "",
		`rules.dice("d2", {-1, 1})`:                             "",
		`rules.dice("d2", {5, 6})`:                              "average +5.5",
		`rules.dice("d3", {-1, 1})`:                             "no result for a total of 3",
		`rules.dice("d2", {-1, 0.5})`:                           "whole numbers",
		`rules.dice("d2!", {-1, 1})`:                            "too many totals",
		`rules.dice("dF") rules.dice("dF")`:                     "already",
		allow("parry"):                                          `roll.defense == "parry"`,
		allow("disarm"):                                         "is a Majestic maneuver",
		`rules.on("fall", function(c) c:leave("conceded") end)`: "escaped, surrendered, removed",
		`rules.on("fall", "majestic", function(c) c:impose("disarmed") end)`:                 "dropped",
		`rules.on("fall", "majestic", function(c) c:impose("prone") c:leave("removed") end)`: "",
		`rules.on("miss", "fate", function(hit) print(hit.defense == "parry") end)`:          "the defenses are",
		`rules.on("miss", "fate", function(hit) print(hit.defense == "exchange") end)`:       "",
		`rules.modifier("M", function(roll) return roll.defense == "exchange" and 1 end)`:    "only hit.defense",
	} {
		report := lua.Check("house.lua", source)
		found := slices.Concat(report.Errors, report.Warnings)
		if len(found) != min(len(want), 1) || !strings.Contains(fmt.Sprint(found), want) {
			t.Errorf("%s: a check finds %v, want %q", source, found, want)
		}
	}
}
