package chart

import (
	"encoding/csv"
	"io"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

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
