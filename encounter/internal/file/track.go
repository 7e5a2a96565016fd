package file

import (
	"slices"

	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/track"
)

// readTrack reads a track: a name for find, a list of rows, or the
// slots in which it differs from usual. It returns nil if n is at fault.
func readTrack(n *document.Node, usual *track.Track, find func(string) (*track.Track, error)) *track.Track {
	switch {
	case n == nil:
		return usual
	case n.IsList():
		return readRows(n)
	case n.Has("rows"):
		f := n.Fields("rows", "worst_only")
		t := readRows(f.Need("rows", "a track"))
		if flag(f.Get("worst_only")) && t != nil {
			return t.WorstOnly()
		}
		return t
	case n.IsMapping():
		return resize(n, usual)
	}
	name, ok := n.Text()
	if !ok {
		return nil
	}
	if t, err := find(document.Fold(name)); err == nil { // in British spelling, perhaps
		return t
	}
	t, err := find(name)
	n.Check(err)
	return t
}

func readRows(list *document.Node) *track.Track {
	if list == nil {
		return nil
	}
	sound := list.Watch()
	var rows []track.Row
	for _, item := range list.Items() {
		f := item.Fields("name", "from", "slots", "rank", "penalty", "lasts", "bleeds", "out")
		row := track.Row{
			From: number(f.Need("from", "a row")), Slots: slots(f.Need("slots", "a row")),
			Rank: amount(f.Get("rank")), Penalty: penalty(f.Get("penalty")),
			Bleeds: flag(f.Get("bleeds")), Out: flag(f.Get("out")),
		}
		row.Name, _ = f.Need("name", "a row").Name()
		f.Get("lasts").Word(&row.Lasts)
		rows = append(rows, row)
	}
	if !sound() {
		return nil
	}
	t, err := track.New(rows...)
	if list.Check(err) && !slices.ContainsFunc(rows, func(r track.Row) bool { return r.Out }) {
		list.Warnf(`no row has "out: true", so no wound ends this combatant's fight`)
	}
	return t
}

// resize returns usual with the slots that n gives by row.
func resize(n *document.Node, usual *track.Track) *track.Track {
	rows := usual.Rows()
	for _, e := range n.Entries() {
		count := slots(e.Value)
		if i, err := usual.Find(e.Key.String()); e.Key.Check(err) {
			rows[i].Slots = count
		}
	}
	t, err := track.New(rows...)
	if n.Check(err) && usual.Equal(usual.WorstOnly()) {
		return t.WorstOnly()
	}
	return t
}

func slots(n *document.Node) int {
	count, _ := n.Int(0, track.MaxSlots)
	return count
}

// readWounds reads the marked slots by row, or a whole [track.Record]. A nil
// track is one that was at fault.
func readWounds(n *document.Node, t *track.Track) (r track.Record) {
	if n == nil || t == nil {
		return r
	}
	sound := n.Watch()
	columns := []string{"marked", "faded", "treated", "absorbed", "progress"}
	if slices.ContainsFunc(columns, n.Has) {
		f := n.Fields(columns...)
		r = track.Record{
			Marked: slotsByRow(f.Get("marked"), t), Faded: slotsByRow(f.Get("faded"), t),
			Treated: slotsByRow(f.Get("treated"), t), Absorbed: slotsByRow(f.Get("absorbed"), t),
			Progress: amount(f.Get("progress")),
		}
	} else {
		r.Marked = slotsByRow(n, t)
	}
	if sound() {
		_, err := t.Open(r)
		n.Check(err)
	}
	return r
}

// slotsByRow reads counts of slots under the names of t's rows.
func slotsByRow(n *document.Node, t *track.Track) map[string]int {
	if n == nil || t == nil {
		return nil
	}
	if !n.IsMapping() {
		n.Expected("slots by row, such as {Hurt: 1}")
		return nil
	}
	counts := map[string]int{}
	for _, e := range n.Entries() {
		count := slots(e.Value)
		if i, err := t.Find(e.Key.String()); e.Key.Check(err) {
			counts[t.Row(i).Name] = count
		}
	}
	return counts
}
