package narrate

import (
	"io"
	"strings"
)

// Style says how the text looks. The zero value is plain text.
type Style struct {
	// Color adds ANSI colors. They never carry a fact that the words lack.
	Color bool
}

// A color is the parameter of an ANSI code.
type color text

const (
	bold   color = "1"
	faint  color = "2"
	red    color = "31"
	green  color = "32"
	yellow color = "33"
	cyan   color = "36"
)

func (s Style) paint(c color, t text) text {
	if !s.Color || t == "" {
		return t
	}
	return "\x1b[" + text(c) + "m" + t + "\x1b[0m"
}

// A page writes lines until the writer fails.
type page struct {
	Style
	w     io.Writer
	err   error
	begun bool
}

func (p *page) line(t text) {
	if p.err == nil {
		p.begun = true
		_, p.err = io.WriteString(p.w, strings.TrimRight(string(t), " ")+"\n")
	}
}

// gap leaves a blank line, except at the top.
func (p *page) gap() {
	if p.begun {
		p.line("")
	}
}

func (p *page) heading(t text) {
	p.gap()
	p.line(p.paint(bold, t))
}

// maxCellWidth is the widest cell that the rest of its column makes room for.
const maxCellWidth = 40

// table writes rows in aligned columns, leaving out those that are all empty.
func (p *page) table(rows [][]text) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if w := cell.width(); w <= maxCellWidth {
				widths[i] = max(widths[i], w)
			}
		}
	}
	for _, row := range rows {
		cells := make([]text, len(row))
		for i, cell := range row {
			cells[i] = cell.pad(widths[i])
		}
		p.line("  " + join("  ", cells...))
	}
}
