package lua_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

func TestARuleCountsOnlyInTheSystemsThatItNames(t *testing.T) {
	house := load(t, lua.Host{}, `local function nothing() end
		rules.on("hit", "fate", nothing)
		rules.on("hit", "Fate", nothing)
		rules.on("hit", "Two", {"majestic", "mass"}, nothing)
		rules.on("hit", {"mass"}, nothing)
		rules.modifier("One", "majestic", nothing)`)
	for want, got := range map[string][]rules.Rule{
		"house.lua:2 Fate": house.Fate().Rules, "Fate Two One": house.Majestic().Rules, "Fate Two house.lua:5": house.Mass().Rules,
	} {
		var names []string
		for _, rule := range got {
			names = append(names, rule.Name)
		}
		if strings.Join(names, " ") != want {
			t.Errorf("a system has the rules %q, want %s", names, want)
		}
	}
	_, err := lua.Load("house.lua", `rules.on("hit", "fate", "Name", function() end)`)
	wantError(t, err, `unknown system "Name"`, `rules.on("damage", "Name", "fate"`)
}

// busyFights plays fights of a system in which every kind of thing is done.
const busyFights = `
	local system = ...
	for seed = 1, 20 do
		local function fighter(name) return {name = name, weapon = "sword", skills = {Melee = 2, Sword = 2}, aspects = system ~= "majestic" and "Bold" or nil} end
		local cast = {fighter("Asha"), fighter("Borin")}
		if system == "mass" then table.insert(cast, 1, {{name = "Levy", side = "Asha", figures = 20}}) end
		local fight = _G[system].new_fight(dice.seeded(seed), system == "majestic" and {initiative = "rolled"} or nil, unpack(cast))
		fight:combatant("Asha"):test("Might", 0)
		if system ~= "majestic" then
			fight:combatant("Asha"):set_fate_points(1)
			fight:declare("Asha", {verb = system == "fate" and "test" or "maneuver", skill = "Melee", aspect = "Dust"})
			fight:step()
			if fight:combatant("Asha").standing and not fight.over then fight:declare("Asha", system == "fate" and "avoid" or "hold") end
		end
		fight:play()
		fight:end_scene()
		if system ~= "majestic" then fight:rest(1) end
	end`

// The warnings are held to what the systems are seen to do.
func TestARuleIsWarnedOfExactlyWhereItNeverFires(t *testing.T) {
	var sources []string
	for _, event := range eventNames() {
		sources = append(sources, fmt.Sprintf(`rules.on(%q, function() print(%d) end)`, event, len(sources)+1))
	}
	for _, kind := range rules.Kinds(0).List() {
		sources = append(sources, fmt.Sprintf(`rules.modifier("M", function(roll) if roll.kind == %q then print(%d) end end)`, kind, len(sources)+1))
	}
	for _, system := range systems {
		fired := map[string]bool{}
		house := load(t, lua.Host{Print: func(line string) { fired[line] = true }}, strings.Join(sources, "\n"))
		ok(t, lua.Scenario{House: house}.Run("s.lua", strings.Replace(busyFights, "...", `"`+system+`"`, 1)))
		for i, source := range sources {
			warned := slices.ContainsFunc(house.Warnings(system), func(w error) bool {
				place, _ := errors.AsType[*lua.Error](w)
				return place.Line == i+1
			})
			if fired[fmt.Sprint(i+1)] == warned {
				t.Errorf("%s: %s: warned is %v, and so is fired", system, source, warned)
			}
		}
	}
}

func TestWarningsOfScriptsAndRulesThatDoNothing(t *testing.T) {
	const either = `function(roll) if roll.kind == "damage" or roll.kind == "attack" then return 1 end end`
	for _, c := range []struct{ source, inFate, anywhere string }{
		{`local function fury(roll) return 1 end`, "adds nothing", "adds nothing"},
		{`rules.shield{name = "door", bonus = 3}`, "adds nothing to fate; its rules are for majestic", ""},
		{`rules.on("turn_start", print)`, "never runs in fate", ""},
		{`rules.on("morale", "fate", print)`, "never runs in fate", "never runs in fate"},
		{`rules.modifier("A", function(roll) if roll.kind == "damage" then return 1 end end)`, `rules.on("damage"`, ""},
		{`rules.modifier("A", function(roll) if roll.kind ~= "damage" then return end return 1 end)`, "never makes", ""},
		{`rules.modifier("A", function(roll) return roll.kind == "damage" and 1 end)`, "never makes", ""},
		{`rules.modifier("A", function(roll) return roll.kind == "damage" and 1 or 0 end)`, "never makes", ""},
		{`rules.modifier("A", function(roll) if roll.kind == "damage" or roll.kind == "threshold" then return 1 end end)`, "never makes", ""},
		{`rules.modifier("A", function(roll) if roll.kind ~= "damage" then return 1 end end)`, "", ""},
		{`rules.modifier("A", function(roll) if roll.kind == "damage" then return end return 1 end)`, "", ""},
		{`rules.modifier("A", function(roll) return roll.kind ~= "damage" and 1 end)`, "", ""},
		{`rules.modifier("A", function(roll) return roll.kind == "damage" and 2 or 1 end)`, "", ""},
		{`rules.on("rolled", function(roll) if not (roll.kind == "damage") then roll:reroll() end end)`, "", ""},
		{`rules.tactic("A", function(c) if c.worst_wound == "Very Hurt" then return "flee" end end)`, `write "Very hurt"`, `write "Very hurt"`},
		{`rules.on("hit", function(hit) if hit.weapon ~= "Mace" then return end end)`, `write "mace"`, `write "mace"`},
		{`rules.weapon{name = "Mace", bonus = 1} rules.on("hit", function(hit) print(hit.weapon == "Mace", hit.wound == "Hurt") end)`, "", ""},
		{`rules.modifier("A", ` + either + `) rules.on("turn_start", "majestic", print)`, "", ""},
	} {
		report := lua.Check("house.lua", c.source)
		ok(t, report.Err())
		joined := lua.Join(report.House, load(t, lua.Host{}, `rules.situation("mud", 1)`))
		if got := joined.Warnings("fate"); len(got) != min(len(c.inFate), 1) || !strings.Contains(fmt.Sprint(got), c.inFate) {
			t.Errorf("%s: in Fate the warnings are %v, want %q", c.source, got, c.inFate)
		}
		if got := report.Warnings; len(got) != min(len(c.anywhere), 1) || !strings.Contains(fmt.Sprint(got), c.anywhere) {
			t.Errorf("%s: a check warns of %v, want %q", c.source, got, c.anywhere)
		}
	}
}
