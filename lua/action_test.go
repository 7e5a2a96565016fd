package lua_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// twoSides makes an even fight of the global system, in which every die is blank.
const twoSides = `
	local blanks = {}
	for i = 1, 60 do blanks[i] = 0 end
	local function fighter(name) return {name = name, weapon = "sword", skills = {Might = 1}} end
	local cast = {fighter("Asha"), fighter("Borin")}
	if system == "mass" then table.insert(cast, 1, {}) end
	local fight = _G[system].new_fight(dice.real(unpack(blanks)), nil, unpack(cast))
	local asha = fight:combatant("Asha")
	local function take(...)
		if system == "majestic" then return fight:act(asha, ...) end
		fight:declare(asha, ...)
		fight:resolve()
	end
`

// playUnder runs a scenario under house rules, and returns what both print.
func playUnder(t *testing.T, system, house, scenario string) (string, error) {
	t.Helper()
	var printed []string
	host := lua.Host{Print: func(line string) { printed = append(printed, strings.Fields(line)...) }}
	err := lua.Scenario{Host: host, House: load(t, host, house)}.Run("s.lua", fmt.Sprintf("system = %q", system)+twoSides+scenario)
	return strings.Join(printed, " "), err
}

func wantPrinted(t *testing.T, system, house, scenario, want string) {
	t.Helper()
	if got, err := playUnder(t, system, house, scenario); got != want || err != nil {
		t.Errorf("%s: %s\nprinted %q, want %q; error: %v", system, scenario, got, want, err)
	}
}

const shoveAndShout = `
	rules.action{name = "shove", target = "foe", effect = function(use) print("on", use.target) end}
	rules.action{name = "shout", free = true}
	rules.on("action", function(actor, action)
		if actor.name == "Asha" and action.verb ~= "pass" then print(action.verb, action.meta and action.meta.id or "-") end
	end)`

func TestAHousesActionIsAVerbByItsName(t *testing.T) {
	for _, system := range systems {
		wantPrinted(t, system, shoveAndShout, `take("shout", {verb = "shove", meta = {id = 7}})`, "shout - shove 7 on Borin")
		wantPrinted(t, system, shoveAndShout, `
			if system == "majestic" then fight:start() end
			for _, a in ipairs(fight:legal(asha)) do if a.verb == "shove" then take(a) end end`, "shove - on Borin")
		_, err := playUnder(t, system, shoveAndShout, `take("shoev")`)
		wantError(t, err, `did you mean "shove"`)
	}
	for _, system := range []string{"fate", "mass"} {
		wantPrinted(t, system, shoveAndShout+`rules.tactic("T", function(c) if c.name == "Asha" then return {"shout", {verb = "shove"}} end end)`,
			`fight:step()`, "shout - shove - on Borin")
		wantPrinted(t, system, shoveAndShout, `
			fight:declare(asha, "shout", "shove")
			for _, a in ipairs(fight:declared(asha)) do print(a.verb) end`, "shout shove")
	}
	wantPrinted(t, "mass", shoveAndShout, `
		fight:declare(asha, "shout", "shove")
		fight:declare(asha, fight:declared(asha))
		local a = fight:declared(asha)
		print(a.verb, #a.free, #a)`, "shove 1 2")
	_, err := playUnder(t, "fate", "", `print(fight:declared(asha).verb)`)
	wantError(t, err, "ipairs")
}

func TestAHookBringsOthersInAndAsks(t *testing.T) {
	for _, system := range systems {
		wantPrinted(t, system, `
			rules.weapon{name = "fang", bonus = 1}
			rules.weapon{name = "fang", skill = "Club", damage = 1}
			rules.action{name = "summon", effect = function(use)
				local wolf = use.fight:join{name = use.actor:ask("Which?", {"Wolf", "Bear"}), side = use.actor.side, weapon = "fang"}
				wolf:add_aspect("Loyal")
				if use.fight.system == "mass" then use.fight:join{name = "Pack", side = "Asha", figures = 9} end
			end}`, `
			fight:set_decider(function(q) if q.topic == "choice" then return "Bear" end end)
			take("summon")
			fight:end_scene()
			local bear = fight:combatant("Bear")
			print(bear.weapon_name, bear:has_aspect("Loyal"), system ~= "mass" or fight:combatant("Pack").figures == 9)`, "fang true true")
	}
}

