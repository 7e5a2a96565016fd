package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func trio() []majestic.Character {
	return []majestic.Character{fighter("A"), fighter("B"), fighter("C")}
}

func TestStaticOrderIsByInitiativeThenDexterityThenTheEncounter(t *testing.T) {
	tb := seat(t, fighter("A"), fighter("B"), majestic.Character{Name: "C", Dexterity: 3, Initiative: new(0)}, majestic.Character{Name: "D", Dexterity: 1})
	tb.wantOrder()
	tb.play(tb.Start)
	tb.wantOrder("D", "C", "A", "B")
}

func TestRolledInitiativeIsRolledOnceAndDexterityBreaksItsTies(t *testing.T) {
	tb := seatWith(t, majestic.Options{Initiative: majestic.InitiativeRolled}, fighter("A"), majestic.Character{Name: "B", Dexterity: 1}, fighter("C"))
	tb.play(tb.Start, 1, 0, 2)
	tb.pass("C", "B", "A")
	tb.wantOrder("C", "B", "A")
}

func TestEachRoundRollsInitiativeAnewWithWoundPenalties(t *testing.T) {
	tb := seatWith(t, majestic.Options{Initiative: majestic.InitiativeEachRound})
	tb.play(tb.Start, 0, 0)
	tb.wound("Ann", majestic.VeryHurt)
	tb.pass("Ann")
	tb.play(tb.EndTurn, 1, 0)
	tb.wantOrder("Borin", "Ann")
}

func TestWhenThreeTieAndTheFirstFallsOnTheSecondsTurnTheThirdIsNext(t *testing.T) {
	tb := seat(t, trio()...)
	tb.pass("A")
	tb.attack("B", "A", 4, -4, 0, 0)
	tb.wantBoxes("A", boxes{3: 1})
	wantSame(t, tb.turn(), "C")
}

func TestTheFastestGetsNoTurnOnceFallenThoughInitiativeIsRolledAnew(t *testing.T) {
	tb := seatWith(t, majestic.Options{Initiative: majestic.InitiativeEachRound}, trio()...)
	tb.play(tb.Start, 4, 0, 0)
	tb.pass("A", "B")
	tb.wound("A", majestic.Dead)
	tb.play(tb.EndTurn, -1, 1)
	tb.pass("C")
	tb.wantOrder("C", "B")
}

func TestAOneTurnEffectLastsAsLongForTheFirstAsForTheLast(t *testing.T) {
	tb := seat(t, trio()...)
	tb.pass("A")
	for _, name := range []string{"A", "C"} {
		noError(t, tb.who(name).AddEffect(rules.Effect{Name: "blessed", Amount: 1, Rounds: 1}))
	}
	var blessed []string
	for range 6 {
		if tb.Current().HasEffect("blessed") {
			blessed = append(blessed, tb.turn())
		}
		tb.play(tb.EndTurn)
	}
	wantSame(t, blessed, []string{"C", "A"})
}

func TestTheTurnPassesWhenTheGMFellsWhoeverHasIt(t *testing.T) {
	tb := seat(t, trio()...)
	tb.play(tb.Start)
	tb.wound("A", majestic.Incapacitated)
	wantSame(t, tb.turn(), "B")
	wantSame(t, tb.ActionsLeft(), 2)
}

func TestANewcomerActsInThisRoundOnlyIfItsPlaceIsStillToCome(t *testing.T) {
	tb := seat(t)
	tb.play(tb.Start)
	tb.join(majestic.Character{Name: "Quick", Dexterity: 1})
	tb.join(majestic.Character{Name: "Slow", Dexterity: -1})
	tb.pass("Ann", "Borin", "Slow")
	wantSame(t, tb.Round(), 2)
	wantSame(t, tb.turn(), "Quick")
}

func TestANewcomerRollsForItsPlaceInARolledOrder(t *testing.T) {
	tb := seatWith(t, majestic.Options{Initiative: majestic.InitiativeRolled})
	tb.play(tb.Start, 2, -2)
	tb.join(fighter("Cat"), 1)
	tb.wantOrder("Ann", "Cat", "Borin")
}

func TestDanMayJoinDanielButASecondDanMayNot(t *testing.T) {
	tb := seat(t, fighter("Daniel"), fighter("Eve"))
	tb.play(tb.Start)
	tb.join(fighter("Dan"))
	_, err := tb.Join(fighter("Dan"))
	wantError(t, err, "Dan cannot join")
	tb.wantOrder("Daniel", "Eve", "Dan")
}

func TestOneWhoLeavesGetsNoMoreTurns(t *testing.T) {
	tb := seat(t, trio()...)
	noError(t, tb.who("B").Leave(rules.Removed))
	tb.pass("A", "C", "A", "C")
	tb.wantOrder("A", "C")
}

