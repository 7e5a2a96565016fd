package rules_test

import (
	"testing"

	"github.com/frayrpg/fray/rules"
)

// throwMaximized throws a roll of Ann's in which some dice show + unrolled.
func (b *brawl) throwMaximized(pluses int) (result rules.Result) {
	b.t.Helper()
	must(b.t, b.Command(func() error {
		r := b.roll(rules.Damage, b.ann(), nil, "Fight")
		b.Maximize(r, pluses)
		b.Throw(r)
		result = r.Result()
		return nil
	}))
	return result
}

func TestMaximizedDiceCountInAThrowThatIsDiscarded(t *testing.T) {
	again := rules.Rule{Name: "Again", Rolled: (*rules.Roll).Reroll}
	result := newBrawl(t, thenBlanks("0-", "++"), house(again)).throwMaximized(2)
	same(t, "the first throw", result.Discarded, []rules.Discard{{By: "Again", Faces: []int{1, 1, 0, -1}, Natural: 1}})
	same(t, "the second", result.Natural, 4)
}

func TestOnlyTheDiceThatAreNotMaximizedAreRolled(t *testing.T) {
	same(t, "three rolled", newBrawl(t, thenBlanks("-0-"), house()).throwMaximized(1).Faces, []int{1, -1, 0, -1})
	same(t, "one given as a total", newBrawl(t, thenBlanks("-1"), house()).throwMaximized(3).Faces, nil)
}

func TestARuleSeesFacesForDiceGivenAsATotalAndNoneBeforeTheyFall(t *testing.T) {
	var seen [][]int
	look := rules.Rule{
		Name:   "Look",
		Modify: func(r *rules.Roll) (int, error) { seen = append(seen, r.Faces()); return 0, nil },
		Rolled: func(r *rules.Roll) error { seen = append(seen, r.Faces()); return nil },
	}
	newBrawl(t, thenBlanks("-1"), house(look)).throwMaximized(3)
	same(t, "faces", seen, [][]int{nil, {1, 1, 1, -1}})
}

func TestADeciderSeesThePartsOfARollThoughNobodyListens(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house(), rules.Profile{Name: "Ann", FatePoints: 1, Skills: map[string]int{"Fight": 2}}, rules.Profile{Name: "Bob"})
	b.Listen(nil)
	var parts []rules.Part
	b.SetDecider(func(q *rules.Question) (string, error) {
		parts = q.Rolls[0].Parts
		return q.Default, nil
	})
	b.steps(1)
	same(t, "parts", parts, []rules.Part{part("Fight", 2)})
}

func TestAHookSeesThePartsOfARollThoughNobodyListens(t *testing.T) {
	var parts []rules.Part
	look := rules.Rule{Name: "Look", Rolled: func(r *rules.Roll) error { parts = r.Result().Parts; return nil }}
	for _, powers := range [][]rules.Power{nil, {{Name: "Glow"}}} {
		b := newBrawl(t, thenBlanks(), rules.Setup{Rules: []rules.Rule{look}, Powers: powers})
		b.Listen(nil)
		b.throwMaximized(0)
		same(t, "parts", parts, []rules.Part{part("Fight", 0)})
	}
}

func TestAnAnswerLeftToTheTacticsIsTheirChoiceWhereverItIsListed(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house())
	must(t, b.Command(func() error {
		q := rules.Question{Actor: b.ann(), Choices: []rules.Choice{{ID: "stay"}, {ID: "go"}}, Default: "go"}
		same(t, "the choice", b.Ask(q), 1)
		return nil
	}))
}
