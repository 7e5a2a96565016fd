package fate_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestACombatActionIncludesAFiveFootMove(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.declare("Ann", fate.Action{Verb: fate.Attack, Feet: 5})
	tb.declare("Bob", fate.Action{Verb: fate.Defend, Feet: 3})
	tb.resolve(0, 0)
	tb.wantMoves("Ann 5 ft", "Bob 3 ft")
	tb.wantRolls("Ann: Melee +0", "Bob: Melee +0, full defense +1")
}

func TestTheBaseMoveIsThirtyFeetAndAnAction(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.declare("Ann", just(fate.Move), fate.Attack.On("Bob"))
	tb.resolve(0, 0)
	tb.wantMoves("Ann 30 ft")
	tb.wantRolls("Ann: Melee +0, extra actions -2", "Bob: Dodge +0")
}

func TestASprintCoversSixtyFeetOrOnAFailureThirty(t *testing.T) {
	for _, sprint := range []struct {
		difficulty        fate.Rating
		feet, total, want int
	}{
		{fate.Average, 0, 0, 60}, {fate.Average, 0, -1, 30}, {fate.Good, 0, 1, 30}, {fate.Good, 45, 2, 45}, {fate.Average, 20, -1, 20},
	} {
		tb := seat(t, ann(), bob())
		tb.declare("Ann", fate.Action{Verb: fate.Sprint, Feet: sprint.feet, Difficulty: sprint.difficulty})
		tb.resolve(sprint.total)
		tb.wantMoves(fmt.Sprintf("Ann %d ft", sprint.want))
	}
}

func TestASprintRollsTheBetterOfAthleticsAndRun(t *testing.T) {
	tb := seat(t, ann(skilled("Run", fate.Fair)), bob(skilled("Run", fate.Fair), skilled("Athletics", fate.Good)))
	tb.declare("Ann", just(fate.Sprint))
	tb.declare("Bob", just(fate.Sprint))
	tb.resolve(0, 0)
	tb.wantRolls("Ann: Run +1", "Bob: Athletics +2")
}

func TestASprintComparesItsSkillsAfterArmor(t *testing.T) {
	boots := fate.Armor{Name: "iron boots", Penalty: -2, SkilledPenalty: -2, Hinders: []string{"Run"}}
	tb := seat(t, ann(skilled("Run", fate.Good), skilled("Athletics", fate.Fair), wearing(boots)), bob())
	tb.declare("Ann", just(fate.Sprint))
	tb.resolve(0)
	tb.wantRolls("Ann: Athletics +1")
}

func TestOneWhoFleesEscapesUnlessHit(t *testing.T) {
	for total, want := range map[int]rules.Status{0: rules.Escaped, 1: rules.Standing} {
		tb := seat(t, ann(), bob())
		tb.declare("Bob", just(fate.Flee))
		tb.step(total, 0)
		wantSame(t, tb.who("Bob").Status(), want)
		wantSame(t, tb.Over(), want == rules.Escaped)
	}
}

func TestAHitThatArmorAbsorbsStillStopsAnEscape(t *testing.T) {
	tb := seat(t, ann(wielding(fate.Knife)), bob(wearing(fate.Leather)))
	tb.declare("Bob", just(fate.Flee))
	tb.step(0, 0) // 0 against -1
	tb.wantSlots("Bob", slots{})
	tb.wantLapses("Bob, flee: hit while fleeing")
}

func TestOneWhoFleesBleedsAndThenEscapes(t *testing.T) {
	tb := seat(t, ann(), bob(bleeding), ben(wounded(slots{4, 3, 3, 2})))
	tb.declare("Bob", just(fate.Flee))
	tb.declare("Ben", just(fate.Flee))
	tb.resolve()
	tb.wantSlots("Bob", slots{1, 0, 0, 1})
	wantSame(t, tb.who("Bob").Status(), rules.Escaped)
	wantSame(t, tb.who("Ben").Status(), rules.Down)
}
