package track

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
)

// wounded returns t with a wound marked on each of these rows.
func wounded(t *Track, rows ...int) Wounds {
	w := t.Unhurt()
	for _, row := range rows {
		w.Mark(row)
	}
	return w
}

// column returns a number for each row of w's track.
func column(w Wounds, of func(*Wounds, int) int) []int {
	numbers := make([]int, w.Track().Len())
	for row := range numbers {
		numbers[row] = of(&w, row)
	}
	return numbers
}

func marked(w Wounds) []int { return column(w, (*Wounds).Marked) }

var anyExtra = rapid.SliceOfN(rapid.IntRange(0, 2), MaxRows, MaxRows)

// anyWounds is what any course of play can leave on any track.
var anyWounds = rapid.Custom(func(t *rapid.T) Wounds {
	w, extra := anyTrack.Draw(t, "track").Unhurt(), anyExtra.Draw(t, "extra")
	row := rapid.IntRange(0, w.Track().Len()-1)
	for range rapid.IntRange(0, 40).Draw(t, "steps") {
		switch rapid.IntRange(0, 11).Draw(t, "step") {
		case 7:
			w.Acted()
		case 8:
			w.EndScene()
		case 9:
			w.Treat()
		case 10:
			w.Heal(row.Draw(t, "row"))
		case 11:
			rest(t, &w, rapid.IntRange(0, 3).Draw(t, "periods"))
		default:
			w.Mark(row.Draw(t, "row"), extra...)
		}
	}
	return w
})

func TestAWoundWhoseRowIsFullRollsUpToTheNextFreeSlot(t *testing.T) {
	w := wounded(fate, clipped, clipped, clipped, hurt, hurt)
	equal(t, "first", w.Mark(clipped), Landing{Row: hurt, Slot: 3})
	equal(t, "second", w.Mark(clipped), Landing{Row: injured, Slot: 1})
	equal(t, "bleeding, the effect of the row reached", w.Bleeding(), 1)
}

func TestNothingRollsPastTheLastRow(t *testing.T) {
	w := wounded(fate, injured, injured, takenOut)
	equal(t, "landing", w.Mark(injured), Landing{Row: takenOut})
	equal(t, "marks", marked(w), []int{0, 0, 0, 2, 1})
}

func TestARowOutsideTheTrackIsMarkedAtTheNearerEndAndReadsAsEmpty(t *testing.T) {
	w := wounded(fate, -5, 99)
	equal(t, "marks", marked(w), []int{1, 0, 0, 0, 1})
	equal(t, "outside", []int{w.Marked(-1), w.Marked(99), w.Absorbed(5), w.RowPenalty(5)}, []int{0, 0, 0, 0})
}

func TestTheZeroWoundsTakeNoMark(t *testing.T) {
	var w Wounds
	equal(t, "landing", w.Mark(2, []int{1}...), Landing{})
	rest(t, &w, 1)
	if w.Treat() || w.Heal(0) || w != (Wounds{}) {
		t.Errorf("got %+v", w)
	}
}

func TestAnExtraSlotAbsorbsFirstAndWithNoEffect(t *testing.T) {
	w, plate := fate.Unhurt(), []int{clipped: 2, hurt: 1}
	equal(t, "first", w.Mark(hurt, plate...), Landing{Row: hurt, Slot: 1, Absorbed: true})
	equal(t, "penalty and marks", []int{w.Penalty(), w.Marked(hurt), w.Absorbed(hurt)}, []int{0, 0, 1})
	equal(t, "second", w.Mark(hurt, plate...), Landing{Row: hurt, Slot: 1})
}

func TestAnExtraSlotAbsorbsAWoundThatRollsUpToItsRow(t *testing.T) {
	w := wounded(fate, scratched, scratched, scratched, scratched)
	equal(t, "landing", w.Mark(scratched, []int{clipped: 1}...), Landing{Row: clipped, Slot: 1, Absorbed: true})
}

func TestAnExtraSlotServesOnceAScene(t *testing.T) {
	w, leather := fate.Unhurt(), []int{clipped: 1}
	first, second := w.Mark(clipped, leather...), w.Mark(clipped, leather...)
	w.EndScene()
	equal(t, "absorbed", []bool{first.Absorbed, second.Absorbed, w.Mark(clipped, leather...).Absorbed}, []bool{true, false, true})
}

func TestLastingPenaltiesAddUp(t *testing.T) {
	w := wounded(fate, scratched, clipped, hurt, hurt, injured)
	equal(t, "penalty", w.Penalty(), -3)
	equal(t, "shares", column(w, (*Wounds).RowPenalty), []int{0, -1, -2, -1, 0})
}

