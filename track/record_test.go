package track

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
)

type counts = map[string]int

func TestARecordReadsBackThroughJSON(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w := anyWounds.Draw(t, "wounds")
		var record Record
		readBack(t, w.Record(), &record)
		if read, err := w.Track().Open(record); read != w || err != nil {
			t.Fatalf("%+v opened as %+v, %v", w, read, err)
		}
	})
}

func TestWoundsReadBackFromJSONOntoTheirTrack(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w := anyWounds.Draw(t, "wounds")
		read := wounded(w.Track(), 0)
		if readBack(t, w, &read); read != w {
			t.Fatalf("%+v was read as %+v", w.Record(), read.Record())
		}
	})
}

func TestWoundsThatCannotBeReadChangeNothing(t *testing.T) {
	w := wounded(fate, hurt)
	refused(t, json.Unmarshal([]byte(`{"marked": {"Hurt": 4}}`), &w), "0 to 3 slots")
	refused(t, json.Unmarshal([]byte(`{"marked": 1}`), &w), "cannot unmarshal")
	equal(t, "marks", marked(w), []int{0, 0, 1, 0, 0})
	refused(t, json.Unmarshal([]byte(`{"marked": {"Hurt": 1}}`), new(Wounds)), "no track")
}

func TestOpenedWoundsHinderAndBleed(t *testing.T) {
	w, err := fate.Open(Record{Marked: counts{"hurt": 3, "INJURED": 2}, Faded: counts{"Hurt": 2}, Treated: counts{"Injured": 1}})
	if w.Penalty() != -3 || w.Bleeding() != 1 || err != nil {
		t.Errorf("penalty %d, bleeding %d, %v", w.Penalty(), w.Bleeding(), err)
	}
}

func TestARecordWithNoMarkIsUnhurtWhateverItsProgress(t *testing.T) {
	for _, record := range []Record{{}, {Progress: 3}} {
		if w, err := fate.Open(record); w != fate.Unhurt() || err != nil {
			t.Errorf("%+v opened as %+v, %v", record, w.Record(), err)
		}
	}
}

func TestARecordThatDoesNotFitIsRefused(t *testing.T) {
	for cause, record := range map[string]Record{
		`unknown wound "Hurts"; did you mean "Hurt"?`:  {Marked: counts{"Hurts": 1}},
		"marked slots of Hurt are given twice":         {Marked: counts{"Hurt": 1, "hurt": 1}},
		"Hurt can have 0 to 3 slots marked, not 4":     {Marked: counts{"Hurt": 4}},
		"Hurt can have 0 to 3 slots marked, not -1":    {Marked: counts{"Hurt": -1}},
		"Hurt can have 0 to 1 slots faded, not 2":      {Marked: counts{"Hurt": 1}, Faded: counts{"Hurt": 2}},
		"the penalty of Injured lasts until healed":    {Marked: counts{"Injured": 1}, Faded: counts{"Injured": 1}},
		"Injured can have 0 to 0 slots treated, not 1": {Treated: counts{"Injured": 1}},
		"0 to 255 slots absorbed, not 256":             {Absorbed: counts{"Clipped": 256}},
		"0 to 6 periods, not -1":                       {Progress: -1},
		"0 to 6 periods, not 1000001":                  {Progress: MaxRest + 1},
	} {
		_, err := fate.Open(record)
		refused(t, err, cause)
	}
}
