package screen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A row is one combatant as the tracks show it.
type row struct {
	side, name string
	heads      []string // of its columns
	cells      []string
	notes      string
	out        bool
}

// Tracks draws everyone's wounds or stress, side by side, and what else is on them.
func (s Screen) Tracks(v encounter.View) string {
	return s.table(s.rows(v)) + s.sceneAspects(v)
}

// maxRedrawn is the most combatants that are all drawn after each change.
const maxRedrawn = 16

// Changes is [Screen.Tracks] if they differ from before, and otherwise "". It
// draws only those who have changed if that is one within a round, or the fight
// is large. In the middle of a command it draws only those whose tracks are marked anew.
func (s Screen) Changes(before, now encounter.View) string {
	was := map[string]row{}
	for _, r := range s.rows(before) {
		was[r.name] = r
	}
	midCommand := now.Question != nil
	changed := slices.DeleteFunc(s.rows(now), func(r row) bool {
		old := was[r.name]
		return slices.Equal(r.cells, old.cells) && (midCommand || r.side == old.side && r.notes == old.notes)
	})
	scene := when(s.sceneAspects(before) != s.sceneAspects(now), s.sceneAspects(now))
	switch {
	case midCommand, len(now.Combatants) > maxRedrawn, len(changed) == 1 && before.Round == now.Round:
		return s.table(changed) + scene
	case len(changed) > 0 || len(before.Combatants) != len(now.Combatants):
		return s.Tracks(now)
	}
	return scene
}

func (s Screen) sceneAspects(v encounter.View) string {
	return when(len(v.Aspects) > 0, s.hang("Scene: ", names.Printable(join(", ", aspects(v.Aspects)...))))
}

// rows returns the sides in order of first appearance.
func (s Screen) rows(v encounter.View) (rows []row) {
	place := map[string]int{}
	for _, c := range v.Combatants {
		r := s.row(c)
		if _, seen := place[r.side]; !seen {
			place[r.side] = len(place)
		}
		rows = append(rows, r)
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(place[a.side], place[b.side]) })
	return rows
}

func (s Screen) row(c encounter.CombatantView) row {
	r := row{side: names.Printable(c.Side), name: names.Printable(c.Name), out: c.Status != rules.Standing}
	add := func(head, cell string) {
		r.heads, r.cells = append(r.heads, names.Printable(head)), append(r.cells, cell)
	}
	for _, band := range c.Track {
		add(band.Name, s.boxes(band.Marked, band.Slots)+when(band.Extra > 0, "("+s.boxes(band.Absorbed, band.Extra)+")"))
	}
	if c.Unit {
		add("Stress", s.stress(c))
	}
	for _, rating := range c.Ratings {
		if rating.Name == "Force" {
			add(rating.Name, fmt.Sprint(rating.Amount))
		} else {
			add(rating.Name, names.Printable(s.Ladder.Word(rating.Amount)))
		}
	}
	r.notes = join(", ", when(r.out, s.paint(ansi.Red, c.Status.String())), names.Printable(notes(c)))
	return r
}

// maxBoxes is the longest row that is drawn and not counted.
const maxBoxes = 10

func (s Screen) boxes(marked, of int) string {
	if of > maxBoxes {
		return fmt.Sprintf("%d/%d", marked, of)
	}
	return s.paint(ansi.Red, strings.Repeat("X", marked)) + strings.Repeat(".", max(0, of-marked))
}

func (s Screen) stress(c encounter.CombatantView) string {
	marked := c.Stress.Marked()
	if c.Stress.Len() > maxBoxes {
		return fmt.Sprintf("%d of %d", marked, c.Stress.Len())
	}
	boxes := slices.Repeat([]string{"."}, c.Stress.Len())
	for _, slot := range marked {
		boxes[slot-1] = s.paint(ansi.Red, "X")
	}
	return strings.Join(boxes, "")
}

