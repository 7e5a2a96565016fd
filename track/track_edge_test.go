package track

import (
	"encoding/json"
	"testing"
)

func TestARowIsTakenUpToEachLimitAndNoFurther(t *testing.T) {
	const million = 1_000_000
	for _, c := range []struct{ last, beyond Row }{
		{Row{Slots: 1, From: million}, Row{Slots: 1, From: million + 1}},
		{Row{Slots: 1, From: -million}, Row{Slots: 1, From: -million - 1}},
		{Row{Slots: 1, Penalty: million}, Row{Slots: 1, Penalty: million + 1}},
		{Row{Slots: 1, Penalty: -million}, Row{Slots: 1, Penalty: -million - 1}},
		{Row{Slots: 1, Rank: million}, Row{Slots: 1, Rank: million + 1}},
		{Row{Slots: 255}, Row{Slots: 256}},
	} {
		c.last.Name, c.beyond.Name = "Cut", "Cut"
		if _, err := New(c.last); err != nil {
			t.Errorf("%+v: %v", c.last, err)
		}
		_, err := New(c.beyond)
		refused(t, err, "row 1")
	}
}

func TestARowPastTheLongestTrackReadsAsEmpty(t *testing.T) {
	w := wounded(fate, 0)
	equal(t, "marks", w.Marked(MaxRows), 0)
}

func TestTheLastRowCanBeTreated(t *testing.T) {
	w := wounded(Must(Row{Name: "Gash", Slots: 1, Bleeds: true}), 0)
	equal(t, "treated", w.Treat(), true)
	equal(t, "bleeding", w.Bleeding(), 0)
}

func TestAWoundDropsToAnyRowThatHasASlotAndARank(t *testing.T) {
	for _, c := range []struct {
		lightest Row
		want     []int
	}{
		{Row{Slots: 1, Rank: 1}, []int{1, 0}},
		{Row{Slots: 1}, []int{0, 0}},
		{Row{Rank: 1}, []int{0, 0}},
	} {
		c.lightest.Name = "Nick"
		w := wounded(Must(c.lightest, Row{Name: "Cut", From: 1, Slots: 1, Rank: 1}), 1)
		rest(t, &w, 1)
		equal(t, "marks", marked(w), c.want)
	}
}

func TestABriefRestDropsNoWoundWhateverProgressIsCarried(t *testing.T) {
	w, err := fate.Open(Record{Marked: counts{"Clipped": 1, "Injured": 1}, Progress: 3})
	equal(t, "error", err, nil)
	rest(t, &w, 0)
	equal(t, "marks", marked(w), []int{0, 1, 0, 1, 0})
}

func TestATrackWithNoRanksHoldsNoProgress(t *testing.T) {
	_, err := majestic.Open(Record{Progress: 1})
	refused(t, err, "0 to 0 periods")
}

func TestNoWoundsNeedNoTrackToBeRead(t *testing.T) {
	var w Wounds
	equal(t, "error", json.Unmarshal([]byte(`{}`), &w), nil)
}

func TestOnlyTheHeaviestPenaltyCountsWhicheverRowHasIt(t *testing.T) {
	for _, c := range []struct{ light, heavy, want int }{
		{-2, -1, -2}, {-1, -2, -2}, {-1, -1, -1}, {1, 2, 1}, {2, 0, 2}, {0, 2, 2},
	} {
		rows := Must(Row{Name: "Nick", Slots: 1, Penalty: c.light}, Row{Name: "Cut", From: 1, Slots: 1, Penalty: c.heavy})
		w := wounded(rows.WorstOnly(), 0, 1)
		equal(t, "the penalty", w.Penalty(), c.want)
	}
}
