package chart

import (
	"encoding/csv"
	"io"
	"math"
	"strings"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
)

const barCells = 24

// WriteText writes the page for a terminal.
func (p Page) WriteText(w io.Writer) error {
	text := names.Printable(p.Title) + "\n"
	for _, t := range p.Tables {
		text += "\n" + t.text()
	}
	if len(p.Notes) > 0 {
		text += "\n"
	}
	for _, note := range p.Notes {
		text += names.Printable(note) + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

func (t *Table) text() string {
	rows := t.withHeadings()
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], ansi.Width(row.cell(i).shown))
		}
	}
	var b strings.Builder
	if t.Title != "" {
		b.WriteString(names.Printable(t.Title) + "\n")
	}
	full := t.full()
	for _, row := range rows {
		line := make([]string, len(widths))
		for i := range widths {
			line[i] = row.cell(i).padded(widths[i])
		}
		if t.Shape != Plain {
			line = append(line, bar(row.Bar/full))
		}
		b.WriteString(strings.TrimRight("  "+strings.Join(line, "  "), " ") + "\n")
	}
	return b.String()
}

// withHeadings puts the headings above the rows, lined up as their cells are.
func (t *Table) withHeadings() []Row {
	cells := make([]Cell, len(t.Columns))
	for i, name := range t.Columns {
		cells[i] = Text(name)
		for _, row := range t.Rows {
			cells[i].right = cells[i].right || row.cell(i).right
		}
	}
	return append([]Row{{Cells: cells}}, t.Rows...)
}

func (r Row) cell(i int) Cell {
	if i < len(r.Cells) {
		return r.Cells[i]
	}
	return Cell{}
}

func (c Cell) padded(to int) string {
	if c.right {
		return strings.Repeat(" ", to-ansi.Width(c.shown)) + c.shown
	}
	return ansi.Pad(c.shown, to)
}

// bar draws a share from 0 to 1 in eighths of a character.
func bar(share float64) string {
	if !(share > 0) {
		return ""
	}
	eighths := int(math.Round(share * barCells * 8))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// WriteCSV writes the headings and the rows, with numbers unrounded. Text that
// a spreadsheet would run as a formula gets a leading apostrophe.
func (t *Table) WriteCSV(w io.Writer) error {
	var records [][]string
	for _, row := range t.withHeadings() {
		record := make([]string, len(t.Columns))
		for i := range record {
			record[i] = row.cell(i).field()
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (c Cell) field() string {
	if c.exact != "" {
		return c.exact
	}
	if strings.IndexAny(strings.TrimSpace(names.Plain(c.shown)), "=+-@＝＠") == 0 {
		return "'" + c.shown
	}
	return c.shown
}
