package study_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// These tests go through package encounter, which reads their fights and gives the
// results their public form.
const testdata = "../../encounter/testdata"

const vectorTrials = 20_000

// vectorOdds is a .want.json.
type vectorOdds struct {
	Win        map[string]float64 `json:"win"`
	Draw       float64            `json:"draw"`
	MeanRounds float64            `json:"mean_rounds"`
	Wound      map[string]float64 `json:"wound"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fightOf(enc *encounter.Encounter, err error) *rules.Fight {
	return must(must(enc, err).NewFight(dice.Seeded(1)))
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// sameFight plays out two fights, and compares their events as JSON.
func sameFight(t *testing.T, got, want *rules.Fight) {
	t.Helper()
	events := func(fight *rules.Fight) string {
		var all []rules.Event
		fight.Listen(func(e rules.Event) { all = append(all, e) })
		must(fight.Play())
		return string(must(json.Marshal(all)))
	}
	same(t, events(got), events(want))
}
