package lua_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/lua"
)

func TestWhatTheEngineRefusesHasAPlace(t *testing.T) {
	for hook, cause := range map[string]string{
		`"rolled", "R", function(roll) roll:add("Big", 5000000) end`: "Big",
		`"hit", "R", function(hit) hit:add("Big", 5000000) end`:      "Big",
		`"wounded", "R", function(hit) hit:add("Late", 1) end`:       "only in a hit or damage hook",
		`"decide", "R", function() return "nonsense" end`:            "not one of the choices",
	} {
		_, err := evenFight(t, "majestic", 1, load(t, lua.Host{}, "\nrules.on("+hook+")")).Play()
		wantError(t, err, `rule "R": house.lua:2:`, cause)
	}
}

func TestATacticsIllegalActionHasAPlace(t *testing.T) {
	house := load(t, lua.Host{}, `rules.tactic("T", function() return {verb = "attack", target = "Nobody"} end)`)
	for _, system := range systems {
		_, err := evenFight(t, system, 1, house).Play()
		wantError(t, err, `rule "T": house.lua:1:`, "Nobody")
	}
}

func TestATacticMayChangeThePlanInPlace(t *testing.T) {
	for system, edit := range map[string]string{
		"fate": `planned[1] = {verb = "flee"}`, "mass": `planned.verb, planned.target = "hold", nil`,
	} {
		under := func(body string) []string {
			house := load(t, lua.Host{}, `rules.tactic("T", function(c, planned) if c.name == "Asha" then `+body+` end end)`)
			return played(t, evenFight(t, system, 1, house))
		}
		edited := under(edit)
		if diff := cmp.Diff(under(edit+" return planned"), edited); diff != "" || cmp.Equal(edited, under("")) {
			t.Errorf("%s: the change should count as if it were returned:\n%s", system, diff)
		}
	}
	house := load(t, lua.Host{}, `rules.tactic("T", function(c, planned) planned[1].verb = "fle" end)`)
	_, err := evenFight(t, "fate", 1, house).Play()
	wantError(t, err, "house.lua:1:", `"flee"`)
}
