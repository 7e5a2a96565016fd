package narrate

import (
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// tracks draws everyone's track, in one table for each kind of track.
func (n *Narrator) tracks(all []rules.Summary) {
	var tables [][][]text
	place := map[text]int{}
	armored := false
	for _, side := range bySide(all) {
		for _, c := range side {
			head, row := []text{"", ""}, []text{plain(c.Side), plain(c.Name)}
			for _, r := range c.Track {
				head, row = append(head, plain(r.Name)), append(row, n.slots(r))
				armored = armored || r.Extra > 0
			}
			kind := join("\n", head...)
			if _, seen := place[kind]; !seen {
				place[kind] = len(tables)
				tables = append(tables, [][]text{head})
			}
			tables[place[kind]] = append(tables[place[kind]], append(row, join("; ", n.condition(c), n.conditionsLeft(c))))
		}
	}
	for i, table := range tables {
		if i > 0 {
			n.gap()
		}
		if join("", table[0]...) == "" { // units have no rows to name
			table = table[1:]
		}
		n.table(table)
	}
	if armored {
		n.line("  " + n.paint(ansi.Faint, "Slots in ( ) are armor's."))
	}
}

// condition tells what a track does not show.
func (n *Narrator) condition(c rules.Summary) text {
	state := hindrances(c.Penalty, c.NextActionPenalty, c.Bleeding)
	if c.Status != rules.Standing {
		state = join(", ", n.paint(ansi.Red, plain(c.Status.String())), hindrances(0, 0, c.Bleeding))
	}
	return join("; ", n.system.ratings(c.Ratings), when(c.Stress.Len() > 0, "stress "+stress(c.Stress)), state,
		when(c.FatePoints > 0, count(c.FatePoints, "fate point")), byName(c.Resources))
}

// conditionsLeft lists the system's conditions that still matter to c: on one
// who is out of the fight, only those that outlast it. Advantage ends with the fight.
func (n *Narrator) conditionsLeft(c rules.Summary) text {
	return list(c.Effects, func(x rules.Effect) text {
		w, _ := n.system.words(x)
		return when(c.Status == rules.Standing && x.Name != majestic.Advantage || x.Until == rules.UntilRemoved, w.brief)
	})
}

func (s Style) trackInLine(rows []rules.RowSummary) text {
	return list(rows, func(r rules.RowSummary) text { return say("%s %s", r.Name, s.slots(r)) })
}

// slots draws a row as "[XX.]", and after it any slots of armor as "(X.)".
func (s Style) slots(r rules.RowSummary) text {
	return "[" + s.boxes(r.Marked, r.Slots) + "]" + when(r.Extra > 0, "("+s.boxes(r.Absorbed, r.Extra)+")")
}

// maxBoxes is the longest row that is drawn and not counted.
const maxBoxes = 10

func (s Style) boxes(marked, of int) text {
	if of > maxBoxes || marked < 0 || marked > of {
		return say("%d/%d", marked, of)
	}
	return s.paint(ansi.Red, text(strings.Repeat("X", marked))) + text(strings.Repeat(".", of-marked))
}

// stress draws a stress track as "[1 X 3]".
func stress(s track.Stress) text {
	slots, marked := make([]text, s.Len()), s.Marked()
	for i := range slots {
		if slots[i] = say("%d", i+1); slices.Contains(marked, i+1) {
			slots[i] = "X"
		}
	}
	return when(s.Len() > 0, "["+join(" ", slots...)+"]")
}
