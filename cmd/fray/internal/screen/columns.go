package screen

import (
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/ansi"
)

// table draws rows under a line for each side, which also heads the columns
// wherever they change.
func (s Screen) table(rows []row) string {
	nameWidth, widths := s.measure(rows)
	var b strings.Builder
	for i, r := range rows {
		columns := widths[r.kind()]
		if newKind := i == 0 || r.kind() != rows[i-1].kind(); newKind || r.side != rows[i-1].side {
			side := when(i == 0 || r.side != rows[i-1].side, shorten(r.side, nameWidth+1))
			heads := ""
			for j, head := range r.heads {
				heads += when(newKind, " "+ansi.Pad(cut(head, columns[j]), columns[j]))
			}
			line := ansi.Pad(s.paint(ansi.Bold, side), nameWidth+1) + s.paint(ansi.Faint, strings.TrimRight(heads, " "))
			b.WriteString(strings.TrimRight(line, " ") + "\n")
		}
		line := " " + ansi.Pad(shorten(r.name, nameWidth), nameWidth)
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
