package lua_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/lua"
)

// In oneExchange any hit fells. Asha wins 2723 ways in 6561: she rolls higher in 2727, and
// in 4 of those is below Average. The roller has no dice.
const oneExchange = `
	local function fighter(name)
		return {name = name, skills = {Melee = "Good"}, weapon = "sword", track = {{name = "Out", from = 0, slots = 1, out = true}}}
	end
	local fight = fate.new_fight(dice.real(), {max_rounds = 1}, fighter("Asha"), fighter("Borin"))
	local function ways(p) return math.floor(p * 6561 + 0.5) end
`

func TestAScenarioAsksForOddsTrialsAndHints(t *testing.T) {
	wantPrinted(t, "fate", "", oneExchange+`
		local odds, trials, hint = fight:odds(), fight:simulate(2000), fight:hint("Asha")
		print(ways(odds.win.Asha), ways(odds.draw), odds.mean_rounds)
		print(trials.trials, trials.interval.Asha.low < odds.win.Asha, trials.interval.Asha.high > odds.win.Asha)
		print(hint.exact, hint.choices[1].action.verb, ways(hint.choices[1].win), hint.choices[1].low, fight.round)
		fight:declare("Asha", hint.choices[1].action)
		fight:declare("Borin", {verb = "surrender"})
		print(fight:odds().win.Asha, fight:simulate().win.Asha)`,
		"2723 1115 1 2000 true true true attack 2723 nil 0 1 1")
}

func TestOddsAreChargedToTheScenario(t *testing.T) {
	for _, call := range []string{"odds()", "simulate(1000)", "simulate(1e9)", `hint("Asha")`} {
		err := lua.Scenario{Limits: lua.Limits{Steps: 30_000}}.Run("s.lua", oneExchange+"for i = 1, 100 do fight:"+call+" end")
		if !errors.Is(err, lua.ErrScenarioSteps) {
			t.Errorf("%s: %v", call, err)
		}
	}
}

func TestAHookCannotAskForOdds(t *testing.T) {
	for _, call := range []string{"odds()", "simulate(1)", `hint("Asha")`} {
		_, err := playUnder(t, "fate", `rules.on("round_start", function(f) f:`+call+` end)`, "fight:step()")
		wantError(t, err, "hook")
	}
}
