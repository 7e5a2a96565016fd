package lua_test

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestCheckFindsMistakesInHooksThatHaveNotRun(t *testing.T) {
	report := lua.Check("house.lua", `local total = 0
		local function tally() total = total + 1 end
		rules.modifier("Fury", function(roll)
			if roll.actr.name == "Asha" then return 1 end
			if roll.target:has_tga("undead") then return math.flor(1) end
			total = 1
			return bonus
		end)
		rules.power{name = "Dart", effect = function(use) print(use.target.fight.rond) end}`)
	want := [][]string{
		{":4:", `"actor"`}, {":5:", `"has_tag"`}, {":5:", "floor"}, {":6:", "vars"}, {":7:", "bonus"}, {":9:", `"round"`},
	}
	if len(report.Errors) != len(want) || len(report.Warnings) != 1 || report.Warnings[0].Line != 2 {
		t.Fatalf("the errors are\n%v\nand the warnings %v", report.Err(), report.Warnings)
	}
	for i, parts := range want {
		wantError(t, report.Errors[i], parts...)
	}
}

func TestCheckPassesSoundRules(t *testing.T) {
	report := lua.Check("house.lua", `local other = {luck = 1}
		rules.modifier("A", function(roll)
			local either = (roll.ranged and other or roll.actor).luck
			return roll.actor.vars.anything, roll.actor.all_vars, roll.actor.force, roll.actor.traits, (other or roll.actor).luck
		end)
		rules.on("hit", function(hit)
			hit = hit.target
			hit.vars.name = hit.name
		end)`)
	if report.Err() != nil || report.Warnings != nil || len(report.House.Entries()) != 2 {
		t.Errorf("the report is %+v: %v", report, report.Err())
	}
}

func TestAScenarioIsCheckedWithoutRunning(t *testing.T) {
	ok(t, lua.Scenario{}.Check("s.lua", `error("it ran") rules.load("house.lua")`))
	wantError(t, lua.Scenario{}.Check("s.lua", "\nprnt(1)"), "s.lua:2:", "print")
}

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	ok(t, err)
	return string(data)
}

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return found
}

func TestTheStubsAndTheManualKeepStep(t *testing.T) {
	stubs, manual := readText(t, "stubs/rules.lua"), readText(t, "../docs/lua-rules.md")
	var functions []string
	ok(t, lua.Scenario{Host: lua.Host{Print: func(line string) { functions = append(functions, line) }}}.
		Run("s.lua", `for name in pairs(rules) do print(name) end`))
	slices.Sort(functions)
	if stubbed := matches(`(?m)^function rules\.(\w+)`, stubs); !slices.Equal(stubbed, functions) {
		t.Errorf("the stubs have %q, and the global %q", stubbed, functions)
	}
	for _, name := range functions {
		if !strings.Contains(manual, "`rules."+name) {
			t.Errorf("the manual lacks rules.%s", name)
		}
	}
	for _, event := range eventNames() {
		if !strings.Contains(stubs, `"`+event+`"`) || !strings.Contains(manual, "`"+event+"`") {
			t.Errorf("the stubs or the manual lack the event %s", event)
		}
	}

	for class, c := range map[string]struct {
		of   reflect.Type
		more []string
	}{
		"NewPower":    {reflect.TypeFor[rules.Power](), []string{"system", "effects"}},
		"NewAction":   {reflect.TypeFor[rules.HouseAction](), []string{"system"}},
		"NewManeuver": {reflect.TypeFor[majestic.Maneuver](), []string{"system"}},
	} {
		keys := c.more
		for _, key := range bridge.KeysOf(c.of) {
			keys = append(keys, key.Name)
		}
		slices.Sort(keys)
		_, rest, _ := strings.Cut(stubs, "@class rules."+class)
		block, _, _ := strings.Cut(rest, "\n\n")
		if fields := matches(`@field (\w+)`, block); !slices.Equal(fields, keys) {
			t.Errorf("%s has the fields %q, not %q", class, fields, keys)
		}
	}
}

