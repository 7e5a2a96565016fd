package lua_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestScripts(t *testing.T) {
	folder := os.DirFS("testdata")
	for _, system := range systems {
		t.Run(system, func(t *testing.T) {
			source, err := fs.ReadFile(folder, system+".lua")
			ok(t, err)
			ok(t, lua.Scenario{FS: folder}.Run(system+".lua", string(source)))
		})
	}
}

// A pairing is two combatants who are made from the same numbers in Go and in Lua.
type pairing struct {
	system string
	seed   dice.Seed
	a, b   int
}

func (p pairing) inGo(t failer) (*rules.Fight, func() error) {
	switch roller := dice.Seeded(p.seed); p.system {
	case "fate":
		f, err := fate.NewFight(roller, fate.Options{},
			fate.Character{Name: "A", Skills: fate.Skills{"Melee": fate.Rating(p.a)}, Weapons: []fate.Weapon{fate.Sword}},
			fate.Character{Name: "B", Skills: fate.Skills{"Brawling": fate.Rating(p.b)}, Armor: fate.Leather})
		ok(t, err)
		return f.Fight, func() error { return f.Declare("A", fate.Attack.On("B"), fate.Action{Verb: fate.Dodge}) }
	case "majestic":
		f, err := majestic.NewFight(roller, majestic.Options{},
			majestic.Character{Name: "A", Initiative: new(20), Skills: majestic.Skills{"Sword": p.a}, Weapons: []majestic.Weapon{majestic.Sword}},
			majestic.Character{Name: "B", Strength: p.b, Armor: majestic.Leather})
		ok(t, err)
		return f.Fight, func() error {
			ok(t, f.Start())
			return f.Act("A", majestic.Attack.On("B"))
		}
	default:
		f, err := mass.NewFight(roller, mass.Options{}, []mass.Unit{
			{Name: "A", Figures: 50, Combat: fate.Rating(p.a), Morale: fate.Good},
			{Name: "B", Figures: 200, Combat: fate.Rating(p.b), Morale: fate.Fair},
		})
		ok(t, err)
		return f.Fight, func() error { return f.Declare("A", mass.Action{Verb: mass.Hold}) }
	}
}

func (p pairing) inLua() string {
	setup := map[string][2]string{
		"fate": {`{name = "A", skills = {Melee = %d}, weapon = "sword"}, {name = "B", skills = {Brawling = %d}, armor = "leather"}`,
			`fight:declare("A", {verb = "attack", target = "B"}, "dodge")`},
		"majestic": {`{name = "A", initiative = 20, skills = {Sword = %d}, weapon = "sword"}, {name = "B", strength = %d, armor = "leather"}`,
			`fight:start() fight:act("A", {verb = "attack", target = "B"})`},
		"mass": {`{{name = "A", figures = 50, combat = %d, morale = "Good"}, {name = "B", figures = 200, combat = %d, morale = "Fair"}}`,
			`fight:declare("A", "hold")`},
	}[p.system]
	return fmt.Sprintf("local fight = %s.new_fight(dice.seeded(%d), {}, %s)\nwatch(fight)\n%s\nfight:play()",
		p.system, uint64(p.seed), fmt.Sprintf(setup[0], p.a, p.b), setup[1])
}

func TestAFightDrivenFromLuaIsTheOneDrivenFromGo(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		rating := rapid.IntRange(0, 4)
		p := pairing{rapid.SampledFrom(systems).Draw(t, "system"), dice.Seed(rapid.Uint32().Draw(t, "seed")), rating.Draw(t, "a"), rating.Draw(t, "b")}
		var want, got []string
		watch := func(into *[]string) func(*rules.Fight) {
			return func(f *rules.Fight) { f.Listen(func(e rules.Event) { *into = append(*into, asJSON(t, e)) }) }
		}
		fight, open := p.inGo(t)
		watch(&want)(fight)
		ok(t, open())
		_, err := fight.Play()
		ok(t, err)

		ok(t, lua.Scenario{Host: lua.Host{Funcs: map[string]any{"watch": watch(&got)}}}.Run("fight.lua", p.inLua()))
		if diff := cmp.Diff(want, got); diff != "" || len(want) < 3 {
			t.Fatalf("%d events (-Go +Lua):\n%s", len(want), diff)
		}
	})
}

func TestAScenarioIsNotFrozenAndRollsWithItsRoller(t *testing.T) {
	var lines []string
	s := lua.Scenario{Roller: dice.Real("3", "5"), Host: lua.Host{Print: func(line string) { lines = append(lines, line) }}}
	ok(t, s.Run("s.lua", `
		local sum = 0
		local function add(n) sum = sum + n end
		add(math.random(6)) add(dice.roll("d6").total)
		print(sum)`))
	if !slices.Equal(lines, []string{"8"}) {
		t.Errorf("printed %q", lines)
	}
}

