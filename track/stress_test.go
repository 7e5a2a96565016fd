package track

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
)

func stress(t rapid.TB, slots int, marks ...int) Stress {
	t.Helper()
	s, err := NewStress(slots)
	if err != nil {
		t.Fatal(err)
	}
	for _, n := range marks {
		s.Mark(n)
	}
	return s
}

func TestStressTakesItsSlotOrTheNextFreeOneAbove(t *testing.T) {
	equal(t, "marks", stress(t, 7, 3, 5, 3, 3).Marked(), []int{3, 4, 5, 6})
}

func TestStressWithNoFreeSlotAboveMarksNothing(t *testing.T) {
	for _, n := range []int{7, 8, math.MaxInt} {
		s := stress(t, 7, 7)
		if slot, ok := s.Mark(n); ok || s != stress(t, 7, 7) {
			t.Errorf("%d took slot %d, leaving %v", n, slot, s.Marked())
		}
	}
}

func TestTheLongestStressTrackUsesBothEnds(t *testing.T) {
	equal(t, "marks", stress(t, MaxStress, math.MinInt, 64, 64).Marked(), []int{1, 64})
}

func TestAStressTrackOutsideTheLimitsIsRefused(t *testing.T) {
	for _, slots := range []int{-1, 65} {
		_, err := NewStress(slots)
		refused(t, err, "0 to 64 slots")
	}
}

func TestFaultyStressInJSONIsRefusedAndChangesNothing(t *testing.T) {
	for cause, data := range map[string]string{
		"slot 2 is marked twice": `{"slots": 7, "marked": [2, 2]}`,
		"slot 8":                 `{"slots": 7, "marked": [8]}`,
		"slot 0":                 `{"slots": 7, "marked": [0]}`,
		"not 65":                 `{"slots": 65}`,
		"cannot unmarshal":       `{"slots": 1.5}`,
	} {
		s := stress(t, 3, 1)
		refused(t, json.Unmarshal([]byte(data), &s), cause)
		equal(t, "stress", s, stress(t, 3, 1))
	}
}

func TestStressWorksAsAListOfMarkedSlotsAndReadsBack(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		slots := rapid.IntRange(0, MaxStress).Draw(t, "slots")
		s, model := stress(t, slots), []int{}
		t.Repeat(map[string]func(*rapid.T){
			"mark": func(t *rapid.T) {
				n := rapid.IntRange(1, slots+2).Draw(t, "n")
				want := n
				for slices.Contains(model, want) {
					want++
				}
				if want <= slots {
					model = append(model, want)
				} else {
					want = 0
				}
				if slot, ok := s.Mark(n); slot != want || ok != (want > 0) {
					t.Fatalf("%d took slot %d, %v; want %d", n, slot, ok, want)
				}
			},
			"clear": func(*rapid.T) {
				s.Clear()
				model = model[:0]
			},
			"save": func(t *rapid.T) {
				var read Stress
				readBack(t, s, &read)
				s = read
			},
			"": func(t *rapid.T) {
				slices.Sort(model)
				equal(t, "marks", s.Marked(), model)
				equal(t, "slots", s.Len(), slots)
			},
		})
	})
}
