package encounter_test

import (
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
)

func TestNeitherSideOfAnExampleIsSureToWin(t *testing.T) {
	const trials = 400
	for _, name := range []string{"orcs", "battle", "archers", "rout"} {
		enc, roller := must(encounter.LoadFile("../examples/encounters/"+name+".yaml")), dice.Seeded(1)
		same(t, enc.Warnings(), nil)
		wins := map[string]int{}
		for range trials {
			wins[must(must(enc.NewFight(roller)).Play()).Winner]++
		}
		t.Log(name, wins)
		for side, n := range wins {
			if n > trials*2/3 {
				t.Errorf("%s: %q won %d of %d", name, side, n, trials)
			}
		}
	}
}
