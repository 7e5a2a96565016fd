package lua_test

import (
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

const fury = `rules.modifier("Fury", function(roll)
	if roll.kind == "attack" and roll.actor.name == "Asha" and roll.round <= 2 then return 1 end
end)`

// furyCall returns a function that runs the modifier Fury once, in a command
// of its own as far as the budget goes.
func furyCall(t failer) func() {
	house := load(t, lua.Host{}, fury).Fate()
	fight := duel(t, house, 1)
	both, meter := fight.Combatants(), combat.Internals(fight).Meter()
	roll, modify := &rules.Roll{Kind: rules.Attack, Actor: both[0], Target: both[1]}, house.Rules[0].Modify
	return func() {
		meter.Steps = 0
		if n, err := modify(roll); n != 1 || err != nil {
			t.Fatal(n, err)
		}
	}
}

// bareCall returns a function that makes the same three tests on numbers, in a
// gopher-lua state with no budget.
func bareCall(b *testing.B) func() {
	state := glua.NewState()
	b.Cleanup(state.Close)
	ok(b, state.DoString(`return function(kind, actor, round) if kind == 1 and actor == 2 and round <= 2 then return 1 end end`))
	fn := state.Get(-1)
	var one, two glua.LValue = glua.LNumber(1), glua.LNumber(2)
	return func() {
		if err := state.CallByParam(glua.P{Fn: fn, NRet: 1, Protect: true}, one, two, one); err != nil || state.Get(-1) != one {
			b.Fatal(err)
		}
		state.Pop(1)
	}
}

// compare times two functions in turns, and reports their medians and ratio.
func compare(b *testing.B, batch int, base, other func()) {
	var times [2][]time.Duration
	for b.Loop() {
		for i, run := range []func(){base, other} {
			start := time.Now()
			for range batch {
				run()
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	var medians [2]float64
	for i, all := range times {
		slices.Sort(all)
		medians[i] = float64(all[len(all)/2]) / float64(batch)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medians[0], "ns/base")
	b.ReportMetric(medians[1], "ns/lua")
	b.ReportMetric(medians[1]/medians[0], "ratio")
}

func BenchmarkModifierAgainstABareCall(b *testing.B) { compare(b, 1000, bareCall(b), furyCall(b)) }

func BenchmarkFightAgainstOneWithNoScript(b *testing.B) {
	fights := func(house *lua.House) func() {
		opening := evenFight(b, "fate", 1, house)
		return func() {
			if _, err := opening.Clone().Play(); err != nil {
				b.Fatal(err)
			}
		}
	}
	for name, source := range map[string]string{
		"no hook":         `rules.weapon{name = "maul", bonus = 4}`,
		"hook never due":  `rules.on("morale", function() end)`,
		"a modifier of 0": `rules.modifier("Calm", function(roll) if roll.kind == "morale" then return 1 end end)`,
	} {
		b.Run(name, func(b *testing.B) { compare(b, 20, fights(nil), fights(load(b, lua.Host{}, source))) })
	}
}

func BenchmarkLoad(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		load(b, lua.Host{}, fury)
	}
}

func TestAWarmModifierAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(100, furyCall(t)); n != 0 {
		t.Errorf("it allocates %v times", n)
	}
}

func TestAWarmHookCountsFoesAndReadsFieldsWithoutAllocating(t *testing.T) {
	house := load(t, lua.Host{}, `rules.modifier("Odds", function(roll)
		if roll.actor.side ~= roll.target.side then return #roll.actor.foes - #roll.actor.allies end
	end)`).Fate()
	both := duel(t, house, 1).Combatants()
	roll := &rules.Roll{Actor: both[0], Target: both[1]}
	allocations := testing.AllocsPerRun(100, func() {
		if n, err := house.Rules[0].Modify(roll); n != 1 || err != nil {
			t.Fatal(n, err)
		}
	})
	if allocations != 0 {
		t.Errorf("it allocates %v times", allocations)
	}
}

func TestCountingFoesAndAlliesAgreesWithListingThem(t *testing.T) {
	house := load(t, lua.Host{}, `rules.on("round_end", function(fight)
		for _, c in ipairs(fight.combatants) do
			local foes, allies, proxy = c.foes, c.allies, setmetatable({}, {__index = function(_, key) return c[key] end})
			assert(type(foes) == "table" and type(c.allies) == "table")
			assert(#c.foes == #foes and #c.allies == #allies)
			assert(#proxy.foes == #foes and #(c.foes or allies) == #foes and #(nil or c.allies) == #allies)
			assert(#{c.foes} == 1)
		end
	end)`).Fate()
	var characters []fate.Character
	for i, side := range []string{"red", "red", "red", "blue", "blue", "green"} {
		characters = append(characters, fate.Character{Name: side + strconv.Itoa(i), Side: side, Weapons: []fate.Weapon{fate.Sword}})
	}
	fight, err := fate.NewFight(dice.Seeded(1), fate.Options{House: house}, characters...)
	ok(t, err)
	_, err = fight.Play()
	ok(t, err)
}

func TestAScriptThatRegistersNothingAddsNothing(t *testing.T) {
	if house := load(t, lua.Host{}, "local unused = 1").Fate(); !reflect.DeepEqual(house, fate.House{}) {
		t.Errorf("the house is %+v", house)
	}
}