func TestWordsAreReadByTheScriptsLadder(t *testing.T) {
	const good = `local c = {name = "A", skills = {Might = "Good"}}
		print(_G[system].new_fight(nil, nil, c, {name = "B"}):combatant("A"):rating("Might"))`
	wantPrinted(t, "fate", "", good, "2")
	wantPrinted(t, "majestic", "", good, "1")
	wantPrinted(t, "fate", `rules.ladder("core")`, good, "3")
	wantPrinted(t, "majestic", `rules.ladder{from = 4, "Bad", "Good"}`, good, "5")
	wantPrinted(t, "fate", "", `local core = rules.parse[[rules.ladder("core")]]
		for _, options in ipairs{{house = core}, {}} do
			print(fate.new_fight(nil, options, {name = "A"}, {name = "B"}):combatant("A"):test("Might", "Great").difficulty)
		end`, "4 3")

	wantPrinted(t, "mass", `rules.ladder("core")`,
		`print(mass.word("morale", 2), mass.word("force", 2))`, "Fair 2")

	// Might is 1, which is Fudge's Good and short of Fate's.
	const lift = `rules.action{name = "lift", skill = "Might", difficulty = "Good", effect = function() print("up") end}`
	wantPrinted(t, "majestic", lift, `take("lift")`, "up")
	wantPrinted(t, "fate", lift, `take("lift")`, "")
	wantPrinted(t, "fate", `rules.ladder("fudge")`+lift, `take("lift")`, "up")
	wantError(t, lua.Check("house.lua", lift+`rules.ladder("core")`).Err(), "put this line first")
	wantError(t, lua.Check("house.lua", `rules.ladder{"Bad", "Good"}`).Err(), "from = -2")
}

func TestAHooksDiceAreShownAndFallAsTheRollersDo(t *testing.T) {
	for _, roll := range []string{`dice.roll("2d6").total`, `math.random(20)`, `%s:die(8)`, `%s:fudge()`, `%s:fudge_n(2)`} {
		var want, got string
		ok(t, lua.Scenario{Host: lua.Host{Print: func(line string) { want = line }}}.
			Run("s.lua", "print("+strings.Replace(roll, "%s", "dice.seeded(0)", 1)+")"))
		fight := duel(t, load(t, lua.Host{Print: func(line string) { got = line }},
			`rules.on("fight_start", function(fight) print(`+strings.Replace(roll, "%s", "fight.roller", 1)+`) end)`).Fate(), 0)
		shown := 0
		fight.Listen(func(e rules.Event) {
			if _, is := e.(rules.DiceRolled); is {
				shown++
			}
		})
		if ok(t, fight.Step()); got != want || shown != 1 {
			t.Errorf("%s gave %s and was shown %d times; the roller gives %s", roll, got, shown, want)
		}
	}
}

func TestWhatCannotWorkInItsHookFailsAndIsFoundBeforehand(t *testing.T) {
	allow := func(body string) string { return `rules.on("allow", function(actor, action) ` + body + ` end)` }
	allows := func(body string) string {
		return `rules.action{name = "x", allows = function(actor) ` + body + ` end} rules.tactic("T", function() return "x" end)`
	}
	on := func(event, body string) string { return `rules.on("` + event + `", function(it) ` + body + ` end)` }
	cases := map[string]string{
		allow(`return false`):                      "return the reason",
		allow(`return action.verb == "attack"`):    "return the reason",
		allow(`return actor.penalty < 0 and "no"`): "return the reason",
		allow(`local _ = action.tagret`):           `"target"`,
		allows(`return "too tired"`):               "needs",
		on("modify", `return it.natural`):          "have not fallen",
		on("modify", `it:reroll()`):                "rolled",
		on("hit", `it:cancel()`):                   "wounding",
		on("wounded", `it:add("More", 1)`):         "",
		on("hit", `it.attack:reroll()`):            "",
		on("round_start", `dice.seeded(1)`):        "a hook cannot",
		on("round_start", `it:clone()`):            "a hook cannot",
		on("round_start", `it:declare("Asha")`):    "a hook cannot",
		on("round_start", `it:withdraw("Asha")`):   "a hook cannot",
		on("round_start", `it:rest(1)`):            "a hook cannot",
		on("round_start", `local f = it f:step()`): "a hook cannot",
		on("hit", `it.target.fight:resolve()`):     "a hook cannot",
		allow(`local _ = action.target.standing`):  "",
	}
	for _, change := range []string{
		`actor.vars.n = 1`, `local vars = actor.fight.vars vars.n = 1`, `actor:ask("Well?", {"a", "b"})`, `actor.fight:join{name = "Wolf"}`,
		`dice.roll("1d6")`, `math.random(6)`, `actor.fight.roller:fudge()`, `actor:roll_dice("1d6")`, `actor:test("Might", 0)`,
		`actor.fight:say("hm")`, `for _, foe in ipairs(actor.foes) do foe:harm(1) end`, `actor:add_effect{name = "X"}`,
		`actor:add_aspect("X")`, `actor:set_resource("x", 1)`, `actor:leave("escaped")`,
	} {
		cases[allow(change)], cases[allows(change)] = `"action"`, `"action"`
	}
	for source, advice := range cases {
		t.Run("", func(t *testing.T) {
			t.Log(source)
			wantError(t, lua.Check("house.lua", source).Err(), "house.lua:1:", advice)
			wantError(t, duel(t, load(t, lua.Host{}, source).Fate(), 1).Step(), "house.lua:1:", advice)
		})
	}
}