func TestTheFightEndsAtOnceAndANewFoeTakesItUpAgain(t *testing.T) {
	tb := seat(t)
	tb.act("Ann", majestic.Attack.On("Borin"), 4, 0, 0, 0)
	outcome, _ := tb.Outcome()
	wantSame(t, outcome, rules.Outcome{Winner: "Ann", Rounds: 1})
	wantSame(t, tb.turn(), "nobody")
	for _, err := range []error{tb.Act("Ann", majestic.Action{}), tb.EndTurn(), tb.Step()} {
		wantError(t, err, "the fight is over")
	}
	tb.join(fighter("Cat"))
	wantSame(t, tb.ActionsLeft(), 1)
	tb.pass("Ann", "Cat")
}

func TestAFightIsADrawAtTheRoundLimit(t *testing.T) {
	tb := seatWith(t, majestic.Options{MaxRounds: 2})
	tb.pass("Ann", "Borin", "Ann", "Borin")
	outcome, _ := tb.Outcome()
	wantSame(t, outcome, rules.Outcome{Reason: rules.RoundLimit, Rounds: 2})
}

func (tb *table) setInitiative(name string, value int) {
	tb.t.Helper()
	tb.play(func() error { return tb.SetInitiative(name, value) })
}

func TestInitiativeSetBeforeTheFightReplacesTheTraitOrTheFirstRoll(t *testing.T) {
	for _, c := range []struct {
		rule          majestic.InitiativeRule
		first, second []int
		then          string
	}{
		{majestic.InitiativeStatic, nil, nil, "Borin"},
		{majestic.InitiativeRolled, []int{2}, nil, "Borin"},
		{majestic.InitiativeEachRound, []int{2}, []int{1, 0}, "Ann"},
	} {
		tb := seatWith(t, majestic.Options{Initiative: c.rule})
		tb.setInitiative("Borin", 3)
		tb.play(tb.Start, c.first...)
		tb.pass("Borin")
		tb.play(tb.EndTurn, c.second...)
		wantSame(t, tb.turn(), c.then)
		wantSame(t, tb.who("Borin").Traits().Initiative, 0)
	}
}

func TestNobodyGainsOrLosesATurnWhenInitiativeIsSet(t *testing.T) {
	for _, rule := range []majestic.InitiativeRule{majestic.InitiativeStatic, majestic.InitiativeRolled} {
		tb := seatWith(t, majestic.Options{Initiative: rule}, quartet()...)
		for _, c := range tb.Combatants() {
			tb.setInitiative(c.Name(), 0)
		}
		wantSame(t, tb.WillRollInitiative(), false)
		tb.pass("A")
		tb.do("B", majestic.Other)
		tb.setInitiative("A", -2)
		tb.setInitiative("B", -1)
		tb.setInitiative("D", 5)
		wantSame(t, tb.ActionsLeft(), 1)
		tb.pass("B", "D", "C")
		wantSame(t, tb.Round(), 2)
		tb.pass("D", "C", "B", "A")
	}
}

func TestUnderEachRoundASetInitiativeIsForTheNextTurnToBegin(t *testing.T) {
	tb := seatWith(t, majestic.Options{Initiative: majestic.InitiativeEachRound}, trio()...)
	tb.play(tb.Start, 2, 1, 0)
	tb.setInitiative("A", -3)
	tb.setInitiative("C", 9)
	tb.pass("A", "C")
	tb.play(tb.EndTurn, 0, -1) // B and C roll
	tb.pass("B", "C")
	tb.play(tb.EndTurn, 4, 0, 0)
	tb.wantOrder("A", "B", "C")
}

func TestSettingInitiativeKeepsADelay(t *testing.T) {
	tb := seat(t, quartet()...)
	tb.delay("A", "C")
	tb.setInitiative("A", 5)
	tb.setInitiative("C", -1)
	tb.pass("B", "D", "C", "A")
	tb.wantOrder("A", "B", "D", "C")
}

func TestInitiativeIsNotSetForAStrangerOutOfRangeOrByAHook(t *testing.T) {
	haste := rules.Rule{Name: "haste", TurnStart: func(c *rules.Combatant) error { return majestic.FightOf(c.Fight()).SetInitiative(c.Name(), 1) }}
	tb := seatInHouse(t, majestic.House{Rules: []rules.Rule{haste}})
	wantError(t, tb.SetInitiative("Anne", 1), "Anne")
	wantError(t, tb.SetInitiative("Ann", rules.MaxNumber+1), "the initiative")
	wantError(t, tb.Start(), "hook")
}

func TestTheOrderSaysWhichTieBreakDecided(t *testing.T) {
	tb := seat(t, append(trio(), majestic.Character{Name: "D", Dexterity: 3, Initiative: new(0)}, majestic.Character{Name: "E", Dexterity: 1})...)
	tb.play(tb.Start)
	var ties []majestic.Tie
	for _, event := range tb.events {
		if e, ok := event.(majestic.Ordered); ok {
			ties = e.Ties
		}
	}
	wantSame(t, ties, []majestic.Tie{{Who: []string{"D", "A"}, By: "dexterity"}, {Who: []string{"A", "B", "C"}, By: "encounter"}})
}
