package lua_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

func TestEachEventSetsItsHookAndNoOther(t *testing.T) {
	for i, event := range eventNames() {
		rule := reflect.ValueOf(load(t, lua.Host{}, fmt.Sprintf("rules.on(%q, function() end)", event)).Fate().Rules[0])
		for field := 1; field <= len(eventNames()); field++ {
			if set := !rule.Field(field).IsNil(); set != (field == i+1) {
				t.Errorf("on %s, %s is set: %v", event, rule.Type().Field(field).Name, set)
			}
		}
	}
}

// sameEvents checks that a script and rules in Go make the same fights.
func sameEvents(t *testing.T, source string, inGo ...rules.Rule) {
	house := load(t, lua.Host{}, source)
	seeded.Check(t, func(t *rapid.T) {
		system, seed := rapid.SampledFrom(systems).Draw(t, "system"), dice.Seed(rapid.Uint64().Draw(t, "seed"))
		want := played(t, evenFight(t, system, seed, nil, inGo...))
		got := slices.DeleteFunc(played(t, evenFight(t, system, seed, house)), func(event string) bool {
			return strings.HasPrefix(event, `{"type":"dice"`) // the rules in Go take theirs straight from the roller
		})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("(-Go +Lua):\n%s", diff)
		}
	})
}

func TestRulesThatDoNothingChangeNothing(t *testing.T) {
	sameEvents(t, `for _, event in ipairs{"`+strings.Join(eventNames(), `", "`)+`"} do rules.on(event, function() end) end
		rules.modifier("Zero", function() return 0 end)
		rules.on("damage", function(hit) return hit.amount end)
		rules.on("decide", function(q) return q.default end)
		rules.tactic("Silent", function() end)
		rules.tactic("Same", function(c, planned) return planned end)`)
}

func TestARuleInLuaPlaysAsItDoesInGo(t *testing.T) {
	sameEvents(t, `
		rules.modifier("Fury", function(roll)
			if roll.kind == "attack" and roll.actor.name == "Asha" and roll.round <= 2 then return math.random(3) end
		end)
		rules.on("rolled", "Luck", function(roll) if roll.natural <= -2 then roll:reroll() end end)
		rules.on("damage", "Ward", function(hit)
			if not hit.target.vars.spent then
				hit.target.vars.spent = true
				return hit.amount - dice.roll("d4").total
			end
		end)`,
		rules.Modifier("Fury", func(r *rules.Roll) int {
			if r.Kind == rules.Attack && r.Actor.Name() == "Asha" && r.Round() <= 2 {
				return r.Actor.Fight().Roller().Die(3)
			}
			return 0
		}),
		rules.Rule{Name: "Luck", Rolled: func(r *rules.Roll) error {
			if r.Natural() <= -2 {
				return r.Reroll()
			}
			return nil
		}},
		rules.Rule{Name: "Ward", Damage: func(h *rules.Hit) (int, error) {
			if h.Target.Vars().Get("spent").IsSet() {
				return h.Amount(), nil
			}
			return h.Amount() - h.Target.Fight().Roller().Die(4), h.Target.Vars().Set("spent", rules.Bool(true))
		}})
}

func TestAOnceAFightRuleFiresOnceInEachCloneOnAnyGoroutine(t *testing.T) {
	house := load(t, lua.Host{}, `rules.on("round_start", "Omen", function(fight)
		if not fight.vars.seen then
			fight.vars.seen = true
			fight:say("an omen of " .. math.random(100))
		end
	end)`)
	for _, system := range systems {
		opening := evenFight(t, system, 0, house)
		play := func(seed int) (events []string, err error) {
			fight := opening.Clone()
			fight.Listen(func(e rules.Event) {
				if note, is := e.(rules.Note); is {
					events = append(events, note.Text)
				}
			})
			if err = fight.SetRoller(dice.Seeded(dice.Seed(seed))); err == nil {
				_, err = fight.Play()
			}
			return events, err
		}
		var group sync.WaitGroup
		notes, errs := make([][]string, 200), make([]error, 200)
		for seed := range notes {
			group.Go(func() { notes[seed], errs[seed] = play(seed) })
		}
		group.Wait()
		ok(t, errors.Join(errs...))
		for seed, got := range notes {
			if alone, err := play(seed); err != nil || len(got) != 1 || !slices.Equal(got, alone) {
				t.Fatalf("%s, seed %d: %q among others, and %q, %v alone", system, seed, got, alone, err)
			}
		}
	}
}

func TestAFailingHookSaysWhereAndWhyAndChangesNothing(t *testing.T) {
	for body, want := range map[string]string{
		`error("no")`:                           "no",
		`count = 1`:                             "vars",
		`calls = calls + 1`:                     "vars",
		`seen.asha = true`:                      "vars",
		`table.insert(seen, 1)`:                 "vars",
		`return hit.amuont`:                     `"amount"`,
		`return 1.5`:                            "1.5",
		`return 0/0`:                            "whole",
		`return "2"`:                            "whole number",
		`return 1e7`:                            "limit",
		`hit.target.fight:step()`:               "cannot start a fight command",
		`rules.modifier("Late", print)`:         "cannot register",
		`fate.new_fight()`:                      "a hook cannot",
		`while true do end`:                     "step",
		`local s = "x" while 1 do s = s..s end`: "memory",
		`local function f() f() end f()`:        "",
	} {
		t.Run(body, func(t *testing.T) {
			var printed []string
			house := load(t, lua.Host{Print: func(line string) { printed = append(printed, line) }}, `local calls, seen = 0, {}
				rules.on("damage", "Broken", function(hit) print(hit.amount) hit.target.vars.touched = math.random(6) if not hit.target.fight.vars.mended then `+body+` end end)`)
			fight := duel(t, house.Fate(), 1)
			before := stateOf(t, fight)
			err := fight.Step()
			wantError(t, err, `rule "Broken"`, "house.lua:2:", want)
			if place, is := errors.AsType[*lua.Error](err); !is || place.File != "house.lua" || place.Line != 2 {
				t.Errorf("the place is %+v", place)
			}
			if after := stateOf(t, fight); after != before || printed != nil {
				t.Errorf("it printed %q, and the fight went from\n%s\nto\n%s", printed, before, after)
			}
			ok(t, fight.Vars().Set("mended", rules.Bool(true)))
			ok(t, fight.Step())
			if len(printed) != 1 {
				t.Errorf("one hit printed %q", printed)
			}
		})
	}
}

func TestAnAnswerThatNothingWouldReadIsAnError(t *testing.T) {
	house := load(t, lua.Host{}, `rules.on("hit", function() return 2 end)`)
	wantError(t, duel(t, house.Fate(), 1).Step(), "house.lua:1:", "takes no answer")
}

func TestHooksThatSetEachOtherOffEnd(t *testing.T) {
	const echo = `rules.on("wounded", "Echo", function(hit) hit.target:heal(hit.landed) hit.target:wound("Scratched") end)`
	one := load(t, lua.Host{}, echo)
	for _, house := range []*lua.House{one, lua.Join(one, load(t, lua.Host{}, echo))} {
		err := duel(t, house.Fate(), 1).Step()
		wantError(t, err, "Echo", "deep")
		if err != nil && len(err.Error()) > 400 {
			t.Errorf("the error has %d bytes: %v", len(err.Error()), err)
		}
	}
}
