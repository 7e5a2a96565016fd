package lua_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

// stalemate is a fight that goes on for 1,000 rounds if the tactic below plays it.
const (
	stalemate = `{system: fate, combatants: [{name: Asha, tags: [b, a]}, {name: Borin}]}`
	peace     = ` rules.tactic("Peace", function() return "avoid" end)`
)

func loadEncounter(t *testing.T, host lua.Host, yaml, source string) *encounter.Encounter {
	t.Helper()
	loader := encounter.Loader{Language: encounter.Using(host.Load), Rules: []encounter.Script{{Name: "house.lua", Source: source}}}
	enc, err := loader.Parse("fight.yaml", []byte(yaml))
	ok(t, err)
	return enc
}

func tableOf(t *testing.T, enc *encounter.Encounter) *encounter.Table {
	t.Helper()
	table, err := enc.NewTable(encounter.TableOptions{Seed: 1})
	ok(t, err)
	return table
}

func TestEndlessWorkStopsAtTheSameStepAtATable(t *testing.T) {
	const crowd = `{system: fate, combatants: [{name: Asha}, {name: Orc, side: orcs, count: 199}]}`
	// The most turns that 100,000 steps buy, at the prices in the manual.
	for work, most := range map[string]int{
		`roll:reroll()`:                  400, // n rerolls cost over n*n/2 + 100*n
		`roll:set_faces(1, 1, 1, 1)`:     2000,
		`roll:add("a", 1) roll:reroll()`: 300,
		`c.fight:say(long)`:              100,
		`c:set_fate_points(1)`:           2000,
		`math.random(6)`:                 5000,
		`local _ = c.allies`:             500,
		`local _ = c.fight.sides`:        500,
		`c.fight:end_scene()`:            25,
		`c:rating("Zork")`:               500,
		`c:test("Melee", 0)`:             2000,
	} {
		turns := 0
		host := lua.Host{Limits: lua.Limits{Steps: 100_000}, Funcs: map[string]any{"turn": func() { turns++ }}}
		enc := loadEncounter(t, host, crowd, `local long = ("x"):rep(4000) rules.on("rolled", function(roll)
			local c, first = roll.actor, roll.kind == "attack" while first do `+work+` turn() end end)`)
		fight, err := enc.NewFight(dice.Seeded(1))
		ok(t, err)
		plain := fight.Step()
		wantError(t, plain, "house.lua:2:", "100000 steps")
		alone := turns
		_, err = tableOf(t, enc).Do(encounter.Advance{})
		if fmt.Sprint(err) != fmt.Sprint(plain) || turns != 2*alone || alone > most || alone < most/10 {
			t.Errorf("%s: %d turns alone and %d at a table, which gives %v; want the same, and up to %d", work, alone, turns-alone, err, most)
		}
	}
}

func TestAnAdvancePausesOnceItsScriptsHaveTakenTenMillionSteps(t *testing.T) {
	table := tableOf(t, loadEncounter(t, lua.Host{}, stalemate,
		`rules.on("round_start", function() for i = 1, 800000 do end end)`+peace))
	reply, err := table.Do(encounter.Advance{})
	ok(t, err)
	if round := table.View().Round; round != 13 || !strings.Contains(reply.Text, "advance again") {
		t.Errorf("it stopped after round %d, want a pause after 13", round)
	}
}

func TestTheContextStopsAnAdvanceAndTakesItBack(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	last := 0
	host := lua.Host{Context: ctx, Funcs: map[string]any{"seen": func(round int) {
		if last = round; round == 3 {
			cancel()
		}
	}}}
	table := tableOf(t, loadEncounter(t, host, stalemate, `rules.on("round_start", function(f) seen(f.round) end)`+peace))
	if _, err := table.Do(encounter.Advance{}); !errors.Is(err, context.Canceled) || last != 3 || table.View().Round != 0 {
		t.Errorf("it played %d rounds, stands at %d, and gives %v", last, table.View().Round, err)
	}
}

func TestAScenarioPaysForTheHooksOfItsFights(t *testing.T) {
	const a, b = `{name = "A"}`, `{name = "B"}`
	for _, call := range []string{
		`fate.new_fight(nil, nil, ` + a + `, ` + b + `):play()`,
		`fate.new_fight(nil, nil, ` + a + `, ` + b + `):clone():step()`,
		`fate.new_fight(nil, nil, ` + a + `, ` + b + `):combatant("A"):test("Climb", 0)`,
		`fate.new_fight(nil, nil, ` + a + `, ` + b + `):combatant("A"):sheet()`,
		`majestic.new_fight(nil, nil, ` + a + `, ` + b + `):play()`,
		`fate.strike(nil, nil, ` + a + `, ` + b + `)`,
		`fate.try(nil, nil, ` + a + `, "Climb", 0)`,
		`majestic.strike(nil, nil, ` + a + `, ` + b + `)`,
		`majestic.try(nil, nil, ` + a + `, "Strength", 0)`,
	} {
		s := lua.Scenario{Limits: lua.Limits{Steps: 20_000}, House: load(t, lua.Host{}, `rules.modifier("Light", function() end)`)}
		ok(t, s.Run("s.lua", call))
		s.House = load(t, lua.Host{}, `rules.modifier("Heavy", function() for i = 1, 20000 do end end)`)
		if err := s.Run("s.lua", call); !errors.Is(err, lua.ErrScenarioSteps) {
			t.Errorf("%s gives %v", call, err)
		}
	}
}