func TestAScenariosHouseComesBeforeAFightsOwn(t *testing.T) {
	house := load(t, lua.Host{}, `rules.weapon{name = "maul", bonus = 4}
		rules.on("fight_start", function(f) f.vars.order = "host" end)`)
	ok(t, lua.Scenario{House: house}.Run("s.lua", `
		local own = rules.parse[[rules.on("fight_start", function(f) f.vars.order = f.vars.order .. ", own" end)]]
		for want, options in pairs{["host"] = {}, ["host, own"] = {house = own}} do
			local fight = fate.new_fight(nil, options, {name = "A", weapon = "maul"}, {name = "B"})
			fight:step()
			assert(fight.vars.order == want)
		end`))
}

func TestAScenarioHasRoomForThousandsOfFights(t *testing.T) {
	ok(t, lua.Scenario{}.Run("s.lua", `for i = 1, 3000 do
		local house = rules.parse[[rules.modifier("None", function() end)]]
		assert(fate.new_fight(nil, {house = house}, {name = "A", weapon = "sword"}, {name = "B", weapon = "sword"}):play().rounds > 0)
	end`))
}

func TestMistakesInAScenario(t *testing.T) {
	for source, want := range map[string][]string{
		`rules.modifier("Fury", print)`:           {"s.lua:1:", "rules.load"},
		`rules.load("house.lua")`:                 {"s.lua:1:", "no files"},
		`rules.load()`:                            {`rules.load("house.lua", ...)`},
		`rules.parse("\n\nrules.onn()", "h.lua")`: {"s.lua:1:", "h.lua:3:", `"on"`},
		`print(rules.parse("").rules)`:            {"no fields"},
		`fate.new_fight(nil, {house = "h.lua"})`:  {"rules.load"},
		`fate.new_fight(nil, {house = rules.parse("local n = 0\nrules.on('fight_start', 'Count', function() n = n + 1 end)")},
			{name = "A"}, {name = "B"}):step()`: {"s.lua:", `"Count"`, "rules:2:", "vars"},
	} {
		wantError(t, lua.Scenario{}.Run("s.lua", source), want...)
	}
}

// eventNames returns the hooks of a rules.Rule, as rules.on spells them.
func eventNames() (events []string) {
	for field := range reflect.TypeFor[rules.Rule]().Fields() {
		if field.Type.Kind() == reflect.Func {
			events = append(events, strings.ToLower(strings.NewReplacer("Start", "_start", "End", "_end").Replace(field.Name)))
		}
	}
	return events
}

func TestHouseRulesThatAScenarioKeepsCountAsItsMemory(t *testing.T) {
	const source = `rules.modifier("A", function() end)`
	s := lua.Scenario{Limits: lua.Limits{Memory: 1 << 20}, FS: fstest.MapFS{"h.lua": {Data: []byte(source)}}}
	for _, call := range []string{`rules.load("h.lua")`, `rules.parse[[` + source + `]]`, `rules.parse("")`} {
		ok(t, s.Run("s.lua", "for i = 1, 2000 do local h = "+call+" end"))
		wantError(t, s.Run("s.lua", "local t = {} for i = 1, 2000 do t[i] = "+call+" end"), "s.lua:1:", "memory")
	}
}

func TestFightsGiveAScenarioStepsBackButNotForever(t *testing.T) {
	s := lua.Scenario{Limits: lua.Limits{Steps: 200_000}} // so each fight gives back 1,000
	const fight = `fate.new_fight(nil, nil, {name = "A"}, {name = "B"})`
	ok(t, s.Run("s.lua", "for i = 1, 1000 do "+fight+" for j = 1, 300 do end end"))
	for _, source := range []string{
		"for i = 1, 1000 do for j = 1, 300 do end end",
		"for i = 1, 1000 do " + fight + " end for j = 1, 300000 do end", // nothing is saved up
		"for i = 1, 20000 do " + fight + " end",
		"local f = " + fight + " f:listen(function() while true do end end) f:play()",
	} {
		err := s.Run("s.lua", source)
		wantError(t, err, "s.lua:1:", "200000 steps", "higher limit")
		if !errors.Is(err, lua.ErrScenarioSteps) || !errors.Is(err, lua.ErrLimit) {
			t.Errorf("%s: %v should match both errors of limits", source, err)
		}
	}
	if err := (lua.Scenario{}).Run("s.lua", `rules.parse("while true do end")`); !errors.Is(err, lua.ErrLimit) || errors.Is(err, lua.ErrScenarioSteps) {
		t.Errorf("%v should be the limit of the house rules only", err)
	}
}

func TestAnErrorInAScenarioGivesEachPlaceOnce(t *testing.T) {
	const fight = `local f = fate.new_fight(nil, nil, {name = "A"}, {name = "B"})` + "\n"
	for source, want := range map[string]string{
		fight + "f:listen(function() error('oops') end)\nf:play()": "s.lua:2: oops",
		`rules.parse("\nerror('oops')")`:                           "s.lua:1: rules:2: oops",
	} {
		if err := (lua.Scenario{}).Run("s.lua", source); err == nil || err.Error() != want {
			t.Errorf("the error is %v, not %s", err, want)
		}
	}
}
