package prose

import (
	"io"

	"github.com/frayrpg/fray/rules"
)

// An entry is a line of a sheet. One with no content is left out.
type entry struct{ label, content text }

// Sheet writes the sheet of every combatant in f, as it stands. It fails if the
// writer does, or a house rule that modifies a roll.
func Sheet(w io.Writer, f *rules.Fight, style Style) error {
	p, s := page{w: w, Style: style}, systemNamed(f.System(), f.Ladder())
	for _, c := range f.Combatants() {
		entries := []entry{{"Skills", s.ratings(c.Skills())}}
		if s.sheet != nil {
			var err error
			if entries, err = s.sheet(s, c); err != nil {
				return err
			}
		}
		p.heading(plain(c.Name()) + bracket(plain(c.Side()), when(!c.Standing(), plain(c.Status().String()))))
		for _, e := range append(entries, sharedEntries(s, c, style)...) {
			if e.content != "" {
				p.line("  " + e.label.pad(len("Fate points")) + "  " + e.content)
			}
		}
	}
	return p.err
}

// A block is rows under one label.
type block struct {
	label text
	rows  [][]text
}

// columns sets the rows of all the blocks in the same columns.
func columns(blocks ...block) (entries []entry) {
	var rows [][]text
	for _, b := range blocks {
		for i, row := range b.rows {
			rows, entries = append(rows, row), append(entries, entry{label: when(i == 0, b.label)})
		}
	}
	for i, line := range align(rows) {
		entries[i].content = line
	}
	return entries
}

// distances says how far something attacks, or nothing if c is on no field.
func distances(c *rules.Combatant, r rules.Reach) text {
	limit := when(r.Range == rules.MaxDistance, "any range") + when(r.Range%rules.MaxDistance > 0, say("range %d ft", r.Range))
	return when(c.Fight().HasField(), join(", ", when(r.Melee > 0, say("reach %d ft", r.Melee)), limit))
}

func sharedEntries(s system, combatant *rules.Combatant, style Style) []entry {
	c := combatant.Summary()
	return []entry{
		{"Place", when(c.At != nil, say("%s; speed %d ft", combatant.At().String(), c.Speed))},
		{"Ratings", s.ratings(c.Ratings)},
		{"Wounds", style.trackInLine(c.Track)},
		{"Stress", stress(c.Stress)},
		{"Suffers", hindrances(c.Penalty, c.NextActionPenalty, c.Bleeding)},
		{"Situations", signed(c.Situations) + when(len(c.Situations) > 0, " to attackers")},
		{"Effects", list(c.Effects, s.effect)},
		{"Aspects", list(c.Aspects, aspect)},
		{"Fate points", when(c.FatePoints > 0, say("%d", c.FatePoints))},
		{"Powers", list(combatant.Powers(), plain)},
		{"Resources", byName(c.Resources)},
		{"Tags", list(combatant.Tags(), plain)},
		{"Vars", byName(c.Vars)},
	}
}
