package track

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
)

// The rows of fate.
const (
	scratched = iota
	clipped
	hurt
	injured
	takenOut
)

var fate = Must(
	Row{Name: "Scratched", From: 0, Slots: 4},
	Row{Name: "Clipped", From: 1, Slots: 3, Rank: 1, Penalty: -1, Lasts: NextAction},
	Row{Name: "Hurt", From: 2, Slots: 3, Rank: 2, Penalty: -1, Lasts: Scene},
	Row{Name: "Injured", From: 5, Slots: 2, Rank: 4, Penalty: -1, Bleeds: true},
	Row{Name: "Taken out", From: 7, Slots: 1, Rank: 7, Out: true},
)

var majestic = Must(
	Row{Name: "scratch", From: 1, Slots: 3},
	Row{Name: "hurt", From: 3, Slots: 2, Penalty: -1},
	Row{Name: "very hurt", From: 5, Slots: 1, Penalty: -2},
	Row{Name: "incapacitated", From: 7, Slots: 1, Out: true},
	Row{Name: "dead", From: 9, Slots: 1, Out: true},
)

var anyTrack = rapid.Custom(func(t *rapid.T) *Track {
	rows := make([]Row, rapid.IntRange(1, MaxRows).Draw(t, "rows"))
	from := -3
	for i := range rows {
		from += rapid.IntRange(1, 3).Draw(t, "band")
		rows[i] = Row{
			Name: fmt.Sprint("Row ", i), From: from,
			Slots:   rapid.IntRange(0, 3).Draw(t, "slots"),
			Rank:    rapid.IntRange(0, 5).Draw(t, "rank"),
			Penalty: rapid.IntRange(-2, 2).Draw(t, "penalty"),
			Lasts:   rapid.SampledFrom([]Span{UntilHealed, Scene, NextAction}).Draw(t, "lasts"),
			Bleeds:  rapid.Bool().Draw(t, "bleeds"),
			Out:     rapid.Bool().Draw(t, "out"),
		}
	}
	rows[len(rows)-1].Slots++
	if rapid.Bool().Draw(t, "worst only") {
		return Must(rows...).WorstOnly()
	}
	return Must(rows...)
})

// equal fails the test unless got is want.
func equal[T any](t rapid.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// refused fails the test unless err names the cause.
func refused(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one with %q", err, cause)
	}
}

// readBack writes from as JSON and reads that into to.
func readBack[T any](t rapid.TB, from T, to *T) {
	t.Helper()
	data, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(data, to)
	}
	if err != nil {
		t.Fatalf("%s: %v", data, err)
	}
}

func TestDamageNamesTheRowOfItsBand(t *testing.T) {
	for damage, want := range map[int]int{
		0: scratched, 1: clipped, 2: hurt, 4: hurt, 5: injured, 6: injured, 7: takenOut, 1 << 30: takenOut,
	} {
		if row, ok := fate.Band(damage); row != want || !ok {
			t.Errorf("%d names row %d, %v; want %d", damage, row, ok, want)
		}
	}
}

func TestDamageBelowTheFirstBandNamesNoRow(t *testing.T) {
	if row, ok := majestic.Band(0); row != 0 || ok {
		t.Errorf("0 names row %d, %v", row, ok)
	}
}

func TestARowIsFoundInAnyCaseAndASlipGetsAHint(t *testing.T) {
	if row, err := fate.Find("TAKEN_OUT"); row != takenOut || err != nil {
		t.Errorf("found row %d, %v", row, err)
	}
	_, err := fate.Find("Hrut")
	refused(t, err, `did you mean "Hurt"?`)
}

func TestFaultyRowsAreRefusedByName(t *testing.T) {
	good := Row{Name: "Cut", Slots: 1}
	for cause, rows := range map[string][]Row{
		"1 to 16 rows, not 0":              nil,
		"1 to 16 rows, not 17":             slices.Repeat([]Row{good}, 17),
		"the name is empty":                {{Slots: 1}},
		"the word for no wound":            {{Name: "None", Slots: 1}},
		`row 2 ("cut"): another row`:       {good, {Name: "cut", From: 1, Slots: 1}},
		"starts at 0, not above":           {good, {Name: "Gash", Slots: 1}},
		`("Far"): its band and penalty`:    {{Name: "Far", From: 1_000_001, Slots: 1}},
		`("Dire"): its band and penalty`:   {{Name: "Dire", Penalty: -1_000_001, Slots: 1}},
		"0 to 255 slots, not 256":          {{Name: "Cut", Slots: 256}},
		"0 to 255 slots, not -1":           {{Name: "Cut", Slots: -1}},
		"a rank is 0 to 1000000, not -1":   {{Name: "Cut", Slots: 1, Rank: -1}},
		"unknown span 3":                   {{Name: "Cut", Slots: 1, Lasts: 3}},
		"the last row, Gash, needs a slot": {good, {Name: "Gash", From: 1}},
	} {
		_, err := New(rows...)
		refused(t, err, cause)
	}
}

func TestMustPanicsOnFaultyRows(t *testing.T) {
	defer func() {
		err, _ := recover().(error)
		refused(t, err, "needs a slot")
	}()
	Must(Row{Name: "Cut"})
}

func TestATrackSharesNoRowsWithItsCaller(t *testing.T) {
	given := fate.Rows()
	copied := Must(given...)
	given[hurt].Slots = 9
	equal(t, "slots", []int{fate.Row(hurt).Slots, copied.Row(hurt).Slots}, []int{3, 3})
}

func TestARowThatATrackLacksIsTheZeroRow(t *testing.T) {
	var none *Track
	equal(t, "rows", []Row{fate.Row(-1), fate.Row(5), none.Row(0), none.WorstOnly().Row(0)}, make([]Row, 4))
}

func TestTracksAreEqualWhenTheyWorkAlike(t *testing.T) {
	var none *Track
	got := []bool{fate.Equal(Must(fate.Rows()...)), none.Equal(nil), fate.Equal(majestic), fate.Equal(fate.WorstOnly()), fate.Equal(nil)}
	equal(t, "verdicts", got, []bool{true, true, false, false, false})
}

func TestATrackReadsBackFromJSON(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var read *Track
		written := anyTrack.Draw(t, "track")
		readBack(t, written, &read)
		equal(t, "track", read, written)
	})
}

func TestAFaultyTrackInJSONIsRefusedAndChangesNothing(t *testing.T) {
	for cause, data := range map[string]string{
		"1 to 16 rows":         `{}`,
		`did you mean "scene"`: `{"rows": [{"name": "Cut", "slots": 1, "lasts": "scnee"}]}`,
		"cannot unmarshal":     `{"rows": [{"name": "Cut", "slots": 1e30}]}`,
	} {
		read := Must(fate.Rows()...)
		refused(t, json.Unmarshal([]byte(data), read), cause)
		equal(t, "track", read, fate)
	}
}

func TestSpansHaveWords(t *testing.T) {
	equal(t, "words", fmt.Sprint(UntilHealed, Scene, NextAction), "until healed scene next action")
}
