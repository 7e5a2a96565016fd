package study_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// randomDuel may have a round limit, a surprise, a declared action, a bold player or a tactic
// that reads the round.
func randomDuel(t *testing.T, random *rand.Rand) *rules.Fight {
	t.Helper()
	duelist := func(name string) fate.Character {
		skill := fate.Rating(random.IntN(4))
		return fate.Character{
			Name: name, Skills: fate.Skills{"Melee": skill, "Archery": skill}, Aspects: []string{"Bold"}, FatePoints: 1,
			Weapons: []fate.Weapon{[]fate.Weapon{fate.Sword, fate.Sword, fate.Arrow}[random.IntN(3)]},
			Armor:   []fate.Armor{{}, {}, {Name: "plate", Bonus: 3, Slots: map[string]int{fate.Clipped: 2, fate.Hurt: 1}}}[random.IntN(3)],
		}
	}
	options := fate.Options{MaxRounds: []int{4, 60}[random.IntN(2)]}
	twist := random.IntN(8)
	switch twist {
	case 0:
		options.Tactics = rules.TacticsBold
	case 1:
		options.House.Tactics = []fate.Tactic{{Name: "Tire", Choose: func(c *fate.Combatant, plan []fate.Action) ([]fate.Action, error) {
			if c.Fight().Round() == 2 {
				return nil, nil
			}
			return plan, nil
		}}}
	}
	f := must(fate.NewFight(dice.Seeded(1), options, duelist("Asha"), duelist("Borin")))
	switch twist {
	case 2:
		same(t, f.Combatants()[0].Surprise(fate.Fair), nil)
	case 3:
		same(t, f.Declare("Asha", fate.Action{Verb: fate.Test, Skill: "Melee", Aspect: "Off balance", Target: "Borin"}), nil)
	case 4:
		same(t, f.Declare("Asha", fate.Action{Verb: fate.Flee}), nil)
	}
	return f.Fight
}

type trialEnding struct {
	outcome    rules.Outcome
	dice       dice.Position
	combatants []rules.Summary
}

func ending(f *rules.Fight) trialEnding {
	outcome := must(f.Play())
	position, _ := f.Roller().Position()
	return trialEnding{outcome, position, f.Summaries()}
}

func TestAHastenedTrialEndsAsAPlayedOneDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		opening := randomDuel(t, random)
		hastened := combat.Internals(opening.Clone())
		hastened.Disposable()
		for seed := range dice.Seed(300) {
			hastened.CopyFrom(opening)
			hastened.Roller().MoveTo(dice.Position{Seed: seed % 200}) // a third come again, and are known to their end
			same(t, hastened.Hasten(), nil)
			played := opening.Clone()
			played.Roller().MoveTo(dice.Position{Seed: seed % 200})
			if got, want := ending(hastened.Fight), ending(played); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: got %+v, want %+v", seed%200, got, want)
			}
		}
	}
}
