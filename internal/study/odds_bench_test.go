package study_test

import (
	"testing"

	"github.com/frayrpg/fray/encounter"
)

func BenchmarkFightOdds(b *testing.B) {
	const examples = "../../examples/encounters"
	for _, duel := range []struct{ name, path string }{
		{"fate-swords", testdata + "/vectors/fate-swords.json"},
		{"fate-plate", testdata + "/fate-plate.yaml"},
		{"majestic-shield", testdata + "/vectors/majestic-shield.json"},
		{"mass-short-tracks", testdata + "/vectors/mass-short-tracks.json"},
		{"duel", examples + "/duel.yaml"},
		{"rivals", examples + "/rivals.yaml"},
	} {
		b.Run(duel.name, func(b *testing.B) {
			fight, states := oddsFile(duel.path), 0
			b.ReportAllocs()
			for b.Loop() {
				states = must(encounter.FightOdds(b.Context(), fight, encounter.OddsOptions{})).States
			}
			b.ReportMetric(float64(states), "states")
		})
	}
}
