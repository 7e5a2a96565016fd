package encounter_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/frayrpg/fray/encounter"
)

// crowdAtATable has Ann play n combatants who are too unskilled, or too well
// armored, ever to fall, so that the numbers stay up.
func crowdAtATable(b *testing.B, system string, n, fatePoints int) (s *sitting, everyone []string) {
	list, keys := "combatants", fmt.Sprintf("weapon: {name: foil, skill: Melee, bonus: -20}, skills: {Melee: -9}, fate_points: %d", fatePoints)
	switch system {
	case "majestic":
		keys = "weapon: sword, armor: 50"
	case "mass":
		list, keys = "units", "figures: 10, morale: 20"
	}
	options := map[string]string{"majestic": ", maneuvers: none"}[system]
	s = sit(b, fmt.Sprintf("{system: %s, options: {max_rounds: 1000000%s}, %s: [{name: A, side: a, count: %d, %s}, {name: B, side: b, count: %[4]d, %[5]s}]}",
		system, options, list, n/2, keys), encounter.TableOptions{})
	for _, c := range s.View().Combatants {
		everyone = append(everyone, c.Name)
		s.do(encounter.Assign{Who: c.Name, Player: "Ann"})
		if system == "majestic" && fatePoints == 0 {
			s.do(encounter.Always{Who: c.Name, Topic: "defense", Choice: "default"})
		}
	}
	if system == "majestic" {
		s.do(encounter.Step{}) // finds the order
	}
	return s, everyone
}

// crowdRound plays a round in which everyone acts, and returns the number of questions.
func crowdRound(s *sitting, system string, everyone []string) (asked int) {
	send := func(c encounter.Command) *encounter.Question {
		return must(s.Send(context.Background(), encounter.Request{Command: c})).For("Ann").Question
	}
	give := func(c encounter.Command) {
		for q := send(c); q != nil; asked++ {
			q = send(encounter.Answer{Question: q.ID})
		}
	}
	action := []encounter.Action{{Verb: map[string]string{"fate": "attack", "mass": "hold"}[system]}}
	for _, who := range everyone {
		if system == "majestic" {
			give(encounter.Step{})
		} else {
			give(encounter.Declare{Who: who, Actions: action})
		}
	}
	if system != "majestic" {
		give(encounter.Resolve{})
	}
	return asked
}

// BenchmarkTableRoundBySize reports the time of a round for each combatant, from
// the fastest batch, and the ratio of that to a round of 10.
func BenchmarkTableRoundBySize(b *testing.B) {
	for _, kind := range []struct {
		name, system string
		questions    int // for each combatant
	}{{"fate", "fate", 0}, {"majestic", "majestic", 0}, {"mass", "mass", 0}, {"majestic-asked", "majestic", 1}, {"fate-asked", "fate", 1}} {
		b.Run(kind.name, func(b *testing.B) {
			sizes := [...]int{10, 100, 1000}
			var batches [len(sizes)]func()
			for i, n := range sizes {
				s, everyone := crowdAtATable(b, kind.system, n, kind.questions)
				batches[i] = func() {
					for range 1000 / n {
						if asked := crowdRound(s, kind.system, everyone); asked != n*kind.questions {
							b.Fatalf("%d combatants were asked %d questions", n, asked)
						}
					}
				}
			}
			var best [len(sizes)]time.Duration
			for b.Loop() {
				for i, batch := range batches {
					start := time.Now()
					batch()
					if took := time.Since(start); best[i] == 0 || took < best[i] {
						best[i] = took
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(best[0])/1000, "ns/each-of-10")
			b.ReportMetric(float64(best[1])/float64(best[0]), "100-against-10")
			b.ReportMetric(float64(best[2])/float64(best[0]), "1000-against-10")
		})
	}
}

// BenchmarkTableLateAgainstEarly compares round 3 with round 10,003, by undoing
// each time what it has played.
func BenchmarkTableLateAgainstEarly(b *testing.B) {
	after := func(rounds int) func() {
		s, everyone := crowdAtATable(b, "fate", 10, 0)
		for range rounds {
			crowdRound(s, "fate", everyone)
		}
		return func() {
			for range 100 {
				must(s.Do(encounter.Step{}))
				must(s.Do(encounter.Undo{}))
			}
		}
	}
	takeTurns(b, 100, "late", after(10_002), "early", after(2))
}

// BenchmarkTableHistoryMemory compares what a table holds after 10,000 rounds
// with what it holds after 100, when its history is already full.
func BenchmarkTableHistoryMemory(b *testing.B) {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	held := func(rounds int) float64 {
		s, everyone := crowdAtATable(b, "fate", 10, 0)
		for range rounds {
			crowdRound(s, "fate", everyone)
		}
		with := live()
		s.Table = nil
		defer runtime.KeepAlive(s)
		return with - live()
	}
	for b.Loop() {
		early, late := held(100), held(10_000)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(early, "B/early")
		b.ReportMetric(late/early, "late-ratio")
	}
}
