package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func quartet() []majestic.Character { return append(trio(), fighter("D")) }

// delay has one wait until after another, or for "" the round's end.
func (tb *table) delay(name, after string) {
	tb.t.Helper()
	tb.act(name, majestic.Delay.On(after))
}

func TestDelayComesAfterTheReleasedVerbs(t *testing.T) {
	wantSame(t, []majestic.Verb{majestic.Other, majestic.Custom, majestic.Delay}, []majestic.Verb{12, 13, 14})
}

func TestADelayMovesAWholeTurnForOneRound(t *testing.T) {
	tb := seat(t, quartet()...)
	tb.delay("A", "C")
	tb.delay("B", "")
	tb.wantOrder("C", "A", "D", "B")
	tb.pass("C")
	wantSame(t, tb.ActionsLeft(), 2)
	tb.pass("A", "D", "B")
	wantSame(t, tb.Round(), 2)
	tb.pass("A", "B", "C", "D")
}

func TestThoseWhoWaitForTheSameMomentGoInTheOrderThatTheyDelayed(t *testing.T) {
	for _, after := range []string{"", "D"} {
		tb := seat(t, quartet()...)
		tb.delay("A", after)
		tb.delay("B", after)
		tb.pass("C", "D", "A", "B")
	}
}

func TestOneWhoWaitsForAnotherFollowsItWhenThatOneDelays(t *testing.T) {
	tb := seat(t, quartet()...)
	tb.delay("A", "B")
	wantError(t, tb.Act("B", majestic.Delay.On("A")), "A is waiting for B")
	tb.delay("B", "C")
	tb.pass("C", "B", "A", "D")
}

func TestADelayIsRefusedWithItsReason(t *testing.T) {
	tb := seat(t, quartet()...)
	noError(t, tb.who("D").Leave(rules.Removed))
	tb.do("A", majestic.Other)
	wantError(t, tb.Act("A", majestic.Delay.On("")), "only one who has yet to act can delay")
	tb.pass("A")
	for target, why := range map[string]string{"A": "A has no turn to come", "B": "it needs another", "D": "D is out of the fight", "Zed": "Zed"} {
		wantError(t, tb.Act("B", majestic.Delay.On(target)), why)
	}
	wantError(t, tb.Act("B", majestic.Delay.On(""), majestic.Attack.On("A")), "the turn is delayed")
	tb.delay("B", "")
	tb.delay("C", "")
	wantError(t, tb.Act("B", majestic.Delay.On("")), "a turn can be delayed only once")
	tb.pass("B", "C", "A", "B")
	wantError(t, tb.Act("C", majestic.Delay.On("")), "nobody left to wait for")
}

func TestADelayedTurnRunsItsHooksOnceEvenIfItsOwnerFallsWaiting(t *testing.T) {
	for _, falls := range []bool{false, true} {
		var ran []string
		note := func(what string) func(*rules.Combatant) error {
			return func(c *rules.Combatant) error {
				ran = append(ran, c.Name()+what)
				return nil
			}
		}
		tb := seatInHouse(t, majestic.House{Rules: []rules.Rule{{Name: "log", TurnStart: note("("), TurnEnd: note(")")}}}, trio()...)
		if tb.delay("A", "B"); falls {
			tb.wound("A", majestic.Incapacitated)
		}
		if tb.pass("B"); !falls {
			tb.pass("A")
		}
		wantSame(t, ran, []string{"A(", "B(", "B)", "A)", "C("})
	}
}

func TestADelayUsesUpNoEffect(t *testing.T) {
	tb := seat(t)
	ann := tb.who("Ann")
	noError(t, ann.AddEffect(rules.Effect{Name: "blessed", Amount: 1, Rounds: 2}))
	noError(t, ann.AddEffect(rules.Effect{Name: "poised", Amount: 1, Until: rules.NextAction}))
	tb.delay("Ann", "")
	tb.pass("Borin")
	wantSame(t, ann.HasEffect("poised"), true)
	tb.pass("Ann")
	wantSame(t, ann.HasEffect("blessed"), true)
	tb.pass("Ann")
	wantSame(t, ann.HasEffect("blessed"), false)
}

func TestAnEffectGainedWhileWaitingCountsTheDelayedTurn(t *testing.T) {
	for _, turns := range []int{1, 2} {
		tb := seat(t)
		ann := tb.who("Ann")
		tb.delay("Ann", "")
		noError(t, ann.AddEffect(rules.Effect{Name: "blessed", Amount: 1, Rounds: turns}))
		tb.pass("Borin")
		for range turns {
			wantSame(t, ann.HasEffect("blessed"), true)
			tb.pass("Ann")
		}
		wantSame(t, ann.HasEffect("blessed"), false)
	}
}

func TestAStunCostsOneAttackWhetherItCameBeforeTheDelayOrDuringIt(t *testing.T) {
	for _, before := range []bool{true, false} {
		tb := seat(t)
		if before {
			tb.impose("Ann", majestic.Stunned)
		}
		if tb.delay("Ann", ""); !before {
			tb.impose("Ann", majestic.Stunned)
		}
		tb.pass("Borin")
		wantError(t, tb.Act("Ann", majestic.Attack.On("Borin")), "stunned")
		tb.pass("Ann")
		tb.attack("Ann", "Borin", 0, 0)
	}
}

func TestANewcomerComesBeforeThoseWhoWaitForTheRoundsEndAndPartsNoPair(t *testing.T) {
	tb := seat(t, majestic.Character{Name: "A", Dexterity: 4}, majestic.Character{Name: "B", Dexterity: 3}, fighter("C"))
	tb.delay("A", "")
	tb.delay("B", "C")
	tb.join(majestic.Character{Name: "Slow", Dexterity: -1})
	tb.join(majestic.Character{Name: "Quick", Dexterity: 1})
	tb.pass("C", "B", "Slow", "A")
	tb.wantOrder("A", "B", "Quick", "C", "Slow")
}

func TestATacticThatAlwaysDelaysStillTakesItsTurn(t *testing.T) {
	wait := majestic.Tactic{Name: "wait", Choose: func(*majestic.Combatant, majestic.Action) (majestic.Action, error) {
		return majestic.Delay.On(""), nil
	}}
	tb := seatInHouse(t, majestic.House{Tactics: []majestic.Tactic{wait}})
	tb.play(tb.Step)
	tb.play(tb.Step)
	tb.play(tb.Step, 0, 0)
	tb.play(tb.Step, 0, 0)
	wantSame(t, tb.Round(), 2)
}

func TestAHouseActionCalledDelayTakesThePlaceOfTheVerb(t *testing.T) {
	tb := seatInHouse(t, majestic.House{Rules: []rules.Rule{rules.HouseAction{Name: "delay"}.Rule()}})
	tb.delay("Ann", "")
	wantSame(t, tb.turn(), "Ann")
	wantSame(t, tb.ActionsLeft(), 1)
}
