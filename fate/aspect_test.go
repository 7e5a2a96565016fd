package fate_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// answering has every question answered with these, in order, and fails the
// test if one is left over.
func (tb *table) answering(answers ...string) {
	asked := 0
	tb.SetDecider(func(q *rules.Question) (string, error) {
		asked = q.Number + 1
		return rules.Answers(answers...)(q)
	})
	tb.t.Cleanup(func() { wantSame(tb.t, asked, len(answers)) })
}

// pending resolves the round up to the first question that has no answer.
func (tb *table) pending(answers ...string) *rules.Pending {
	tb.t.Helper()
	tb.SetDecider(rules.Answers(answers...))
	err := tb.Resolve()
	pending, ok := errors.AsType[*rules.Pending](err)
	if !ok {
		tb.t.Fatalf("got %v, want a question", err)
	}
	return pending
}

func choices(p *rules.Pending) (ids []string) {
	for _, c := range p.Question.Choices {
		ids = append(ids, c.ID)
	}
	return ids
}

func TestAnInvocationCostsAFatePointAndGivesTwoOrAReroll(t *testing.T) {
	for answer, totals := range map[string][]int{"boost:Bold": {0, 1}, "reroll:Bold": {-3, 1, 2}} {
		tb := seat(t, ann(fated(1, "Bold")), bob())
		tb.attack("Ann", "Bob")
		tb.answering(answer)
		tb.resolve(totals...)
		tb.wantAttacks("Ann hits Bob, 2 to 1 (dodge)")
		wantSame(t, tb.who("Ann").FatePoints(), 0)
	}
}

func TestARerollStandsEvenIfItIsWorse(t *testing.T) {
	tb := seat(t, ann(fated(1, "Bold")), bob())
	tb.attack("Ann", "Bob")
	tb.answering("reroll:Bold")
	tb.resolve(1, 0, -2)
	tb.wantAttacks("Ann misses Bob, -2 to 0 (dodge)")
}

func TestAFatePointWithoutAnAspectGivesOneOnceARoll(t *testing.T) {
	tb := seat(t, ann(fated(3)), bob())
	tb.attack("Ann", "Bob")
	tb.answering("point")
	tb.resolve(0, 0)
	tb.wantAttacks("Ann hits Bob, 1 to 0 (dodge)")
	wantSame(t, tb.who("Ann").FatePoints(), 2)
}

func TestEachAspectServesOnceARoll(t *testing.T) {
	tb := seat(t, ann(fated(3, "Bold", "Quick")), bob())
	tb.attack("Ann", "Bob")
	noError(t, tb.SetRoller(realDice(0, 0)))
	wantSame(t, choices(tb.pending("boost:Bold")), []string{"pass", "boost:Quick", "reroll:Quick", "point"})
}

func TestTheSidesAnswerEachOtherUntilBothPass(t *testing.T) {
	tb := seat(t, ann(fated(2, "Bold")), bob(fated(2, "Wary")))
	tb.attack("Ann", "Bob")
	tb.answering("pass", "boost:Wary", "boost:Bold", "pass", "pass")
	tb.resolve(1, 0)
	tb.wantAttacks("Ann hits Bob, 3 to 2 (dodge)")
}

func TestAPlacedAspectIsFreeOnceForTheSideThatPlacedIt(t *testing.T) {
	tb := seatWith(t, fate.Options{Tactics: rules.TacticsBold}, ann(), amy(), bob())
	noError(t, tb.PlaceAspect("Smoke", tb.who("Amy").Combatant))
	tb.attack("Bob", "Ann")
	tb.resolve(0, 0)
	tb.wantAttacks("Bob misses Ann, 0 to 0 (dodge)")
	for _, want := range []string{"Ann hits Bob, 2 to 1 (dodge)", "Ann misses Bob, 0 to 0 (dodge)"} {
		tb.attack("Ann", "Bob")
		tb.resolve(0, 1) // the second time, Bob is Hurt
		tb.wantAttacks(want)
	}
}

func TestAcceptingACompelEarnsAFatePointAndRefusingCostsOne(t *testing.T) {
	c := seat(t, ann(fated(0, "Proud"))).who("Ann")
	wantError(t, c.Compel("Proud", false), "refusing costs a fate point")
	noError(t, c.Compel("Proud", true))
	wantSame(t, c.FatePoints(), 1)
	noError(t, c.Compel("Proud", false))
	wantSame(t, c.FatePoints(), 0)
}

func TestAFightStopsAtAQuestionAndGoesOnLaterWithTheSameDice(t *testing.T) {
	tb := seat(t, ann(fated(1, "Bold")), bob(fated(1, "Wary")))
	tb.attack("Ann", "Bob")
	noError(t, tb.SetRoller(dice.Real("+-00", "+000")))

	first := tb.pending()
	wantSame(t, first.Question.Prompt, "Ann has +0 against Bob's +1, and needs +2. Invoke?")
	wantSame(t, told(first.Events, func(e rules.Rolled) string { return fmt.Sprint(e.Faces) }), []string{"[1 -1 0 0]", "[1 0 0 0]"})
	wantSame(t, tb.pending("boost:Bold").Question.Prompt, "Bob has +1 against Ann's +2, and needs +2. Invoke?")
	wantSame(t, []int{tb.Round(), tb.who("Ann").FatePoints(), len(tb.events)}, []int{0, 1, 0})

	tb.SetDecider(rules.Answers("boost:Bold", "pass"))
	noError(t, tb.Resolve())
	tb.wantAttacks("Ann hits Bob, 2 to 1 (dodge)")
	tb.wantSlots("Bob", slots{0, 0, 1})
}

func TestSeededDiceFallTheSameAfterAQuestion(t *testing.T) {
	var played [2][]rules.Event
	for i := range played {
		tb := seat(t, ann(fated(1, "Bold")), bob())
		tb.attack("Ann", "Bob")
		noError(t, tb.SetRoller(dice.Seeded(7)))
		if i == 1 {
			wantSame(t, tb.pending().Question.Who, "Ann")
		}
		tb.answering("reroll:Bold")
		noError(t, tb.Resolve())
		played[i] = tb.events
	}
	wantSame(t, played[1], played[0])
}

func TestARollThatServesTwiceIsInvokedOnlyTheFirstTime(t *testing.T) {
	tb := seat(t, ann(), bob(fated(2, "Wary")))
	tb.declare("Ann", fate.Attack.On("Bob"), fate.Attack.On("Bob"))
	tb.attack("Bob", "Ann")
	tb.answering("pass")
	tb.resolve(2, 0, 3)
	tb.wantDamage("Bob: margin +1, sword +2")
}

func TestAQuestionAboutInvokingNamesWhatTheRollMustReach(t *testing.T) {
	for attack, want := range map[string]string{
		"1": "Asha has +1 against Orc's +0, and needs +2. Invoke?", // to notice the attack
		"4": "Asha has +1 against Orc's +3, and needs +3. Invoke?", // to equal it
		"0": "Asha has +1 against Orc's -1. Invoke?",               // it cannot hit
	} {
		asha := fate.Character{Name: "Asha", Skills: fate.Skills{"Alertness": fate.Fair}, FatePoints: 1, Unaware: true, AlertnessDifficulty: fate.Good}
		tb := seat(t, fate.Character{Name: "Orc"}, asha)
		tb.attack("Orc", "Asha")
		noError(t, tb.SetRoller(dice.Real(attack, "0")))
		tb.SetDecider(rules.Answers())
		wantError(t, tb.Resolve(), want)
	}
}
