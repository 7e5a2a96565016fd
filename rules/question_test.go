package rules_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/rules"
)

func pendingOf(t *testing.T, err error) *rules.Pending {
	t.Helper()
	pending, ok := errors.AsType[*rules.Pending](err)
	if !ok || !errors.Is(err, rules.ErrWait) {
		t.Fatalf("got %v, want a pending question", err)
	}
	return pending
}

func TestAFightStopsAtAQuestionAndGoesOnWithTheSameDice(t *testing.T) {
	answers := []string{"reroll:Brave", "boost:Sly", "point", "pass"}
	for name, roller := range rollers {
		t.Run(name, func(t *testing.T) {
			whole := newBrawl(t, roller(), rules.Setup{}, heroes(2)...)
			whole.SetDecider(rules.Answers(answers...))
			whole.steps(1)

			b := newBrawl(t, roller(), rules.Setup{}, heroes(2)...)
			before := b.Summaries()
			for n, who := range []string{"Ann", "Bob", "Ann", "Bob"} {
				b.SetDecider(rules.Answers(answers[:n]...))
				p := pendingOf(t, b.Step())
				same(t, "who is asked", p.Question.Who, who)
				same(t, "number", p.Question.Number, n)
				// The fight, the round, the turn, two rolls and the invocations so far.
				same(t, "events so far", p.Events, whole.events[:min(5+n, 8)])
				same(t, "the fighters", b.Summaries(), before)
				same(t, "delivered", b.events, nil)
			}
			b.SetDecider(rules.Answers(answers...))
			b.steps(1)
			same(t, "events", b.events, whole.events)
		})
	}
}

func TestAnAnswerMustBeOneOfTheChoices(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{}, heroes(1)...)
	b.SetDecider(rules.Answers("boost:Brav"))
	err := b.Step()
	matches(t, err, rules.ErrIllegal)
	refused(t, err, "boost:Brave")
}

func TestDecideHooksSetTheDefaultAndTheDeciderHasTheLastWord(t *testing.T) {
	var defaults []string
	answer := func(id string) rules.Decider {
		return func(q *rules.Question) (string, error) { defaults = append(defaults, q.Default); return id, nil }
	}
	b := newBrawl(t, thenBlanks(), house(
		rules.Rule{Name: "First", Decide: answer("reroll:Brave")}, rules.Rule{Name: "Second", Decide: answer("point")},
	), heroes(1)...)
	b.SetDecider(answer("boost:Brave"))
	same(t, "total", b.test(b.ann()).Total, 2)
	same(t, "defaults", defaults, []string{"pass", "reroll:Brave", "point"})
}

// slowHand has blank dice for some throws, and then waits.
type slowHand struct{ throws int }

func (h *slowHand) Die(int) (int, error) { return 0, rules.ErrWait }

func (h *slowHand) Fudge(n int) (dice.Fudge, error) {
	if h.throws--; h.throws < 0 {
		return dice.Fudge{}, rules.ErrWait
	}
	return dice.FudgeTotal(n, 0)
}

func TestWaitingForDiceDoesNotRepeatAnOldQuestion(t *testing.T) {
	b := newBrawl(t, dice.FromHand(&slowHand{2}), rules.Setup{}, heroes(1)...)
	b.SetDecider(rules.Answers())
	same(t, "first", pendingOf(t, b.Step()).Error(), "waiting for Ann: Ann has +0 against Bob's +0, and needs +1. Invoke?")
	same(t, "second", pendingOf(t, b.Step()).Error(), "waiting for an answer")
}
