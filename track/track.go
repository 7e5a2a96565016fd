package track

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// Limits on a [Track].
const (
	MaxRows = 16
	// MaxSlots is the most slots in one row.
	MaxSlots = 255

	maxNumber = 1_000_000
)

// Span says how long a wound's penalty lasts.
type Span uint8

// The spans of a penalty.
const (
	UntilHealed Span = iota
	Scene            // the slot stays marked when the scene ends
	NextAction       // does not add up, and the slot stays marked
)

var spans = names.Words[Span]{Kind: "span", List: []string{"until healed", "scene", "next action"}}

// String returns "until healed", "scene" or "next action".
func (s Span) String() string { return spans.String(s) }

// MarshalText implements [encoding.TextMarshaler].
func (s Span) MarshalText() ([]byte, error) { return spans.Marshal(s) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Span) UnmarshalText(text []byte) error { return spans.Unmarshal(s, text) }

// A Row is one band of a track.
type Row struct {
	Name string `json:"name"`
	// From is the least damage that names this row. The band reaches up to
	// the next row's.
	From int `json:"from"`
	// Slots is how many wounds the row holds before one rolls up.
	Slots int `json:"slots"`
	// Rank is how many rest periods drop a wound by one row. A brief rest
	// clears a row of rank 0, unless the row is Out or has a penalty that lasts
	// [UntilHealed]: no rest heals that.
	Rank int `json:"rank,omitempty"`
	// Penalty is added to rolls for each marked slot, so it is seldom above 0.
	Penalty int  `json:"penalty,omitempty"`
	Lasts   Span `json:"lasts,omitempty"`
	// Bleeds means that each slot bleeds until it is treated.
	Bleeds bool `json:"bleeds,omitempty"`
	// Out means that a mark here puts its bearer out of the fight.
	Out bool `json:"out,omitempty"`
}

// A Track is a table of rows, from the lightest to the worst. It never
// changes, so goroutines may share it. A nil *Track has no rows.
type Track struct {
	rows  []Row
	worst bool
}

// New returns a track with these rows, whose penalties add up.
func New(rows ...Row) (*Track, error) {
	if len(rows) == 0 || len(rows) > MaxRows {
		return nil, fmt.Errorf("a track has 1 to %d rows, not %d", MaxRows, len(rows))
	}
	for i, row := range rows {
		if err := checkRow(row, rows[:i]); err != nil {
			return nil, fmt.Errorf("row %d (%.40q): %w", i+1, row.Name, err)
		}
	}
	if last := rows[len(rows)-1]; last.Slots == 0 {
		return nil, fmt.Errorf("the last row, %s, needs a slot: nothing rolls past it", last.Name)
	}
	return &Track{rows: slices.Clone(rows)}, nil
}

// Must is [New] for rows written in the source. It panics if they are wrong.
func Must(rows ...Row) *Track {
	t, err := New(rows...)
	if err != nil {
		panic(err)
	}
	return t
}

func checkRow(row Row, lighter []Row) error {
	if err := names.Check(row.Name); err != nil {
		return err
	}
	switch {
	case names.Equal(row.Name, "none"):
		return fmt.Errorf("%q is the word for no wound", row.Name)
	case slices.ContainsFunc(lighter, func(r Row) bool { return names.Equal(r.Name, row.Name) }):
		return fmt.Errorf("another row is called %s", row.Name)
	case row.From < -maxNumber || row.From > maxNumber || row.Penalty < -maxNumber || row.Penalty > maxNumber:
		return fmt.Errorf("its band and penalty must lie within ±%d", maxNumber)
	case len(lighter) > 0 && row.From <= lighter[len(lighter)-1].From:
		return fmt.Errorf("its band starts at %d, not above the row before it", row.From)
	case row.Slots < 0 || row.Slots > MaxSlots:
		return fmt.Errorf("a row has 0 to %d slots, not %d", MaxSlots, row.Slots)
	case row.Rank < 0 || row.Rank > maxNumber:
		return fmt.Errorf("a rank is 0 to %d, not %d", maxNumber, row.Rank)
	}
	return spans.Check(row.Lasts)
}

// WorstOnly returns a track like t on which only the heaviest lasting penalty
// counts, and that once, however many slots are marked.
func (t *Track) WorstOnly() *Track { return &Track{rows: t.table(), worst: true} }

func (t *Track) table() []Row {
	if t == nil {
		return nil
	}
	return t.rows
}

// Len returns the number of rows.
func (t *Track) Len() int { return len(t.table()) }

// Row returns row i, counted from 0, or the zero Row if there is none.
func (t *Track) Row(i int) Row {
	if i < 0 || i >= t.Len() {
		return Row{}
	}
	return t.rows[i]
}

// Rows returns a copy of the rows, from which to make a changed track.
func (t *Track) Rows() []Row { return slices.Clone(t.table()) }

// Find returns the number of the row with this name, in any case.
func (t *Track) Find(name string) (int, error) {
	for i := range t.table() {
		if names.Equal(t.rows[i].Name, name) {
			return i, nil
		}
	}
	known := make([]string, t.Len())
	for i := range known {
		known[i] = t.rows[i].Name
	}
	return 0, names.Unknown("wound", name, known)
}

// Band returns the row that this much damage names. Below the first band ok
// is false, and the row is 0.
func (t *Track) Band(damage int) (row int, ok bool) {
	rows := t.table()
	for i := len(rows) - 1; i >= 0; i-- {
		if damage >= rows[i].From {
			return i, true
		}
	}
	return 0, false
}

// Equal reports whether two tracks work alike.
func (t *Track) Equal(u *Track) bool {
	return slices.Equal(t.table(), u.table()) && (t.Len() == 0 || t.worst == u.worst)
}

type trackJSON struct {
	Rows      []Row `json:"rows"`
	WorstOnly bool  `json:"worst_only,omitempty"`
}

// MarshalJSON implements [json.Marshaler].
func (t Track) MarshalJSON() ([]byte, error) { return json.Marshal(trackJSON{t.rows, t.worst}) }

// UnmarshalJSON reads a track and checks it as [New] does. It refuses a key that
// it does not know, as a misspelled penalty would be lost.
func (t *Track) UnmarshalJSON(data []byte) error {
	var form trackJSON
	if err := unmarshalStrictly(data, &form); err != nil {
		return err
	}
	checked, err := New(form.Rows...)
	if err != nil {
		return err
	}
	*t = Track{rows: checked.rows, worst: form.WorstOnly}
	return nil
}