func TestOnlyTheHeaviestPenaltyCountsOnAWorstOnlyTrack(t *testing.T) {
	w := wounded(majestic.WorstOnly(), 1, 1)
	equal(t, "twice hurt", w.Penalty(), -1)
	w.Mark(2)
	w.Mark(3)
	equal(t, "shares", column(w, (*Wounds).RowPenalty), []int{0, 0, -2, 0, 0})
	w.Heal(2)
	equal(t, "after healing", w.Penalty(), -1)
}

func TestAPenaltyForTheNextActionDoesNotAddUpAndLeavesItsSlotMarked(t *testing.T) {
	w := wounded(fate, clipped, clipped)
	equal(t, "before", w.NextActionPenalty(), -1)
	w.Acted()
	equal(t, "after", []int{w.NextActionPenalty(), w.Marked(clipped)}, []int{0, 2})
	w.Mark(clipped)
	equal(t, "clipped again", w.NextActionPenalty(), -1)
}

func TestActingEndsPenaltiesThatCancelOut(t *testing.T) {
	w := wounded(Must(
		Row{Name: "Stung", Slots: 2, Penalty: 1, Lasts: NextAction},
		Row{Name: "Dazed", From: 1, Slots: 2, Penalty: -1, Lasts: NextAction},
	), 0, 1)
	w.Acted()
	w.Mark(1)
	equal(t, "penalty", w.NextActionPenalty(), -1)
}

func TestOnlyNewWoundsOfAScenesRowCountInTheNext(t *testing.T) {
	w := wounded(fate, clipped, hurt, hurt, injured)
	w.EndScene()
	equal(t, "marks", marked(w), []int{0, 1, 2, 1, 0})
	equal(t, "shares", column(w, (*Wounds).RowPenalty), []int{0, 0, 0, -1, 0})
	w.Mark(hurt)
	equal(t, "penalty", w.Penalty(), -2)
}

func TestAMarkOnAnOutRowPutsItsBearerOutUntilHealed(t *testing.T) {
	w := wounded(fate, injured, injured)
	before := w.Out()
	w.Mark(injured)
	worst, _ := w.Worst()
	during := w.Out()
	w.Heal(takenOut)
	equal(t, "worst", worst, takenOut)
	equal(t, "out", []bool{before, during, w.Out()}, []bool{false, true, false})
}

func TestNoWoundIsLostInARollUp(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w, extra := anyWounds.Draw(t, "wounds"), anyExtra.Draw(t, "extra")
		last := w.Track().Len() - 1
		named := rapid.IntRange(0, last).Draw(t, "row")
		marks, absorbed := marked(w), column(w, (*Wounds).Absorbed)
		at := w.Mark(named, extra...)
		for row := range last + 1 {
			passed := row >= named && (row < at.Row || at.Slot == 0)
			if passed && (marks[row] < w.Track().Row(row).Slots || absorbed[row] < extra[row]) {
				t.Fatalf("landed at %+v, past a free slot in row %d", at, row)
			}
		}
		if at.Row < named || at.Slot == 0 && at.Row != last {
			t.Fatalf("a wound of row %d landed at %+v", named, at)
		}
		if took := map[bool][]int{false: marks, true: absorbed}[at.Absorbed]; at.Slot > 0 {
			took[at.Row]++
			equal(t, "slot", at.Slot, took[at.Row])
		}
		equal(t, "marks", marked(w), marks)
		equal(t, "absorbed", column(w, (*Wounds).Absorbed), absorbed)
	})
}

func TestThePenaltiesAreTheSumOfTheRowsShares(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w, sum := anyWounds.Draw(t, "wounds"), 0
		for _, share := range column(w, (*Wounds).RowPenalty) {
			sum += share
		}
		equal(t, "penalty", w.Penalty()+w.NextActionPenalty(), sum)
	})
}

func TestACopyOfWoundsIsIndependent(t *testing.T) {
	w := wounded(fate, injured)
	copied := w
	copied.Mark(hurt)
	copied.Treat()
	if w != wounded(fate, injured) || w == copied {
		t.Errorf("the original is %+v and the copy %+v", w.Record(), copied.Record())
	}
}

func TestMarkingDoesNotAllocate(t *testing.T) {
	equal(t, "allocations", testing.AllocsPerRun(10, func() {
		w := fate.Unhurt()
		w.Mark(clipped, []int{hurt: 1}...)
		w.Acted()
	}), 0)
}

func TestARowAbsorbsNoMoreThanMaxSlots(t *testing.T) {
	w := fate.Unhurt()
	for range MaxSlots {
		w.Mark(scratched, 1000)
	}
	equal(t, "absorbed", w.Absorbed(scratched), MaxSlots)
	equal(t, "one more", w.Mark(scratched, 1000), Landing{Row: scratched, Slot: 1})
	equal(t, "with fewer than none", w.Mark(clipped, 0, -1), Landing{Row: clipped, Slot: 1})
}
