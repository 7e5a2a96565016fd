package lua_test

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

func TestFilesAddUpAfterTheHostsOwnHouse(t *testing.T) {
	files, err := lua.LoadFS(os.DirFS("testdata/rules"), "ward.lua", "fury.lua")
	ok(t, err)
	pit, err := lua.Load("pit.lua", "\ufeffrules.situation('Deep Pit', 3)\r\n")
	ok(t, err)
	own := fate.House{Rules: []rules.Rule{{Name: "Own"}}, Situations: map[string]int{"deep_pit": 1, "mud": 1}}
	sum := lua.Join(files, nil, pit).Fate(own)

	var order []string
	for _, rule := range sum.Rules {
		order = append(order, rule.Name)
	}
	if !slices.Equal(order, []string{"Own", "Ward", "Fury"}) || !maps.Equal(sum.Situations, map[string]int{"Deep Pit": 3, "mud": 1}) {
		t.Errorf("the rules are %q and the situations %v", order, sum.Situations)
	}
	if own.Situations["deep_pit"] != 1 {
		t.Error("the host's own house was changed")
	}
	if _, err := lua.LoadFS(os.DirFS("testdata"), "none.lua"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestGearCountsInTheSystemsWhoseKeysItHas(t *testing.T) {
	var got []string
	for _, e := range load(t, lua.Host{}, `
		rules.weapon{name = "maul", bonus = 4}
		rules.weapon{name = "flail", damage = 4}
		rules.armor{name = "bark", bonus = 1}
		rules.armor{name = "hide", bonus = 1, system = "Majestic"}
		rules.power{name = "Mend", system = {"fate", "mass"}}`).Entries() {
		got = append(got, e.Name+": "+strings.Join(e.Systems, " "))
	}
	want := []string{"maul: fate mass", "flail: majestic", "bark: fate majestic mass", "hide: majestic", "Mend: fate mass"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMistakesAreFoundAsAScriptLoads(t *testing.T) {
	for source, want := range map[string]string{
		`rules.modifer("Fury", print)`:                             `"modifier"`,
		`rules:on("hit", print)`:                                   "with a dot",
		`rules.on("damge", print)`:                                 `did you mean "damage"`,
		`rules.on("hit")`:                                          "write it as",
		`rules.modifier(print)`:                                    "write it as",
		`rules.modifier("Fury", 1)`:                                "function",
		`rules.modifier("", print)`:                                "name",
		`rules.tactic("Wary", "fat", print)`:                       `"fate"`,
		`rules.power{cost = {essence = 1}}`:                        "needs a name",
		`rules.power{name = "Dart", delivery = "aimed"}`:           "needs a skill",
		`rules.power{name = "Dart", diffculty = 1}`:                `"difficulty"`,
		`rules.power{name = "Dart", difficulty = "Grate"}`:         "Great",
		`rules.power{name = "Dart", bonus = 0.5}`:                  "0.5",
		`rules.power{name = "D", effects = {name="x",rounds=-1}}`:  "rounds",
		`rules.weapon{name = "maul", bonsu = 4}`:                   `"bonus"`,
		`rules.weapon{name = "maul", bonus = 4, damage = 4}`:       "fits no system",
		`rules.weapon{name = "m", bonus = 4, system = "majestic"}`: `"bonus"`,
		`rules.shield{name = "door", system = "fate"}`:             "in fate",
		`rules.maneuver{name = "Taunt"}`:                           "pply",
		`rules.situation("prone", 1e7)`:                            "limit",
		`rules.track("mook", {})`:                                  "rows",
		`rules.morale{{from = 0}, {from = 1}}`:                     "row 2",
		`rules.load("other.lua")`:                                  "for scenarios",
		`local luck = math.random(6)`:                              "while house rules load",
		`local luck = dice.roll("d6")`:                             "while house rules load",
		`while true do rules.on("hit", print) end`:                 "at most 1000",
	} {
		t.Run(source, func(t *testing.T) {
			_, err := lua.Load("house.lua", "\n"+source)
			wantError(t, err, "house.lua:2:", want)
		})
	}
}

func TestAHostsFunctionsTakePlainValuesAndMayFail(t *testing.T) {
	errStorm := errors.New("a storm")
	host := lua.Host{Funcs: map[string]any{"weather": func(names []string, round int) (map[string]int, error) {
		if round > 1 {
			return nil, errStorm
		}
		return map[string]int{"wind": len(names)}, nil
	}}}
	fight := evenFight(t, "mass", 1, load(t, host, `rules.on("round_start", function(f) f.vars.wind = weather(f.sides, f.round).wind end)`))
	ok(t, fight.Step())
	if got := fight.Vars().Get("wind"); got != rules.Number(2) {
		t.Errorf("the wind is %v", got)
	}
	if err := fight.Step(); !errors.Is(err, errStorm) {
		t.Errorf("the second round gives %v", err)
	}

	for name, fn := range map[string]any{"print": func() {}, "rules": func() {}, "two words": func() {}, "number": 3, "channel": func(chan int) {}} {
		_, err := lua.Host{Funcs: map[string]any{name: fn}}.Load("house.lua", "")
		wantError(t, err, name)
	}
}

func TestAHostsPanicLeavesTheRulesUsable(t *testing.T) {
	broken := true
	host := lua.Host{Funcs: map[string]any{"fragile": func() {
		if broken {
			panic("oops")
		}
	}}}
	fight := duel(t, load(t, host, `rules.on("hit", function() fragile() end)`).Fate(), 1)
	wantError(t, fight.Step(), "oops")
	broken = false
	ok(t, fight.Step())
}

func TestAScriptMustRegisterTheSameEveryTime(t *testing.T) {
	for _, source := range []string{
		`rules.situation("mud", count())`,
		`if count() == 1 then rules.on("hit", function() end) end`,
		`if count() == 2 then rules.on("hit", function() end) end`,
		`rules.on("hit", count() == 1 and function() end or function() end)`,
		`rules.track("t", track.new{name = "Out", from = count(), slots = 1})`,
	} {
		n := 0
		report := lua.Host{Funcs: map[string]any{"count": func() int { n++; return n }}}.Check("house.lua", source)
		wantError(t, report.Err(), "house.lua:1:", "loaded again")
	}
}

func TestAFightInsideAHookHasAMachineOfItsOwn(t *testing.T) {
	var inner *rules.Fight
	var printed []string
	house := load(t, lua.Host{
		Print: func(line string) { printed = append(printed, line) },
		Funcs: map[string]any{"other": func() error { return inner.Step() }},
	}, `print("loaded")
		rules.on("fight_start", function(f)
			if f.system == "fate" then other() end
			print(f.system)
		end)`)
	inner = evenFight(t, "mass", 1, house)
	ok(t, evenFight(t, "fate", 1, house).Step())
	if !slices.Equal(printed, []string{"loaded", "mass", "fate"}) {
		t.Errorf("printed %q", printed)
	}
}

func TestAPreviewPrintsNothing(t *testing.T) {
	lines := 0
	house := load(t, lua.Host{Print: func(string) { lines++ }}, `rules.modifier("Loud", function() print("x") return 1 end)`)
	fight := duel(t, house.Fate(), 1)
	_, err := fate.Of(fight.Combatants()[0]).Sheet()
	if ok(t, err); lines != 0 {
		t.Errorf("a sheet printed %d lines", lines)
	}
	if ok(t, fight.Step()); lines != 2 {
		t.Errorf("an exchange of two rolls printed %d lines", lines)
	}
}

func TestTheContextStopsHooks(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	host := lua.Host{Context: ctx, Limits: lua.Limits{Steps: 1 << 62}, Funcs: map[string]any{"cancel": func() { cancel() }}}
	house := load(t, host, `rules.on("hit", function() cancel() while true do end end)`)
	if err := duel(t, house.Fate(), 1).Step(); !errors.Is(err, context.Canceled) {
		t.Errorf("the command gives %v", err)
	}
}

// spin takes a little over 6,000 steps: one for each turn of the loop.
const spin = ` for i = 1, 6000 do end `

func TestBudgets(t *testing.T) {
	host := lua.Host{Limits: lua.Limits{Steps: 10_000, Memory: 100_000}}
	outer := `rules.on("fight_start", function(f)` + spin + `f:combatant("Asha"):wound("Hurt") end)`
	inner := `rules.on("wounded", function()` + spin + `end)`
	many := func(n, body string) string {
		return `for i = 1, ` + n + ` do rules.on("round_start", function() ` + body + ` end) end`
	}
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"one hook":                   {[]string{outer}, ""},
		"nested hooks":               {[]string{outer + inner}, "10000 steps"},
		"nested hooks of two files":  {[]string{outer, inner}, "10000 steps"},
		"15 hooks in each command":   {[]string{many("15", spin)}, ""},
		"20 hooks in one command":    {[]string{many("10", spin), many("10", spin)}, "100200 steps in all"},
		"much print in each command": {[]string{many("9", `print(("x"):rep(10000))`)}, ""},
		"too much print":             {[]string{many("11", `print(("x"):rep(10000))`)}, "printed more"},
	} {
		t.Run(name, func(t *testing.T) {
			var house *lua.House
			for _, source := range c.files {
				house = lua.Join(house, load(t, host, source))
			}
			_, err := evenFight(t, "fate", 1, house).Play()
			if c.want == "" {
				ok(t, err)
			} else if wantError(t, err, c.want); !errors.Is(err, lua.ErrLimit) {
				t.Errorf("%v is not ErrLimit", err)
			}
		})
	}
}

// endless is a file system whose files are spaces without end.
type endless struct{ fs.File }

func (e endless) Open(string) (fs.File, error) { return e, nil }
func (endless) Close() error                   { return nil }
func (endless) Read(p []byte) (int, error)     { return copy(p, strings.Repeat(" ", len(p))), nil }

func TestBadLimitsAndEndlessSourcesAreRefused(t *testing.T) {
	_, err := lua.LoadFS(endless{}, "house.lua")
	wantError(t, err, "house.lua", "limit")
	_, err = lua.Host{Limits: lua.Limits{Steps: -1}}.Load("house.lua", "")
	wantError(t, err, "below 0")
	err = lua.Scenario{}.Run("s.lua", `for i = 1, 1e9 do rules.parse("-- " .. i) end`)
	if !errors.Is(err, lua.ErrLimit) {
		t.Errorf("loading scripts without end gives %v", err)
	}
}
