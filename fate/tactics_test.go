package fate_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func (tb *table) wantDeclared(want ...string) {
	tb.t.Helper()
	wantSame(tb.t, told(tb.events, func(e fate.Declared) string { return fmt.Sprint(e.Who, e.Actions) }), want)
}

func TestTheKthStandingMemberAttacksStandingFoeKModuloTheirNumber(t *testing.T) {
	tb := seat(t, ann(), person("Al", "red", fallen), amy(), person("Abe", "red"), person("Bo", "blue", fallen), bob(), ben())
	tb.step(0, 0, 0, 0, 0)
	tb.wantDeclared("Ann[attack Bob]", "Amy[attack Ben]", "Abe[attack Bob]", "Bob[attack Ann]", "Ben[attack Amy]")
}

func TestPlainTacticsUseTheFirstWeaponAndNoDodgeFatePointOrPower(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Aimed), ann(caster, fated(1, "Bold"), wielding(fate.Knife, fate.Arrow)), bob())
	tb.step(0, 0)
	tb.wantRolls("Ann: Melee +0", "Bob: Melee +0")
	wantSame(t, tb.who("Ann").FatePoints(), 1)
}

func TestBoldTacticsInvokeOnlyWhenTwoTurnsTheRoll(t *testing.T) {
	for _, roll := range []struct{ attack, defense, want int }{{1, 0, 1}, {0, 0, 2}, {0, 1, 2}, {0, 2, 0}, {-2, -4, 0}, {-3, -4, -3}} {
		blow, err := fate.Strike(realDice(roll.attack, roll.defense), fate.Options{Tactics: rules.TacticsBold}, ann(fated(2, "Bold", "Quick")), bob())
		noError(t, err)
		wantSame(t, blow.Margin, roll.want-roll.defense)
	}
}

func TestABoldDefenderNeedsOnlyToTie(t *testing.T) {
	tb := seatWith(t, fate.Options{Tactics: rules.TacticsBold}, ann(), bob(fated(1, "Wary")))
	tb.attack("Ann", "Bob")
	tb.resolve(2, 0)
	tb.wantAttacks("Ann misses Bob, 2 to 2 (dodge)")
}

func TestBoldFoesAnswerEachOtherWithTheirFirstUnusedAspectsWhileTheyCanPay(t *testing.T) {
	tb := seatWith(t, fate.Options{Tactics: rules.TacticsBold}, ann(fated(3, "Bold", "Quick")), bob(fated(1, "Wary", "Old")))
	tb.step(0, 1)
	wantSame(t, told(tb.events, func(e rules.Invoked) string { return e.Aspect }), []string{"Bold", "Wary", "Quick"})
	tb.wantAttacks("Ann hits Bob, 4 to 3 (exchange)", "Bob misses Ann, 3 to 4 (exchange)")
}

func TestBoldTacticsSaveAFailingTest(t *testing.T) {
	result, err := fate.Try(realDice(-2), fate.Options{Tactics: rules.TacticsBold}, ann(fated(1, "Bookish")), "Lore", fate.Average)
	noError(t, err)
	wantSame(t, result.Success, true)
}

func withTactics(choices ...func(*fate.Combatant, []fate.Action) ([]fate.Action, error)) (options fate.Options) {
	for _, choose := range choices {
		options.House.Tactics = append(options.House.Tactics, fate.Tactic{Name: "Drill", Choose: choose})
	}
	return options
}

func TestHouseTacticsChooseInOrderForThoseWhoHaveNotDeclared(t *testing.T) {
	add := func(verb fate.Verb) func(*fate.Combatant, []fate.Action) ([]fate.Action, error) {
		return func(_ *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
			return append(planned, just(verb)), nil
		}
	}
	tb := seatWith(t, withTactics(add(fate.Dodge), add(fate.Attack)), ann(), bob())
	tb.declare("Bob", just(fate.Other))
	tb.step(0, 0)
	tb.wantDeclared("Ann[attack Bob dodge attack Bob]", "Bob[do something else]")
}

func TestAHouseTacticThatChoosesNothingAvoids(t *testing.T) {
	tb := seatWith(t, withTactics(func(*fate.Combatant, []fate.Action) ([]fate.Action, error) { return nil, nil }), ann(), bob())
	tb.attack("Ann", "Bob")
	tb.step(0, 0)
	tb.wantAttacks("Ann misses Bob, 0 to 0 (dodge)")
}

func TestAHouseTacticThatChoosesAnIllegalActionFailsTheRoundByName(t *testing.T) {
	tb := seatWith(t, withTactics(func(*fate.Combatant, []fate.Action) ([]fate.Action, error) {
		return []fate.Action{just(fate.Test)}, nil
	}), ann(), bob())
	wantError(t, tb.Step(), `rule "Drill": Ann cannot test a skill against Average: a test needs a skill`)
	wantSame(t, tb.Round(), 0)
}

func (tb *table) whyDrawn() []string {
	return told(tb.events, func(e rules.Ended) string { return e.Why })
}

func TestAFightStillGoingAtMaxRoundsIsADraw(t *testing.T) {
	tb := seatWith(t, fate.Options{MaxRounds: 2}, ann(skilled("Melee", fate.Abysmal)), bob(skilled("Melee", -5)))
	tb.step(0, 0)
	tb.step(0, 0)
	tb.wantOutcome("", rules.RoundLimit, 2)
	wantSame(t, tb.whyDrawn(), []string{"nobody has won by round 2, the last that max_rounds allows"})
}

func TestAWinInTheLastRoundIsAWin(t *testing.T) {
	tb := seatWith(t, fate.Options{MaxRounds: 1}, ann(), bob())
	tb.cut(4)
	tb.wantOutcome("red", rules.LastSideStanding, 1)
}

func TestFightersWhoCannotReachAverageDrawAfterAThousandRoundsAndAreToldWhy(t *testing.T) {
	tb := seat(t, ann(skilled("Melee", -5)), bob(skilled("Melee", fate.Abysmal), wounded(slots{0, 0, 1})))
	noError(t, tb.SetRoller(dice.Seeded(1)))
	_, err := tb.Play()
	noError(t, err)
	tb.wantOutcome("", rules.RoundLimit, 1000)
	wantSame(t, tb.whyDrawn(), []string{
		"nobody has won by round 1000, the last that max_rounds allows: nobody's attack can reach Average, so nobody can hit",
	})
}
