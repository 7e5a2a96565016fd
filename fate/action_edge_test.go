package fate_test

import (
	"slices"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestARoundAndAChainEachHoldUpToAHundredActions(t *testing.T) {
	tb := seat(t, ann(), bob())
	tests := slices.Repeat([]fate.Action{testLore}, 100)
	tb.declare("Ann", tests...)
	lead := testLore
	lead.Chain = tests
	tb.declare("Ann", lead)
	wantError(t, tb.Declare("Ann", append(tests, testLore)...), "the limit is 100")
	wantError(t, tb.Declare("Ann", lead.Then(testLore)), "at most 100")
}

func TestAManeuverNeedsAnAspectThatIsAName(t *testing.T) {
	maneuver := testLore
	maneuver.Aspect = " "
	wantError(t, seat(t, ann(), bob()).Declare("Ann", maneuver), "the name is empty")
}

func TestAMoveMayBeOfOneFoot(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.declare("Ann", fate.Action{Verb: fate.Move, Feet: 1})
	tb.resolve()
	tb.wantMoves("Ann 1 ft")
}

func TestASprintTakesTheBetterOfAthleticsAndRunAfterArmor(t *testing.T) {
	for _, c := range []struct {
		hindered string
		run      fate.Rating
		want     string
	}{
		{"Athletics", fate.Mediocre, "Ann: Run -1"},
		{"Run", fate.Fair, "Ann: Athletics +0"},
		{"Run", fate.Great, "Ann: Run +3, boots -2"},
	} {
		boots := fate.Armor{Name: "boots", Penalty: -2, Hinders: []string{c.hindered}}
		tb := seat(t, ann(wearing(boots), skilled("Run", c.run)), bob())
		tb.declare("Ann", just(fate.Sprint))
		tb.resolve(0)
		tb.wantRolls(c.want)
	}
}

func TestASkillOfTheRulesIsRolledUnderTheirSpelling(t *testing.T) {
	result, err := fate.Try(realDice(0), fate.Options{}, ann(), "alertness", fate.Average)
	noError(t, err)
	wantSame(t, result.Roll.Skill, "Alertness")
}

func (tb *table) tests() (found []rules.Tested) {
	for _, event := range tb.events {
		if e, ok := event.(rules.Tested); ok {
			found = append(found, e)
		}
	}
	return found
}

func TestATestSucceedsWhenItJustReachesTheDifficulty(t *testing.T) {
	for roll, success := range map[int]bool{1: false, 2: true} {
		tb := seat(t, ann(), bob())
		tb.declare("Ann", fate.Action{Verb: fate.Test, Skill: "Lore", Difficulty: fate.Good})
		tb.resolve(roll)
		want := rules.Tested{Who: "Ann", Skill: "Lore", Total: roll, Difficulty: 2, Margin: roll - 2, Success: success}
		wantSame(t, tb.tests(), []rules.Tested{want})
	}
}

func TestAlertnessReportsItsMarginOverTheDifficulty(t *testing.T) {
	tb := seat(t, ann(), bob(surprised(fate.Good)))
	tb.attack("Ann", "Bob")
	tb.resolve(0, 3)
	want := rules.Tested{Who: "Bob", Kind: rules.Defense, Skill: "Alertness", Total: 3, Difficulty: 2, Margin: 1, Success: true}
	wantSame(t, tb.tests(), []rules.Tested{want})
}

func TestASingleStrikeLapsesOnOneWhoSurrenders(t *testing.T) {
	blow, err := fate.Strike(dice.Real(), fate.Options{}, ann(), bob(), just(fate.Surrender))
	noError(t, err)
	wantSame(t, blow.Hit, false)
}

func TestASingleStrikeMayFallOnAFriendWhoStrikesBack(t *testing.T) {
	blow, err := fate.Strike(dice.Real("2", "0"), fate.Options{}, ann(), amy(), just(fate.Attack))
	noError(t, err)
	wantSame(t, []string{blow.Wound, blow.Attacker.Side, blow.Target.Side}, []string{fate.Hurt, "red", "red"})
}
