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
	blocks := []string{names.Printable(p.Title) + "\n"}
	for _, t := range p.Tables {
		blocks = append(blocks, t.text())
	}
	var notes strings.Builder
	for _, note := range p.Notes {
		notes.WriteString(names.Printable(note) + "\n")
	}
	if notes.Len() > 0 {
		blocks = append(blocks, notes.String())
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func (t *Table) text() string {
	rows := append([]Row{{Cells: t.headings()}}, t.Rows...)
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], width(row.cell(i).shown))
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

// headings line up as the cells below them do.
func (t *Table) headings() []Cell {
	cells := make([]Cell, len(t.Columns))
	for i, name := range t.Columns {
		cells[i].shown = name
		for _, row := range t.Rows {
			cells[i].right = cells[i].right || row.cell(i).right
		}
	}
	return cells
}

func (r Row) cell(i int) Cell {
	if i < len(r.Cells) {
		return r.Cells[i]
	}
	return Cell{}
}

func width(text string) int { return ansi.Width(names.Printable(text)) }

func (c Cell) padded(to int) string {
	space := strings.Repeat(" ", to-width(c.shown))
	if c.right {
		return space + names.Printable(c.shown)
	}
	return names.Printable(c.shown) + space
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
	for _, row := range append([]Row{{Cells: t.headings()}}, t.Rows...) {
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
	text := names.Printable(c.shown)
	if strings.IndexAny(strings.TrimSpace(names.Plain(text)), "=+-@＝＠") == 0 {
		return "'" + text
	}
	return text
}
