package rules_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/rules"
)

func heroes(points int) []rules.Profile {
	return []rules.Profile{
		{Name: "Ann", Aspects: []string{"Brave"}, FatePoints: points},
		{Name: "Bob", Aspects: []string{"Sly"}, FatePoints: points},
	}
}

// script gives these answers and then passes. It records who was offered what.
func (b *brawl) script(answers ...string) *[][]string {
	asked := new([][]string)
	b.SetDecider(func(q *rules.Question) (string, error) {
		offer := []string{q.Who}
		for _, c := range q.Choices[1:] {
			offer = append(offer, c.ID)
		}
		if *asked = append(*asked, offer); q.Number < len(answers) {
			return answers[q.Number], nil
		}
		return "pass", nil
	})
	return asked
}

func TestEachAspectAndABarePointServeOnceARoll(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{}, heroes(5)...)
	asked := b.script("point", "boost:brave")
	same(t, "parts", b.test(b.ann()).Parts, []rules.Part{part("Fight", 0), part("fate point", 1), part("Brave", 2)})
	same(t, "offers", *asked, [][]string{{"Ann", "boost:Brave", "reroll:Brave", "point"}, {"Ann", "boost:Brave", "reroll:Brave"}})
	same(t, "fate points", b.ann().FatePoints(), 3)
	same(t, "the next roll", b.test(b.ann()).Total, 3)
}

func TestTheSidesAnswerEachOtherUntilBothPass(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{}, heroes(5)...)
	asked := b.script("pass", "point", "boost:Brave", "pass", "pass")
	b.steps(1)
	var order []string
	for _, offer := range *asked {
		order = append(order, offer[0])
	}
	same(t, "order", order, []string{"Ann", "Bob", "Ann", "Bob", "Ann"})
	same(t, "damage", eventsOf[rules.Damaged](b)[0].Amount, 1)
}

func TestARerollKeepsInvocationsAndDropsWhatTheOldDiceEarned(t *testing.T) {
	fumble := rules.Rule{Name: "Fumble", Rolled: func(r *rules.Roll) error {
		r.Add("Fumble", min(r.Natural(), 0))
		return nil
	}}
	b := newBrawl(t, dice.Real("-3", "-1"), house(flat("Fury", 5), fumble), heroes(2)...)
	b.script("point", "reroll:Brave")
	same(t, "the roll", b.test(b.ann()), rules.Result{
		Who: "Ann", Skill: "Fight", Natural: -1, Total: 4, Discarded: []rules.Discard{{By: "Brave", Natural: -3}},
		Parts: []rules.Part{part("Fight", 0), part("Fury", 5), part("fate point", 1), part("Fumble", -1)},
	})
}

func TestAPlacedAspectIsFreeOnceForTheSideThatPlacedIt(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{}, heroes(0)...)
	must(t, errors.Join(b.bob().PlaceAspect("Prone", b.ann()), b.bob().PlaceAspect("prone", b.ann())))
	asked := b.script("boost:Prone")
	b.steps(3)
	same(t, "offers", *asked, [][]string{{"Ann", "boost:Prone", "reroll:Prone"}})
	same(t, "aspects", b.bob().Aspects(), []rules.Aspect{{Name: "Sly"}, {Name: "Prone", Placed: true, By: "Ann"}})
	must(t, b.EndScene())
	same(t, "aspects after the scene", b.bob().Aspects(), []rules.Aspect{{Name: "Sly"}})
}

func TestWhoMayInvokeWhichAspect(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{}, heroes(1)...)
	must(t, errors.Join(b.bob().PlaceAspect("Prone", b.ann()), b.PlaceAspect("Dark", b.ann()), b.PlaceAspect("brave", nil)))
	asked := b.script()
	b.steps(1)
	same(t, "offers", *asked, [][]string{
		{"Ann", "boost:brave", "reroll:brave", "boost:Prone", "reroll:Prone", "boost:Dark", "reroll:Dark", "point"},
		{"Bob", "boost:Sly", "reroll:Sly", "boost:Dark", "reroll:Dark", "boost:brave", "reroll:brave", "point"},
	})
}

func TestBoldTacticsInvokeOnlyToTurnARoll(t *testing.T) {
	for roll, want := range map[string]int{"0": 0, "-1": 1, "-2": 0, "-3": -3} {
		b := newBrawl(t, dice.Real(roll), rules.Setup{Tactics: rules.TacticsBold}, heroes(1)...)
		same(t, "the total of "+roll, b.test(b.ann()).Total, want)
	}
}

func TestBoldTacticsDoNotPayForWhatIsAlsoFree(t *testing.T) {
	for _, decider := range []rules.Decider{nil, func(q *rules.Question) (string, error) { return q.Default, nil }} {
		b := newBrawl(t, dice.Real("-1"), rules.Setup{Tactics: rules.TacticsBold}, heroes(1)...)
		must(t, b.PlaceAspect("brave", b.ann()))
		b.SetDecider(decider)
		same(t, "total", b.test(b.ann()).Total, 1)
		same(t, "fate points", b.ann().FatePoints(), 1)
	}
}

func TestACompelEarnsOrCostsAFatePoint(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{}, heroes(0)...)
	matches(t, b.ann().Compel("Brave", false), rules.ErrIllegal)
	matches(t, b.ann().Compel("Sly", true), rules.ErrIllegal)
	must(t, errors.Join(b.ann().Compel("brave", true), b.ann().Compel("brave", false)))
	same(t, "events", eventsOf[rules.Compelled](b), []rules.Compelled{
		{Who: "Ann", Aspect: "Brave", Accepted: true, FatePoints: 1}, {Who: "Ann", Aspect: "Brave"},
	})
}

func TestADeciderMayReorderTheChoices(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{}, heroes(1)...)
	b.SetDecider(func(q *rules.Question) (string, error) { slices.Reverse(q.Choices); return "boost:Brave", nil })
	same(t, "total", b.test(b.ann()).Total, 2)
}
