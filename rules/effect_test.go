package rules_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestEachExpiryEndsItsEffectOnTime(t *testing.T) {
	// Bob defends and then attacks in each of three rounds. The scene ends
	// before the third.
	for name, c := range map[string]struct {
		effect rules.Effect
		want   []int
	}{
		"scene":        {rules.Effect{}, []int{1, 1, 1, 1, 0, 0}},
		"removed":      {rules.Effect{Until: rules.UntilRemoved}, []int{1, 1, 1, 1, 1, 1}},
		"one round":    {rules.Effect{Rounds: 1}, []int{1, 1, 0, 0, 0, 0}},
		"nine rounds":  {rules.Effect{Rounds: 9}, []int{1, 1, 1, 1, 0, 0}},
		"next action":  {rules.Effect{Until: rules.NextAction}, []int{0, 1, 0, 0, 0, 0}},
		"next roll":    {rules.Effect{Until: rules.NextRoll}, []int{1, 0, 0, 0, 0, 0}},
		"next attack":  {rules.Effect{Until: rules.NextRoll, On: rules.Only(rules.Attack)}, []int{0, 1, 0, 0, 0, 0}},
		"a skill":      {rules.Effect{Skill: "dodge"}, []int{1, 0, 1, 0, 0, 0}},
		"a weapon":     {rules.Effect{Weapon: "Unarmed"}, []int{0, 1, 0, 1, 0, 0}},
		"this foe":     {rules.Effect{Foe: "Ann"}, []int{1, 1, 1, 1, 0, 0}},
		"another foe":  {rules.Effect{Foe: "Cy"}, []int{0, 0, 0, 0, 0, 0}},
		"a plain mark": {rules.Effect{On: rules.Only()}, []int{0, 0, 0, 0, 0, 0}},
	} {
		b := newBrawl(t, thenBlanks(), rules.Setup{})
		c.effect.Name, c.effect.Amount = "Bless", 1
		must(t, b.bob().AddEffect(c.effect))
		b.steps(4)
		must(t, b.EndScene())
		b.steps(2)
		same(t, name, b.totals("Bob"), c.want)
	}
}

func TestAnEffectCoversAsManyTurnsForTheFirstAsForTheLast(t *testing.T) {
	for rounds := 1; rounds <= 2; rounds++ {
		for given := range 4 { // after this many turns
			for _, who := range []int{0, 1} {
				b := newBrawl(t, thenBlanks(), rules.Setup{})
				b.steps(given)
				c := b.All()[who]
				must(t, c.AddEffect(rules.Effect{Name: "Slow", Amount: -1, On: rules.Only(rules.Attack), Rounds: rounds}))
				b.steps(8)
				sum := 0
				for _, total := range b.totals(c.Name()) {
					sum += total
				}
				same(t, c.Name()+"'s slowed attacks", -sum, rounds)
			}
		}
	}
}

func TestWithoutTurnsAnEffectLastsThroughTheNextRoundThatBegins(t *testing.T) {
	var left []int
	curse := rules.Rule{Name: "Curse", RoundEnd: func(f *rules.Fight) error {
		c := f.Combatants()[0]
		x, _ := c.Effect("cursed")
		if left = append(left, x.Rounds); f.Round() > 1 {
			return nil
		}
		return c.AddEffect(rules.Effect{Name: "Cursed", Rounds: 2})
	}}
	f, err := fate.NewFight(thenBlanks(), fate.Options{MaxRounds: 4, House: fate.House{Rules: []rules.Rule{curse}}},
		fate.Character{Name: "Ann"}, fate.Character{Name: "Bob"})
	must(t, err)
	_, err = f.Play()
	must(t, err)
	same(t, "rounds left", left, []int{0, 2, 1, 0})
}

func TestAnEffectAddedDuringARollWaitsForTheNext(t *testing.T) {
	for _, until := range []rules.Expiry{rules.NextRoll, rules.NextAction} {
		b := newBrawl(t, thenBlanks(), house(rules.Rule{Name: "Tiring", Modify: func(r *rules.Roll) (int, error) {
			if r.Actor.HasEffect("Tired") {
				return 0, nil
			}
			return 0, r.Actor.AddEffect(rules.Effect{Name: "Tired", Amount: -1, Until: until})
		}}))
		for range 3 {
			b.test(b.ann())
		}
		same(t, until.String(), b.totals("Ann"), []int{0, -1, 0})
	}
}

func TestAnEffectIsRenewedHoweverItIsSpelled(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{})
	renewed := rules.Effect{Name: "iron_skin", Amount: 2, Skill: "fight"}
	other := rules.Effect{Name: "iron_skin", Amount: 4, Skill: "fight", Foe: "Bob"}
	for _, x := range []rules.Effect{{Name: "Iron Skin", Amount: 1, Skill: "Fight"}, other, renewed} {
		must(t, b.ann().AddEffect(x))
	}
	same(t, "effects", b.ann().Effects(), []rules.Effect{renewed, other})
	b.events = nil
	must(t, b.ann().RemoveEffect("IRON SKIN"))
	same(t, "events", eventsOf[rules.EffectChanged](b), []rules.EffectChanged{
		{Who: "Ann", Effect: renewed, Ended: true}, {Who: "Ann", Effect: other, Ended: true},
	})
}
