package study_test

import (
	"path/filepath"
	"testing"

	"github.com/frayrpg/fray/dice/sim"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/study"
)

func TestAWarmTrialAllocatesNothing(t *testing.T) {
	for _, name := range []string{"fate-swords", "fate-monk-and-knight", "majestic-shield", "mass-short-tracks"} {
		enc, err := encounter.LoadFile(filepath.Join(testdata, "vectors", name+".json"))
		if err != nil {
			t.Fatal(err)
		}
		// The count is of the whole process, so the runtime may add to it now and
		// then. What a trial allocates shows every time.
		if n := min(warmAllocations(t, enc), warmAllocations(t, enc), warmAllocations(t, enc)); n != 0 {
			t.Errorf("%s: %v allocations in the second half of 1000 trials", name, n)
		}
	}
}

func warmAllocations(t *testing.T, enc *encounter.Encounter) float64 {
	t.Helper()
	a := study.NewWorker(fightOf(enc, nil))
	// One run, after one to warm up, so that no allocation is averaged away.
	allocations := testing.AllocsPerRun(1, func() {
		for n := 1; n <= 500; n++ {
			if err := a.Play(t.Context(), sim.Trial{Number: n, Seed: sim.TrialSeed(1, n)}); err != nil {
				t.Fatal(err)
			}
		}
	})
	if a.Tallies[0].Trials != 1000 {
		t.Errorf("%d trials were tallied, want 1000", a.Tallies[0].Trials)
	}
	return allocations
}
