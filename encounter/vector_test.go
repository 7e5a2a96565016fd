package encounter_test

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/rules"
)

const vectorTrials = 20_000

// vectorOdds is a .want.json.
type vectorOdds struct {
	Win        map[string]float64 `json:"win"`
	Draw       float64            `json:"draw"`
	MeanRounds float64            `json:"mean_rounds"`
	Wound      map[string]float64 `json:"wound"`
}

func TestTheReferenceDuelsComeOutAtTheirExactOdds(t *testing.T) {
	for _, duel := range []struct {
		name string
		// opening plays a new fight as far as its first attack, and returns
		// the key of "wound" under which that counts. It is nil if there is no "wound".
		opening func(*rules.Fight) string
	}{
		{"fate-field-archer", nil},
		{"fate-monk-and-knight", vectorFirstWound},
		{"fate-swords", vectorFirstWound},
		{"fate-swords-d6", nil},
		{"fate-ties-hit", vectorFirstWound},
		{"majestic-archer-and-ogre", vectorFirstWound},
		{"majestic-shield", vectorFirstWound},
		{"mass-short-tracks", nil},
	} {
		t.Run(duel.name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join("testdata", "vectors", duel.name)
			var want vectorOdds
			if err := json.Unmarshal(must(os.ReadFile(path+".want.json")), &want); err != nil {
				t.Fatal(err)
			}
			var loader encounter.Loader
			if strings.HasSuffix(duel.name, "-d6") {
				loader.Fate.Rules = []rules.Rule{rules.Dice(must(dice.Parse("1d6-1d6")))}
			}
			enc, roller := must(loader.LoadFile(path+".json")), dice.Seeded(1)
			same(t, enc.Warnings(), nil)

			winners, wounds := map[string]int{}, map[string]int{}
			var rounds, squares float64
			for range vectorTrials {
				fight := must(enc.NewFight(roller))
				if duel.opening != nil {
					wounds[duel.opening(fight)]++
				}
				outcome := must(fight.Play())
				winners[cmp.Or(outcome.Winner, "draw")]++
				rounds += float64(outcome.Rounds)
				squares += float64(outcome.Rounds * outcome.Rounds)
			}

			endings := maps.Clone(want.Win)
			endings["draw"] = want.Draw
			vectorShares(t, "ending", winners, endings)
			vectorShares(t, "first wound", wounds, want.Wound)
			mean := rounds / vectorTrials
			seeded.Near(t, "mean rounds", mean, want.MeanRounds, (squares/vectorTrials-mean*mean)/vectorTrials)
		})
	}
}

// vectorFirstWound plays one step, and returns the row that the first
// combatant's damage named, before armor slots and roll-up.
func vectorFirstWound(fight *rules.Fight) string {
	wound, attacker := "", fight.Combatants()[0].Name()
	fight.Listen(func(event rules.Event) {
		if d, ok := event.(rules.Damaged); ok && d.Attacker == attacker {
			wound = cmp.Or(wound, d.Wound)
		}
	})
	defer fight.Listen(nil)
	if err := fight.Step(); err != nil {
		panic(err)
	}
	return strings.ToLower(cmp.Or(wound, "none"))
}

// vectorShares compares counts with chances. What has no chance must not occur.
func vectorShares(t *testing.T, what string, counts map[string]int, chances map[string]float64) {
	t.Helper()
	for key, n := range counts {
		if chances[key] == 0 {
			t.Errorf("%s %q came up %d times, but cannot happen", what, key, n)
		}
	}
	for key, p := range chances {
		seeded.Share(t, what+" "+key, float64(counts[key])/vectorTrials, p, vectorTrials)
	}
}
