package track

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A Record is [Wounds] by row name, to write in a program or keep as JSON.
// The zero value is unhurt.
type Record struct {
	Marked map[string]int `json:"marked,omitempty"`
	// Faded counts the marked slots whose penalty has ended.
	Faded map[string]int `json:"faded,omitempty"`
	// Treated counts the marked slots that no longer bleed.
	Treated map[string]int `json:"treated,omitempty"`
	// Absorbed counts the extra slots that this scene has used.
	Absorbed map[string]int `json:"absorbed,omitempty"`
	// Progress is the rest periods that count toward the next drop.
	Progress int `json:"progress,omitempty"`
}

// UnmarshalJSON refuses a key that a Record lacks, as its wounds would be lost.
func (r *Record) UnmarshalJSON(data []byte) error {
	type plain Record
	if err := unmarshalStrictly(data, (*plain)(r)); err != nil {
		return fmt.Errorf(`wounds are written like {"marked": {"Hurt": 2}}: %w`, err)
	}
	return nil
}

// unmarshalStrictly refuses unknown keys. A decoder's own setting for that does
// not reach into an UnmarshalJSON method.
func unmarshalStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// Record returns the wounds by row name. [Track.Open] reads it back.
func (w *Wounds) Record() Record {
	column := func(count func(marks) uint8) (counts map[string]int) {
		for i, row := range w.track.table() {
			if n := count(w.rows[i]); n > 0 {
				if counts == nil {
					counts = map[string]int{}
				}
				counts[row.Name] = int(n)
			}
		}
		return counts
	}
	return Record{
		Marked:   column(func(m marks) uint8 { return m.marked }),
		Faded:    column(func(m marks) uint8 { return m.faded }),
		Treated:  column(func(m marks) uint8 { return m.treated }),
		Absorbed: column(func(m marks) uint8 { return m.absorbed }),
		Progress: int(w.progress),
	}
}

// Open returns the recorded wounds on t, or an error if they do not fit it.
func (t *Track) Open(r Record) (Wounds, error) {
	w := t.Unhurt()
	for _, column := range []struct {
		what   string
		counts map[string]int
		most   func(row int) int
		set    func(m *marks, n uint8)
	}{
		{"marked", r.Marked, func(row int) int { return t.rows[row].Slots }, func(m *marks, n uint8) { m.marked = n }},
		{"faded", r.Faded, w.Marked, func(m *marks, n uint8) { m.faded = n }},
		{"treated", r.Treated, w.Marked, func(m *marks, n uint8) { m.treated = n }},
		{"absorbed", r.Absorbed, func(int) int { return MaxSlots }, func(m *marks, n uint8) { m.absorbed = n }},
	} {
		var seen [MaxRows]bool
		for _, name := range slices.Sorted(maps.Keys(column.counts)) {
			row, err := t.Find(name)
			if err != nil {
				return Wounds{}, err
			}
			if seen[row] {
				return Wounds{}, fmt.Errorf("%s slots of %s are given twice", column.what, t.rows[row].Name)
			}
			seen[row] = true
			n, most := column.counts[name], column.most(row)
			if n < 0 || n > most {
				return Wounds{}, fmt.Errorf("%s can have 0 to %d slots %s, not %d", t.rows[row].Name, most, column.what, n)
			}
			column.set(&w.rows[row], uint8(n))
		}
	}
	mostProgress := 0 // one more would have dropped any wound
	for i, row := range t.table() {
		mostProgress = max(mostProgress, row.Rank-1)
		if row.Lasts == UntilHealed && w.rows[i].faded > 0 {
			return Wounds{}, fmt.Errorf("the penalty of %s lasts until healed, so it cannot have faded", row.Name)
		}
	}
	if r.Progress < 0 || r.Progress > mostProgress {
		return Wounds{}, fmt.Errorf("healing progress is 0 to %d periods, not %d", mostProgress, r.Progress)
	}
	if _, hurt := w.Worst(); hurt {
		w.progress = int32(r.Progress)
	}
	w.tally()
	return w, nil
}

// MarshalJSON writes the [Record] of the wounds, without their track.
func (w Wounds) MarshalJSON() ([]byte, error) { return json.Marshal(w.Record()) }

// UnmarshalJSON reads a [Record] onto the track that w is already on.
func (w *Wounds) UnmarshalJSON(data []byte) error {
	var r Record
	if err := json.Unmarshal(data, &r); err != nil {
		return err
	}
	if w.track.Len() == 0 && len(r.Marked) > 0 {
		return errors.New("the wounds have no track to be read onto: start from Track.Unhurt, or read a Record")
	}
	read, err := w.track.Open(r)
	if err == nil {
		*w = read
	}
	return err
}
