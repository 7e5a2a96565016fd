package track

// Wounds is what is marked on a [Track]. It is a plain value: assignment
// copies it and == compares it. Rows are numbered from 0, and one that the
// track lacks reads as empty. The zero value has no rows.
type Wounds struct {
	track    *Track
	rows     [MaxRows]marks
	progress int32 // rest periods toward the next drop

	// Worked out by tally, because every roll and round reads them.
	out           bool
	pending       bool // some row has a share in next, though they may cancel out
	bleeding      uint16
	lasting, next int64
}

type marks struct {
	marked   uint8
	faded    uint8 // of the marked slots, those whose penalty has ended
	treated  uint8 // of the marked slots, those that no longer bleed
	absorbed uint8 // extra slots used in this scene
}

// Unhurt returns t with nothing marked.
func (t *Track) Unhurt() Wounds { return Wounds{track: t} }

// A Landing says where a wound ended up.
type Landing struct {
	Row int
	// Slot counts from 1, among the extra slots if Absorbed. It is 0 if the
	// last row was already full, so that nothing more could be marked.
	Slot     int
	Absorbed bool
}

// Mark marks a wound that names the given row. At each row that it reaches a
// free extra slot takes it, or else a free slot, or else it rolls up. Nothing
// rolls past the last row.
//
// extra gives, from row 0 up, how many slots absorb a wound with no effect on the
// bearer, as armor does. Each serves once a scene, and a row has no more than
// [MaxSlots] of them.
func (w *Wounds) Mark(row int, extra ...int) Landing {
	rows := w.track.table()
	last := max(0, len(rows)-1)
	for i := max(0, min(row, last)); i < len(rows); i++ {
		m := &w.rows[i]
		if i < len(extra) && int(m.absorbed) < min(extra[i], MaxSlots) {
			m.absorbed++
			return Landing{Row: i, Slot: int(m.absorbed), Absorbed: true}
		}
		if int(m.marked) < rows[i].Slots {
			m.marked++
			w.tallyMark(&rows[i])
			return Landing{Row: i, Slot: int(m.marked)}
		}
	}
	return Landing{Row: last}
}

func (w *Wounds) at(row int) marks {
	if row < 0 || row >= MaxRows {
		return marks{}
	}
	return w.rows[row]
}

// Track returns the track that the wounds are on.
func (w *Wounds) Track() *Track { return w.track }

// Marked returns how many of a row's slots are marked.
func (w *Wounds) Marked(row int) int { return int(w.at(row).marked) }

// Absorbed returns how many of a row's extra slots this scene has used.
func (w *Wounds) Absorbed(row int) int { return int(w.at(row).absorbed) }

// Worst returns the highest row with a mark, if there is one.
func (w *Wounds) Worst() (row int, ok bool) {
	for i := w.track.Len() - 1; i >= 0; i-- {
		if w.rows[i].marked > 0 {
			return i, true
		}
	}
	return 0, false
}

// Out reports whether a wound puts the bearer out of the fight.
func (w *Wounds) Out() bool { return w.out }

// Bleeding returns the number of slots that bleed.
func (w *Wounds) Bleeding() int { return int(w.bleeding) }

// Penalty returns what the wounds add to every roll.
func (w *Wounds) Penalty() int { return int(w.lasting) }

// NextActionPenalty returns what they add besides to the next action.
func (w *Wounds) NextActionPenalty() int { return int(w.next) }

// RowPenalty returns one row's share of [Wounds.Penalty] or, if the row lasts
// for the [NextAction], of [Wounds.NextActionPenalty].
func (w *Wounds) RowPenalty(row int) int {
	m := w.at(row)
	if m.marked == m.faded {
		return 0
	}
	r := &w.track.rows[row]
	if w.track.worst && r.Lasts != NextAction {
		if row != w.heaviest() {
			return 0
		}
		return r.Penalty
	}
	return r.Penalty * int(m.marked-m.faded)
}

// heaviest returns the row with the lowest lasting penalty in force.
func (w *Wounds) heaviest() int {
	found, lowest := -1, 0
	for i := range w.track.rows {
		r, m := &w.track.rows[i], w.rows[i]
		if m.marked > m.faded && r.Lasts != NextAction && r.Penalty != 0 && (found < 0 || r.Penalty <= lowest) {
			found, lowest = i, r.Penalty
		}
	}
	return found
}

// Acted ends the penalties that last for the [NextAction].
func (w *Wounds) Acted() {
	if w.pending {
		w.fade(NextAction)
		w.pending, w.next = false, 0
	}
}

// EndScene ends the penalties that last no longer than a [Scene], and frees
// the extra slots.
func (w *Wounds) EndScene() {
	for i := range w.rows {
		w.rows[i].absorbed = 0
	}
	w.fade(NextAction)
	w.fade(Scene)
	w.tally()
}

func (w *Wounds) fade(span Span) {
	rows := w.track.table()
	for i := range rows {
		if rows[i].Lasts == span {
			w.rows[i].faded = w.rows[i].marked
		}
	}
}

// tallyMark brings the sums up to date after one more mark in a row. Most marks
// simply add their share, which is quicker than a whole tally.
func (w *Wounds) tallyMark(r *Row) {
	if r.Lasts == NextAction || w.track.worst {
		w.tally()
		return
	}
	w.out = w.out || r.Out
	w.lasting += int64(r.Penalty)
	if r.Bleeds {
		w.bleeding++
	}
}

// tally brings the sums up to date after any change.
func (w *Wounds) tally() {
	w.out, w.pending, w.bleeding, w.lasting, w.next = false, false, 0, 0, 0
	rows := w.track.table()
	for i := range rows {
		r, m := &rows[i], &w.rows[i]
		if m.marked == 0 {
			continue
		}
		w.out = w.out || r.Out
		if r.Bleeds {
			w.bleeding += uint16(m.marked - m.treated)
		}
		if r.Lasts == NextAction {
			m.faded = max(m.faded, m.marked-1) // it does not add up
			share := w.RowPenalty(i)
			w.next += int64(share)
			w.pending = w.pending || share != 0
		} else if r.Penalty != 0 {
			w.lasting += int64(w.RowPenalty(i))
		}
	}
}
