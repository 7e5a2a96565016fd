package lua_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/lua"
)

// melee has Asha, whom the built-in tactics send against Borin, play by a tactic
// for two rounds. It returns what she does: whom she attacks, and what powers she uses.
func melee(system, body string) (deeds []string, err error) {
	house, err := lua.Load("house.lua", `rules.power{name = "Dart", cost = {essence = 1}, delivery = "aimed", skill = "Sorcery"}
		rules.tactic("T", function(c, planned)
			if c.name ~= "Asha" then return {} end
			local foe = c.foes[2]
			`+body+`
		end)`)
	if err != nil {
		return nil, err
	}
	host := lua.Host{
		Print: func(line string) { deeds = append(deeds, line) },
		Funcs: map[string]any{"system": func() string { return system }},
	}
	err = lua.Scenario{Host: host, House: house}.Run("melee.lua", `
		local cast = {
			{name = "Asha", weapon = "sword", powers = "Dart", resources = {essence = 1}},
			{name = "Borin", side = "foes"}, {name = "Cole", side = "foes"},
		}
		if system() == "mass" then table.insert(cast, 1, {}) end
		local blanks = {}
		for i = 1, 99 do blanks[i] = 0 end
		local fight = _G[system()].new_fight(dice.real(unpack(blanks)), nil, unpack(cast))
		fight:listen(function(e)
			if fight.round > 2 then return end
			if e.type == "roll" and e.who == "Asha" and e.kind == "attack" and e.power == "" then print(e.target) end
			if e.type == "power" then print(e.power) end
		end)
		while fight.round <= 2 do fight:step() end`)
	return deeds, err
}

func TestATacticMaySayWhomToAttackInAnyNaturalWay(t *testing.T) {
	for _, system := range systems {
		for _, answer := range []string{
			`foe`, `"attack", foe`, `"attack", foe.name`, `{"attack", foe}`, `{"attack", target = foe}`, `{target = foe}`,
			`{verb = "attack", target = foe}`, `{verb = "attack", target = "Cole"}`, `{{verb = "attack", target = foe}}`, `{{"attack", foe}}`,
		} {
			if deeds, err := melee(system, "return "+answer); err != nil || !slices.Equal(deeds, []string{"Cole", "Cole"}) {
				t.Errorf("%s, return %s: Asha attacks %q, %v; want Cole once a round", system, answer, deeds, err)
			}
		}
	}
}

func TestThePlanStandsWhileWhatATacticAsksForCannotBeDone(t *testing.T) {
	for _, system := range systems {
		aid := map[bool]string{true: `"bind"`, false: `"first aid"`}[system == "majestic"]
		for answer, want := range map[string][]string{
			`{power = "Dart", target = foe}`: {"Dart", "Borin"},  // she has essence for one
			aid:                              {"Borin", "Borin"}, // nobody bleeds
		} {
			if deeds, err := melee(system, "return "+answer); err != nil || !slices.Equal(deeds, want) {
				t.Errorf("%s, return %s: Asha does %q, %v; want %q", system, answer, deeds, err, want)
			}
		}
	}
}

func TestATacticsMistakeIsNamed(t *testing.T) {
	for _, system := range systems {
		for answer, want := range map[string]string{
			`true`:                           "a foe to attack",
			`foe.name`:                       "a foe to attack",
			`"atack"`:                        `"attack"`,
			`{power = "Drat", target = foe}`: `"Dart"`,
			`{verb = "use"}`:                 "power",
			`{"attack", taget = foe}`:        `"target"`,
			`"attack", 3`:                    "target",
		} {
			_, err := melee(system, "return "+answer)
			if fault, placed := errors.AsType[*lua.Error](err); !placed || !strings.Contains(fault.Message, "house.lua:2:") || !strings.Contains(fault.Message, want) {
				t.Errorf("%s, return %s: got %v, want the tactic's line and %s", system, answer, err, want)
			}
		}
	}
	_, err := melee("majestic", `return {"move", "attack"}`)
	wantError(t, err, "one at a time")
}

func TestATacticIsNotAskedOnceNoFoeStands(t *testing.T) {
	house := load(t, lua.Host{}, `rules.tactic("T", function(c) return c.foes[1].name and "attack" end)`)
	var lines []string
	ok(t, lua.Scenario{House: house, Host: lua.Host{Print: func(line string) { lines = append(lines, line) }}}.Run("s.lua", `
		local function host(name) return {name = name, side = "host", figures = 100, combat = "Superb", morale = "Superb"} end
		print(mass.new_fight(dice.seeded(1), nil, {host("Van"), host("Rear"), {name = "Few", figures = 1, morale = "Terrible"}}):play().winner)`))
	if !slices.Equal(lines, []string{"host"}) {
		t.Errorf("the winner is %q", lines)
	}
}
