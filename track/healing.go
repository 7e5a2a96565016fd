package track

import "fmt"

// MaxRest is the most periods in one call of [Wounds.Rest].
const MaxRest = 1_000_000

// Treat stops the worst bleeding slot, and reports whether there was one.
func (w *Wounds) Treat() bool {
	for i := w.track.Len() - 1; i >= 0; i-- {
		if m := &w.rows[i]; w.track.rows[i].Bleeds && m.treated < m.marked {
			m.treated++
			w.tally()
			return true
		}
	}
	return false
}

// Heal clears one slot of a row, and reports whether one was marked. It takes
// a slot that still bleeds or hinders before one that does not.
func (w *Wounds) Heal(row int) bool {
	if w.Marked(row) == 0 {
		return false
	}
	m := &w.rows[row]
	m.marked--
	m.faded, m.treated = min(m.faded, m.marked), min(m.treated, m.marked)
	if _, hurt := w.Worst(); !hurt {
		w.progress = 0
	}
	w.tally()
	return true
}

// Rest ends the scene, treats every wound, clears the light rows of rank 0, and
// then heals for some periods; 0 is a brief rest. A grave row of rank 0, such as
// Majestic's Hurt or Dead, is left to [Wounds.Heal]: see [Row.Rank].
//
// The lowest wound heals first. It drops one row after as many periods as its
// rank, and is gone once it drops to a row of rank 0 or off the track. Periods
// that are left over count toward the next drop.
func (w *Wounds) Rest(periods int) error {
	if periods < 0 || periods > MaxRest {
		return fmt.Errorf("a rest lasts 0 to %d periods, not %d", MaxRest, periods)
	}
	rows := w.track.table()
	for i := range rows {
		if rows[i].Rank == 0 && !rows[i].grave() {
			w.rows[i] = marks{}
		}
	}
	w.progress += int32(periods)
	for {
		i, hurt := w.lowest()
		if !hurt {
			w.progress = 0
			break
		}
		if periods == 0 || int(w.progress) < rows[i].Rank {
			break
		}
		w.progress -= int32(rows[i].Rank)
		w.drop(i)
	}
	for i := range rows {
		m := &w.rows[i]
		*m = marks{marked: m.marked}
		if rows[i].Bleeds {
			m.treated = m.marked
		}
	}
	w.EndScene()
	return nil
}

// Healing is how far rest has brought the wound that heals next.
type Healing struct {
	Wound string `json:"wound"` // its row
	// It has had Rested of the Periods after which it drops a row.
	Rested  int `json:"rested"`
	Periods int `json:"periods"`
}

// String returns the progress in words, such as "1 of 2 periods toward healing Hurt".
func (h Healing) String() string {
	unit := "periods"
	if h.Periods == 1 {
		unit = "period"
	}
	return fmt.Sprintf("%d of %d %s toward healing %s", h.Rested, h.Periods, unit, h.Wound)
}

// Healing returns the progress of the wound that rest heals next, or nil if there is none.
func (w *Wounds) Healing() *Healing {
	i, hurt := w.lowest()
	if !hurt {
		return nil
	}
	row := &w.track.rows[i]
	return &Healing{Wound: row.Name, Rested: min(int(w.progress), row.Rank), Periods: row.Rank}
}

// grave reports whether a wound in r is too much for a brief rest.
func (r *Row) grave() bool { return r.Out || r.Penalty != 0 && r.Lasts == UntilHealed }

// lowest returns the lowest marked row that rest can heal.
func (w *Wounds) lowest() (row int, ok bool) {
	for i := range w.track.Len() {
		if w.rows[i].marked > 0 && w.track.rows[i].Rank > 0 {
			return i, true
		}
	}
	return 0, false
}

// drop moves the lowest wound, which is in the given row, one row down.
func (w *Wounds) drop(row int) {
	w.rows[row].marked--
	for row--; row >= 0; row-- {
		if below := w.track.rows[row]; below.Slots > 0 {
			if below.Rank > 0 {
				w.rows[row].marked++
			}
			return
		}
	}
}
