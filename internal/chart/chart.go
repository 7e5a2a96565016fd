// Package chart writes tables of figures as text with bars, as CSV and as SVG.
// In each, whatever a title or a cell holds stays text.
package chart

import (
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/frayrpg/fray/internal/names"
)

// A Page is what one command has to show.
type Page struct {
	Title  string
	Tables []Table
	Notes  []string // lines below the tables
}

// A Table is rows of cells under headings. A row's first cell is its label, and
// its second is the figure that its bar shows. Cells with no heading are left out.
type Table struct {
	Title   string
	Columns []string
	Rows    []Row
	Shape   Shape
	// Full is the value of a bar of full length. With 0 it is the largest.
	Full float64
}

// A Shape is how a table is drawn in SVG.
type Shape int

// The shapes.
const (
	Bars      Shape = iota // one bar a row, from left to right
	Histogram              // one column a row; the labels are a scale
	Plain                  // no bars in text, and left out of SVG
)

// A Row is one line of a table.
type Row struct {
	Cells     []Cell
	Bar       float64
	Low, High float64 // an interval around Bar, unless they are equal
}

// Add appends a row.
func (t *Table) Add(bar float64, cells ...Cell) { t.AddWithin(bar, bar, bar, cells...) }

// AddWithin appends a row whose bar is known to lie from low to high.
func (t *Table) AddWithin(bar, low, high float64, cells ...Cell) {
	t.Rows = append(t.Rows, Row{cells, bar, low, high})
}

func (t *Table) full() float64 {
	full := t.Full
	for _, row := range t.Rows {
		full = max(full, row.Bar, row.High)
	}
	if full == 0 {
		return 1
	}
	return full
}

// A Cell is text or a figure. The zero value is empty.
type Cell struct {
	shown string // safe to print
	exact string // the unrounded number, if it is one
	right bool
}

// Text is a name or other words.
func Text(s string) Cell { return Cell{shown: names.Printable(s)} }

// Figure is text that lines up as numbers do, such as a fraction.
func Figure(format string, args ...any) Cell {
	return Cell{shown: names.Printable(fmt.Sprintf(format, args...)), right: true}
}

// Int is a whole number.
func Int[N int | int64 | uint64](n N) Cell {
	digits := fmt.Sprint(n)
	return Cell{digits, digits, true}
}

// Number is shown to two places.
func Number(x float64) Cell {
	return Cell{fmt.Sprintf("%.2f", x), strconv.FormatFloat(x, 'g', -1, 64), true}
}

// Mean is a [Number] that is never shown as 0 unless it is.
func Mean(x float64) Cell {
	c := Number(x)
	if x > 0 && c.shown == "0.00" {
		c.shown = "<0.01"
	}
	return c
}

const nearlyNever, nearlyAlways = "<0.01%", ">99.99%"

// Percent is a probability. What is possible is never shown as 0%, nor what is
// uncertain as 100%.
func Percent(p float64) Cell {
	const noise = 1e-12 // of adding up floats
	c := Number(p)
	switch {
	case p == 0 || math.Abs(p-1) < noise:
		c.shown = fmt.Sprintf("%.0f%%", 100*p)
	case p < 0.00005:
		c.shown = nearlyNever
	case p >= 0.99995:
		c.shown = nearlyAlways
	default:
		c.shown = fmt.Sprintf("%.2f%%", 100*p)
	}
	return c
}

// ExactPercent is [Percent] for a fraction, which may be nearer to 0 or 1 than
// a float can tell.
func ExactPercent(p *big.Rat) Cell {
	f, _ := p.Float64()
	c := Percent(f)
	switch {
	case p.IsInt():
	case f == 0:
		c.shown = nearlyNever
	case f >= 0.99995:
		c.shown = nearlyAlways
	}
	return c
}

// String returns the cell as people see it.
func (c Cell) String() string { return c.shown }
