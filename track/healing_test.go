package track

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
)

func rest(t rapid.TB, w *Wounds, periods int) {
	t.Helper()
	if err := w.Rest(periods); err != nil {
		t.Fatal(err)
	}
}

func TestThomassExampleOfRecoveryComesOutStepForStep(t *testing.T) {
	w := wounded(fate, scratched, scratched, scratched, clipped, hurt, hurt, injured)
	for _, step := range []struct {
		periods, carried int
		marks            []int
	}{
		{0, 0, []int{0, 1, 2, 1, 0}},
		{1, 0, []int{0, 0, 2, 1, 0}},
		{2, 0, []int{0, 1, 1, 1, 0}},
		{9, 1, []int{0, 0, 1, 0, 0}},
		{1, 0, []int{0, 1, 0, 0, 0}},
	} {
		rest(t, &w, step.periods)
		equal(t, "marks", marked(w), step.marks)
		equal(t, "progress", w.Record().Progress, step.carried)
	}
}

func TestTakenOutHealsLastAndDoesNotBleedAsItDrops(t *testing.T) {
	w := wounded(fate, hurt, takenOut)
	rest(t, &w, 2+1+6)
	equal(t, "out", w.Out(), true)
	rest(t, &w, 1)
	equal(t, "marks", marked(w), []int{0, 0, 0, 1, 0})
	equal(t, "penalty and bleeding", []int{w.Penalty(), w.Bleeding()}, []int{-1, 0})
}

func TestABriefRestEndsTheSceneAndTheBleeding(t *testing.T) {
	w := wounded(fate, clipped, hurt, injured)
	w.Mark(hurt, []int{hurt: 1}...)
	rest(t, &w, 0)
	equal(t, "what is left", []int{w.Penalty(), w.NextActionPenalty(), w.Bleeding(), w.Absorbed(hurt)}, []int{-1, 0, 0, 0})
}

func TestAHealingWoundPassesOverARowWithNoSlots(t *testing.T) {
	rows := fate.Rows()
	rows[hurt].Slots = 0
	w := wounded(Must(rows...), injured)
	rest(t, &w, 4)
	equal(t, "marks", marked(w), []int{0, 1, 0, 0, 0})
}

func TestRestIsNotSavedUpForLaterWounds(t *testing.T) {
	rested, healed := wounded(fate, clipped), wounded(fate, injured)
	rest(t, &rested, MaxRest)
	rest(t, &healed, 3)
	healed.Heal(injured)
	equal(t, "unhurt", []bool{rested == fate.Unhurt(), healed == fate.Unhurt()}, []bool{true, true})
}

func TestARestOutsideTheLimitsIsRefusedAndChangesNothing(t *testing.T) {
	for _, periods := range []int{-1, MaxRest + 1} {
		w := wounded(fate, scratched)
		refused(t, w.Rest(periods), "a rest lasts 0 to 1000000 periods")
		equal(t, "marks", marked(w), []int{1, 0, 0, 0, 0})
	}
}

func TestTreatingStopsOneSlotAndLeavesItsPenalty(t *testing.T) {
	w := wounded(fate, injured, injured)
	for _, bleeding := range []int{1, 0} {
		equal(t, "treated", w.Treat(), true)
		equal(t, "bleeding and penalty", []int{w.Bleeding(), w.Penalty()}, []int{bleeding, -2})
	}
	equal(t, "treated", w.Treat(), false)
}

func TestTheWorstBleedingIsTreatedFirst(t *testing.T) {
	rows := fate.Rows()
	rows[hurt].Bleeds = true
	w := wounded(Must(rows...), hurt, injured)
	w.Treat()
	equal(t, "treated", w.Record().Treated, map[string]int{"Injured": 1})
}

func TestHealingTakesASlotThatStillBleedsOrHinders(t *testing.T) {
	w := wounded(fate, hurt, injured, injured)
	w.Treat()
	w.EndScene()
	w.Mark(hurt)
	equal(t, "healed", []bool{w.Heal(hurt), w.Heal(injured), w.Heal(clipped), w.Heal(-1)}, []bool{true, true, false, false})
	equal(t, "marks", marked(w), []int{0, 0, 1, 1, 0})
	equal(t, "bleeding and penalty", []int{w.Bleeding(), w.Penalty()}, []int{0, -1})
}

func TestRestNeverWorsensAWound(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w := anyWounds.Draw(t, "wounds")
		before, gained := marked(w), 0
		rest(t, &w, rapid.IntRange(0, 40).Draw(t, "periods"))
		for row, n := range slices.Backward(marked(w)) {
			if gained += n - before[row]; gained > 0 || n > w.Track().Row(row).Slots {
				t.Fatalf("%v became %v", before, marked(w))
			}
		}
		equal(t, "bleeding", w.Bleeding(), 0)
	})
}

func TestSeveralPeriodsEqualAsManySingleOnes(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		atOnce, n := anyWounds.Draw(t, "wounds"), rapid.IntRange(1, 40).Draw(t, "periods")
		singly := atOnce
		rest(t, &atOnce, n)
		for range n {
			rest(t, &singly, 1)
		}
		if atOnce != singly {
			t.Fatalf("at once %+v, singly %+v", atOnce.Record(), singly.Record())
		}
	})
}

func TestNoRestHealsAGraveRowThatHasNoRank(t *testing.T) {
	unranked := Must(
		Row{Name: "Winded", From: 1, Slots: 1, Penalty: -1, Lasts: Scene}, Row{Name: "Maimed", From: 2, Slots: 1, Penalty: -1},
		Row{Name: "Dead", From: 3, Slots: 1, Out: true},
	)
	for _, periods := range []int{0, 100} {
		w := wounded(unranked, 0, 1, 2)
		rest(t, &w, periods)
		equal(t, "what is left", w.Record(), Record{Marked: map[string]int{"Maimed": 1, "Dead": 1}})
	}
}

func TestRestHealsAroundAGraveRowThatHasNoRank(t *testing.T) {
	w := wounded(Must(Row{Name: "Scarred", Slots: 1, Penalty: -1}, Row{Name: "Cut", From: 1, Slots: 1, Rank: 2}), 0, 1)
	rest(t, &w, 3)
	equal(t, "what is left", w.Record(), Record{Marked: map[string]int{"Scarred": 1}})
}