func TestCheckFindsWordsThatCanNeverMatch(t *testing.T) {
	check := func(condition string) error {
		return lua.Check("house.lua", "rules.modifier('A', function(r)\nif "+condition+" then return 1 end end)").Err()
	}
	for _, condition := range []string{`r.kind == "atack"`, `"atack" ~= r.kind`, `r.ranged and r.kind == "Attack"`} {
		wantError(t, check(condition), "house.lua:2:", `"attack"`)
	}
	wantError(t, check(`r.actor.status == "stnding"`), "house.lua:2:", "stnding")
	for _, condition := range []string{`r.kind == "attack"`, `r.skill == "atack"`, `(r.skill or r.kind) == "Melee"`, `r.kind == nil`} {
		ok(t, check(condition))
	}
}

func TestAGuessedNameGetsTheRightOneWithAndWithoutAFight(t *testing.T) {
	for source, meant := range map[string]string{
		`rules.modifier("A", function(roll) return roll.attacker end)`:      `"actor"`,
		`rules.on("hit", function(hit) return hit.actor end)`:               `"attacker"`,
		`rules.on("damage", function(hit) return hit.damage end)`:           `"amount"`,
		`rules.on("hit", function(hit) return hit.fight.everyone end)`:      `"combatants"`,
		`rules.on("hit", function(hit) return hit.target.wounds.wrost end)`: `"worst"`,
	} {
		wantError(t, lua.Check("house.lua", source).Err(), "house.lua:1:", "did you mean "+meant)
		wantError(t, duel(t, load(t, lua.Host{}, source).Fate(), 1).Step(), "house.lua:1:", "did you mean "+meant)
	}
	ok(t, lua.Check("house.lua", `rules.modifier("A", function(roll) return roll.fight.round + roll.actor.figures end)`).Err())
	wantError(t, lua.Check("house.lua", `rules.on("decide", function(q) return q.defualt end)`).Err(), `"default"`)
}

func TestCheckKnowsPlaces(t *testing.T) {
	check := func(condition string) error {
		return lua.Check("house.lua", "rules.on('allow', function(c, action)\nif "+condition+" then return 'no' end end)").Err()
	}
	for condition, want := range map[string]string{
		`c.at.z > 0`:                     `a point has no "z"`,
		`action.to.z > 0`:                `a point has no "z"`,
		`c.position.x > 0`:               `did you mean "at"`,
		`c:near(5)[1].sped > 0`:          `did you mean "speed"`,
		`action.toward == c.nearest_foe`: "add .name",
	} {
		wantError(t, check(condition), "house.lua:2:", want)
	}
	ok(t, check(`c.fight.has_field and action.to and action.to ~= c.at and action.to:distance(c.nearest_foe.at) > c.reach`))
}

func TestAHookCannotChangeWhereAnActionGoes(t *testing.T) {
	_, err := printed(t, `rules.on("action", function(c, action) if action.to then action.to.x = 5 end end)`, `
		fate.new_fight(nil, nil, {name = "Asha", at = 0}, {name = "Borin", at = 90}):step()`)
	wantError(t, err, `cannot set "x" of a point`)
}

func TestATacticMovesToAPointMadeAsTheRulesLoadedOrByACombatant(t *testing.T) {
	got, err := printed(t, `
		local post = fate.character{at = {10, 20}}.at
		rules.tactic("Fall back", function(c)
			if c.name == "Asha" then return {verb = "move", to = post} end
			return {verb = "move", away_from = c.nearest_foe}
		end)
		rules.on("round_end", function(fight) print(fight.combatants[1].at) print(fight.combatants[2].at) end)`, `
		local fight = fate.new_fight(nil, {flanking = "gm"}, {name = "Asha", at = 0}, {name = "Borin", at = 90})
		fight:step()`)
	ok(t, err)
	if want := "10,20; 120,0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
