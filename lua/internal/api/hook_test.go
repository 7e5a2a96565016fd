package api

import (
	"context"
	"fmt"
	"testing"
	"time"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// hookOf loads a script that defines hook, and returns a way to call that.
func hookOf(tb testing.TB, source string) func(arg any) (glua.LValue, error) {
	tb.Helper()
	vm, b := open(tb, sandbox.Limits{})
	if err := run(tb, vm, source); err != nil {
		tb.Fatal(err)
	}
	vm.Freeze()
	hook := vm.L.GetGlobal("hook")
	return func(arg any) (glua.LValue, error) {
		defer b.EndHook()
		return vm.Call(context.Background(), hook, b.HookArg(arg))
	}
}

// crowd returns a fight of C1, C2 and so on, in which modify sees every roll.
func crowd(tb testing.TB, n int, modify func(*rules.Roll) (int, error)) *fate.Fight {
	tb.Helper()
	var all []fate.Character
	for i := range n {
		all = append(all, fate.Character{Name: fmt.Sprint("C", i+1)})
	}
	house := fate.House{Rules: []rules.Rule{{Name: "test", Modify: modify}}}
	fight, err := fate.NewFight(dice.Seeded(1), fate.Options{House: house}, all...)
	if err != nil {
		tb.Fatal(err)
	}
	return fight
}

func TestWhatAHookMayDo(t *testing.T) {
	for _, source := range []string{
		`function hook(r) same(r.actor, r.actor.fight:combatant(r.actor.name)) same(r.actor == r.target, false) end`,
		`function hook(r) local seen = {} for _, c in ipairs(r.actor.fight.combatants) do seen[c] = c.name end same(seen[r.target], r.target.name) end`,
		`function hook(r) r.actor.vars.n = 3 same(r.actor.vars.n, 3) same(r.actor.weapon.name, "unarmed") end`,
		`local d6, t = dice.parse("1d6"), fate.track() function hook() same(d6:total() <= 6, true) same(t.len, 5) end`,
		`local d = dice.seeded(1) function hook() d:die(6) end --! roller was made as the rules loaded`,
		`local d = dice.seeded(1) function hook() dice.roll("1d6", d) end --! roller was made as the rules loaded`,
		`local w = fate.track():unhurt() function hook() w:mark(1) end --! made as the rules loaded`,
		`local v = fate.new_fight(nil, nil, {name = "A"}).vars function hook() v.x = 1 end --! made as the rules loaded`,
		`function hook(r) r.actor.fight:set_roller(r.actor.fight.roller) end --! a hook cannot call set_roller`,
		`local c = fate.character{name = "A"} function hook() c:rest(1) end --! once the rules have loaded`,
		`function hook(r) r.actor.fight:listen(print) end --! a hook cannot call listen`,
		`function hook(r) r.actor.fight:set_decider() end --! a hook cannot call set_decider`,
		`function hook(r) r.actor.fight.roller:move_to{seed = 1} end --! a hook cannot call move_to`,
		`function hook(r) r.actor.fight:clone() end --! a hook cannot call clone`,
		`function hook(r) r.actor.fight:step() end --! a hook cannot start a fight command`,
		`function hook(r) r.kind = r.kind end --! cannot set "kind" of a roll`,
		`function hook(r) return r.acter end --! a roll has no "acter"; did you mean "actor"`,
		`function hook(r) same(r.fight, r.actor.fight) end`,
		`function hook(r) return r.natural end --! have not fallen yet.*"rolled"`,
		`function hook(r) r.total = 2 end --! return the change from a modifier, or call :add`,
		`function hook(r) return r:kind() end --! write \.kind, with a dot`,
		`function hook(r) return pairs(r.actor.vars) end --! loop over \.all_vars`,
		`function hook(r) r.actor.skills.Melee = 9 end --! cannot change skills`,
		`function hook(r) if r.kind == "attack" then same(r.target:test("Climb", -9).margin > 0, true) end end`,
		`function hook(r) r.add("x", 1) end --! with a colon`,
	} {
		t.Run(source, func(t *testing.T) {
			hook := hookOf(t, source)
			fight := crowd(t, 20, func(r *rules.Roll) (int, error) {
				_, err := hook(r)
				return 0, err
			})
			expect(t, source, fight.Step())
		})
	}
}

func TestAHitKnowsItsFightAndHowToChangeIt(t *testing.T) {
	const source = `function hook(h) same(h.fight, h.target.fight)
		h.amount = 2 end --! return the change from a damage rule, or call :add`
	_, err := hookOf(t, source)(&rules.Hit{Target: twoRolls(t)[0].Actor})
	expect(t, source, err)
}

func TestALentRollReadsAsItDoesInGo(t *testing.T) {
	hook := hookOf(t, `function hook(r)
		return table.concat({r.kind, r.actor.name, r.target and r.target.name or "", r.skill, r.round, r.total, r.actor.penalty}, " ")
	end`)
	rolls := 0
	fight := crowd(t, 3, func(r *rules.Roll) (int, error) {
		rolls++
		got, err := hook(r)
		want := fmt.Sprintln(r.Kind, r.Actor.Name(), r.Target.Name(), r.Skill, r.Round(), r.Total(), r.Actor.Penalty())
		if err == nil && got.String()+"\n" != want {
			t.Errorf("got %q, want %q", got, want)
		}
		return 0, err
	})
	if _, err := fight.Play(); err != nil {
		t.Fatal(err)
	}
	if _, err := fight.Combatants()[0].Test("Climb", fate.Fair); err != nil || rolls < 4 {
		t.Fatalf("%d rolls, error %v", rolls, err)
	}
}

func TestHotFieldsAllocateNothing(t *testing.T) {
	hook := hookOf(t, fury)
	rolls := twoRolls(t)
	allocations := testing.AllocsPerRun(100, func() {
		for _, roll := range rolls {
			if got, err := hook(roll); err != nil || got != glua.LNumber(1) {
				t.Fatal(got, err)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations, want none", allocations)
	}
}

const fury = `function hook(roll) if roll.kind ~= "test" and roll.actor.name ~= "Asha" and roll.round <= 2 then return 1 end end`

// twoRolls returns one combatant's attack and another's defense.
func twoRolls(tb testing.TB) [2]*rules.Roll {
	tb.Helper()
	e := rules.EngineOf(crowd(tb, 2, nil).Fight)
	x, y := e.All()[0], e.All()[1]
	return [2]*rules.Roll{e.NewRoll(rules.Attack, x, y, true, rules.Part{Name: "Melee"}), e.NewRoll(rules.Defense, y, x, true, rules.Part{Name: "Melee"})}
}

// BenchmarkModifier compares a modifier that reads three fields with a bare call
// that takes three numbers. They take turns, so that a busy machine slows both.
func BenchmarkModifier(b *testing.B) {
	state := glua.NewState()
	if err := state.DoString(`function hook(a, b, c) if a == 1 and b == 2 and c <= 2 then return 1 end end`); err != nil {
		b.Fatal(err)
	}
	call := glua.P{Fn: state.GetGlobal("hook"), NRet: 1, Protect: true}
	hook, rolls := hookOf(b, fury), twoRolls(b)
	const batch = 200
	var bare, fields time.Duration
	for b.Loop() {
		start := time.Now()
		for range batch {
			if err := state.CallByParam(call, glua.LNumber(1), glua.LNumber(2), glua.LNumber(1)); err != nil {
				b.Fatal(err)
			}
			state.Pop(1)
		}
		middle := time.Now()
		for i := range batch {
			if got, err := hook(rolls[i%2]); err != nil || got != glua.LNumber(1) {
				b.Fatal(got, err)
			}
		}
		bare, fields = bare+middle.Sub(start), fields+time.Since(middle)
	}
	b.ReportMetric(float64(fields)/float64(b.N*batch), "ns/op")
	b.ReportMetric(float64(fields)/float64(bare), "x-bare")
}
