package rules_test

import (
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func flat(name string, amount int) rules.Rule {
	return rules.Modifier(name, func(*rules.Roll) int { return amount })
}

func TestARollNamesEachOfItsParts(t *testing.T) {
	setup := house(flat("Fury", 3), flat("Nothing", 0), rules.Modifier("No function", nil))
	setup.Situations, setup.HouseSituations = map[string]int{"pit": 1}, map[string]int{"Pit": 2}
	b := newBrawl(t, thenBlanks("++0-"), setup,
		rules.Profile{
			Name: "Ann", Skills: map[string]int{"fight": 2}, Weapons: []string{"club"},
			Wounds: track.Record{Marked: map[string]int{"Heavy": 1}},
		},
		rules.Profile{Name: "Bob", Situations: []string{"pit"}})
	must(t, b.ann().AddEffect(rules.Effect{Name: "Dazed", Amount: -2}))
	b.steps(1)
	same(t, "the attack", eventsOf[rules.Rolled](b)[0].Result, rules.Result{
		Who: "Ann", Kind: rules.Attack, Target: "Bob", Skill: "Fight", Weapon: "club",
		Faces: []int{1, 1, 0, -1}, Natural: 1, Total: 5,
		Parts: []rules.Part{part("Fight", 2), part("Heavy", -1), part("pit", 2), part("Dazed", -2), part("Fury", 3)},
	})
}

func TestAFightEndsTheSameWhetherOrNotItIsExplained(t *testing.T) {
	for seed := range dice.Seed(30) {
		told, silent := newBrawl(t, dice.Seeded(seed), rules.Setup{}), newBrawl(t, dice.Seeded(seed), rules.Setup{})
		silent.Listen(nil)
		for _, b := range []*brawl{told, silent} {
			_, err := b.Play()
			must(t, err)
		}
		same(t, "the fighters", silent.Summaries(), told.Summaries())
	}
}

func TestEachModifierSeesThoseBeforeIt(t *testing.T) {
	double := rules.Modifier("Double", (*rules.Roll).Total)
	b := newBrawl(t, thenBlanks(), house(flat("One", 1), double, flat("Ten", 10)))
	same(t, "parts", b.test(b.ann()).Parts, []rules.Part{part("Fight", 0), part("One", 1), part("Double", 1), part("Ten", 10)})
}

func TestRerolledAndTurnedDiceStayOnRecord(t *testing.T) {
	b := newBrawl(t, dice.Real("----", "+2"), house(
		rules.Rule{Name: "Luck", Rolled: (*rules.Roll).Reroll},
		rules.Rule{Name: "Loaded", Rolled: func(r *rules.Roll) error { return r.SetFaces(1, 1, 1, 0) }},
	))
	got := b.test(b.ann())
	same(t, "faces", got.Faces, []int{1, 1, 1, 0})
	same(t, "total", got.Total, 3)
	same(t, "discards", got.Discarded, []rules.Discard{
		{By: "Luck", Faces: []int{-1, -1, -1, -1}, Natural: -4}, {By: "Loaded", Natural: 2},
	})
}

func TestARuleThatReadsFacesGetsThemFromATotal(t *testing.T) {
	var faces []int
	b := newBrawl(t, dice.Real("+4"), house(rules.Rule{Name: "Peek", Rolled: func(r *rules.Roll) error {
		faces = r.Faces()
		return nil
	}}))
	b.test(b.ann())
	same(t, "faces", faces, []int{1, 1, 1, 1})
}

func TestMisuseOfARollFailsTheCommand(t *testing.T) {
	for _, c := range []struct {
		want string
		rule rules.Rule
	}{
		{"in a rolled hook", rules.Rule{Modify: func(r *rules.Roll) (int, error) { return 0, r.Reroll() }}},
		{"in a rolled hook", rules.Rule{Miss: func(h *rules.Hit) error { return h.Attack.Reroll() }}},
		{"in a rolled hook", rules.Rule{Miss: func(h *rules.Hit) error { return h.Attack.SetFaces(1, 1, 1, 1) }}},
		{"4 faces, not 1", rules.Rule{Rolled: func(r *rules.Roll) error { return r.SetFaces(1) }}},
		{"7", rules.Rule{Rolled: func(r *rules.Roll) error { return r.SetFaces(7, 0, 0, 0) }}},
		{"adds 1000001", flat("", rules.MaxNumber+1)},
	} {
		c.rule.Name = "Bad"
		err := newBrawl(t, thenBlanks(), house(c.rule)).Step()
		refused(t, err, c.want)
		refused(t, err, `rule "Bad"`)
	}
}

func TestMaximizedDiceShowPlusOnEveryThrow(t *testing.T) {
	for maximized, want := range map[int][]int{2: {1, 1, -1, 0}, 5: {1, 1, 1, 1}} {
		b := newBrawl(t, dice.Real("00", "-0"), house(
			rules.Modifier("Before the dice", (*rules.Roll).Natural),
			rules.Rule{Name: "Jinx", Rolled: func(r *rules.Roll) error { return r.SetFaces(-1, -1, -1, -1) }},
			rules.Rule{Name: "Luck", Rolled: (*rules.Roll).Reroll},
		))
		got, err := rules.StateOf(b.ann()).Test(0, func() *rules.Roll {
			r := b.roll(rules.Test, b.ann(), nil, "Fight")
			b.Maximize(r, maximized)
			return r
		})
		must(t, err)
		same(t, "faces", got.Roll.Faces, want)
		same(t, "parts", got.Roll.Parts, []rules.Part{part("Fight", 0)})
	}
}

func TestAnActionKeepsThePenaltiesThatItBeganWith(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{})
	must(t, b.ann().Wound("Heavy", ""))
	must(t, b.Command(func() error { rules.StateOf(b.ann()).BeginAction(); return b.ann().Wound("Heavy", "") }))
	must(t, b.Inspect(func() { rules.StateOf(b.ann()).BeginAction() }))
	for _, f := range []*brawl{b, b.clone()} {
		must(t, f.Inspect(func() { same(t, "penalty", f.Preview(f.roll(rules.Test, f.ann(), nil, "Fight")), -1) }))
	}
}

func (b *brawl) clone() *brawl { return rules.EngineOf(b.Clone()).RuleSystem().(*brawl) }
