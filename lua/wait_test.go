package lua_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// absentHand has no dice yet, and notes the rule that asks.
type absentHand struct {
	engine rules.Engine
	askers []string
}

func (h *absentHand) wait() error {
	_, rule, _ := h.engine.Rolling()
	h.askers = append(h.askers, rule)
	return rules.ErrWait
}

func (h *absentHand) Fudge(int) (dice.Fudge, error) { return dice.Fudge{}, h.wait() }
func (h *absentHand) Die(int) (int, error)          { return 0, h.wait() }

func TestAHookWaitsForRealDiceHoweverItRolls(t *testing.T) {
	for _, roll := range []string{
		`dice.roll("1d6")`, `math.random(6)`, `fight.roller:die(6)`, `fight.roller:fudge()`,
		`fight.combatants[1]:test(fight.system == "mass" and "morale" or fight.system == "fate" and "Melee" or "Sword", 0)`,
	} {
		house := load(t, lua.Host{}, `rules.on("fight_start", "Omen", function(fight)
			fight:say("before")
			local _ = `+roll+`
			fight:say("after")
			fight.combatants[1]:harm(9)
		end)`)
		for _, system := range systems {
			f := evenFight(t, system, 1, house)
			hand := &absentHand{engine: rules.EngineOf(f)}
			ok(t, f.SetRoller(dice.FromHand(hand)))
			f.Listen(func(e rules.Event) { t.Errorf("heard %v", e) })
			err := f.Step()
			pending, waits := errors.AsType[*rules.Pending](err)
			if !waits {
				t.Fatalf("%s in %s: %v", roll, system, err)
			}
			got := asJSON(t, []any{hand.askers, pending.Events[1:], pending.Question.Who})
			if want := asJSON(t, []any{[]string{"Omen"}, []rules.Event{rules.Note{Rule: "Omen", Text: "before"}}, ""}); got != want {
				t.Errorf("%s in %s gave %s, want %s", roll, system, got, want)
			}
		}
	}
}