// notes tells what a track does not show.
func notes(c encounter.CombatantView) string {
	bleeding := when(c.Bleeding > 0, "bleeding") + when(c.Bleeding > 1, fmt.Sprintf(" x%d", c.Bleeding))
	healing := ""
	if c.Healing != nil && c.Healing.Rested > 0 {
		healing = c.Healing.String()
	}
	if c.Status != rules.Standing {
		return join(", ", bleeding, healing)
	}
	all := []string{
		when(c.Penalty != 0, fmt.Sprintf("%+d", c.Penalty)),
		when(c.NextActionPenalty != 0, fmt.Sprintf("%+d next", c.NextActionPenalty)), bleeding, healing, when(c.Hidden, "hidden"),
	}
	for _, x := range c.Effects {
		all = append(all, when(x.Name != rules.Bleeding || bleeding == "", effect(x)))
	}
	for _, situation := range c.Situations {
		all = append(all, situation.Name)
	}
	all = append(all, aspects(slices.DeleteFunc(slices.Clone(c.Aspects), func(a rules.Aspect) bool { return !a.Placed }))...)
	all = append(all, when(c.FatePoints > 0, fmt.Sprintf("%d fp", c.FatePoints)))
	return join(", ", append(all, byName(c.Resources, " ")...)...)
}

// effect gives a sign only to an amount that is added to rolls.
func effect(x rules.Effect) string {
	amount := when(x.Amount > 1, fmt.Sprint(x.Amount))
	if len(x.On.List()) > 0 && x.Amount != 0 {
		amount = fmt.Sprintf("%+d", x.Amount)
	}
	return join(" ", x.Name, amount, when(x.Weapon+x.Foe != "", "("+join(", ", x.Weapon, x.Foe)+")"))
}

func aspects(all []rules.Aspect) (quoted []string) {
	for _, a := range all {
		quoted = append(quoted, `"`+a.Name+`"`+when(a.Lasting, " (lasting)")+when(a.Free, " (free)"))
	}
	return quoted
}

func byName[V any](values map[string]V, between string) (items []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		items = append(items, fmt.Sprint(name, between, values[name]))
	}
	return items
}

// table draws rows under a line for each side, which also heads the columns
// wherever they change.
func (s Screen) table(rows []row) string {
	nameWidth, widths := s.measure(rows)
	var b strings.Builder
	for i, r := range rows {
		columns := widths[r.kind()]
		if newKind := i == 0 || r.kind() != rows[i-1].kind(); newKind || r.side != rows[i-1].side {
			side := when(i == 0 || r.side != rows[i-1].side, ansi.Shorten(r.side, nameWidth+1))
			heads := ""
			for j, head := range r.heads {
				heads += when(newKind, " "+ansi.Pad(ansi.Cut(head, columns[j]), columns[j]))
			}
			line := ansi.Pad(s.paint(ansi.Bold, side), nameWidth+1) + s.paint(ansi.Faint, strings.TrimRight(heads, " "))
			b.WriteString(strings.TrimRight(line, " ") + "\n")
		}
		line := " " + ansi.Pad(ansi.Shorten(r.name, nameWidth), nameWidth)
		if r.out {
			line = s.paint(ansi.Faint, line)
		}
		for j, cell := range r.cells {
			line += " " + ansi.Pad(cell, columns[j])
		}
		b.WriteString(s.hang(line+"  ", r.notes))
	}
	return b.String()
}

func (r row) kind() string { return strings.Join(r.heads, "\n") }

const (
	minNameWidth, maxNameWidth = 8, 24
	notesRoom                  = 12
	minHeadWidth               = 3
)

// measure returns the width of the names, and of the columns of each kind of
// track. Heads are cut short unless there is room for notes too, and names if
// the tracks would not fit.
func (s Screen) measure(rows []row) (nameWidth int, widths map[string][]int) {
	widths, heads := map[string][]int{}, map[string][]string{}
	for _, r := range rows {
		nameWidth = min(max(nameWidth, ansi.Width(r.name), ansi.Width(r.side)-1), maxNameWidth)
		if widths[r.kind()] == nil {
			widths[r.kind()], heads[r.kind()] = make([]int, len(r.cells)), r.heads
		}
		for j, cell := range r.cells {
			widths[r.kind()][j] = max(widths[r.kind()][j], ansi.Width(cell), minHeadWidth)
		}
	}
	widest := 0
	for kind, columns := range widths {
		full := slices.Clone(columns)
		for j, head := range heads[kind] {
			full[j] = max(full[j], ansi.Width(head))
		}
		if s.Width == 0 || nameWidth+span(full)+notesRoom <= s.Width {
			widths[kind] = full
		}
		widest = max(widest, span(widths[kind]))
	}
	if s.Width > 0 {
		nameWidth = min(nameWidth, max(s.Width-widest-1, minNameWidth))
	}
	return nameWidth, widths
}

func span(columns []int) (total int) {
	for _, w := range columns {
		total += w + 1
	}
	return total
}