func TestDeclaredInMajesticPointsToTheActionHook(t *testing.T) {
	const hook = `function(fight) fight:declared("Asha") end)`
	const advice = `rules.on("action"`
	wantError(t, lua.Check("house.lua", `rules.on("round_start", "majestic", `+hook).Err(), advice)
	house := load(t, lua.Host{}, `rules.on("round_start", `+hook)
	wantError(t, evenFight(t, "majestic", 1, house).Step(), advice)
	if warned := house.Warnings("majestic"); len(warned) != 1 || house.Warnings("fate") != nil {
		t.Errorf("the warnings are %v in Majestic and %v in Fate", warned, house.Warnings("fate"))
	}
}

func TestCheckFindsAPointThatIsComparedWithWhatIsNoPoint(t *testing.T) {
	check := func(test string) error {
		return lua.Check("house.lua", `rules.on("action", function(c, action) local gate = {30, 40} if `+test+` then end end)`).Err()
	}
	for _, test := range []string{
		`c.at == {30, 40}`, `{x = 30, y = 40} ~= c.at`, `c.at == gate`, `action.to == {30, 40}`, `c.at == 30`, `c.at == "30,40"`,
	} {
		wantError(t, check(test), "never be equal", "distance{30, 40} == 0")
	}
	for _, test := range []string{`c.at == action.to`, `action.to == nil`, `c.at.x == 30`, `c.at:distance(gate) == 0`, `({c.at})[1] == c.at`} {
		if err := check(test); err != nil {
			t.Errorf("%s: %v", test, err)
		}
	}
}

func TestCheckTellsNamesFromCombatantsAndKnowsTheVerbs(t *testing.T) {
	check := func(body string) lua.Report {
		return lua.Check("house.lua", `rules.on("action", "fate", function(actor, action) `+body+` end) rules.action{name = "shove"}`)
	}
	for body, advice := range map[string]string{
		`if action.target == actor then end`:                                                   "actor.name",
		`local foe = actor.opponent if foe ~= action.target then end`:                          "actor.name",
		`for _, a in ipairs(actor.fight:declared(actor)) do if a.target == actor then end end`: "actor.name",
		`for _, c in ipairs(actor.allies) do if c.vars.ward == actor then end end`:             ".name",
		`if actor == "Asha" then end`:                                                          ".name",
		`if action.verb == "atack" then end`:                                                   `"attack"`,
		`if action.verb == "Shove" then end`:                                                   `"shove"`,
	} {
		wantError(t, check(body).Err(), "never be equal", advice)
	}
	if r := check(`if action.verb == "fire" then end`); r.Err() != nil || len(r.Warnings) != 1 {
		t.Errorf("a verb that another script might add gave %v and %v", r.Err(), r.Warnings)
	}
	for _, body := range []string{
		`if action.verb == "shove" and action.target == actor.name and actor.opponent ~= actor then end`,
		`local c = actor for _ = 1, 2 do if c == "x" then end c = action.target end`,
		`local c = actor if action.ranged then c = action.target end if c == "x" then end`,
		`local c = actor local function f() c = "x" end f() if c == "x" then end`,
	} {
		if r := check(body); r.Err() != nil || r.Warnings != nil {
			t.Errorf("%s gave %v and %v", body, r.Err(), r.Warnings)
		}
	}
}

func TestANewcomerHasGearAsTheWholeHouseHasIt(t *testing.T) {
	const summons = `rules.on("round_start", function(fight)
		local c = fight:join{name = "Guard", weapon = "sword", track = "frail", powers = {"Zap"}}
		print(c.weapon.ranged, c.powers[1])
	end)`
	const gear = `rules.weapon{name = "sword", ranged = true}
		rules.track("frail", {{name = "Dead", from = 1, slots = 1, out = true}})
		rules.power{name = "Zap", effect = function() end}`
	const ownSword = `rules.weapon{name = "sword", ranged = false} `
	for _, system := range systems {
		for _, scripts := range [][2]string{{summons, gear}, {gear, summons}, {ownSword + summons, gear}} {
			var printed []string
			host := lua.Host{Print: func(line string) { printed = append(printed, strings.Fields(line)...) }}
			ok(t, evenFight(t, system, 1, lua.Join(load(t, host, scripts[0]), load(t, host, scripts[1]))).Step())
			if got := strings.Join(printed, " "); got != "true Zap" {
				t.Errorf("%s: printed %q under %q", system, got, scripts)
			}
		}
	}
}
