package narrate

import (
	"io"
	"strings"

	"github.com/frayrpg/fray/internal/ansi"
)

// Style says how the text looks. The zero value is plain text.
type Style struct {
	// Color adds ANSI colors. They never carry a fact that the words lack.
	Color bool
}

func (s Style) paint(c ansi.Color, t text) text {
	if !s.Color {
		return t
	}
	return ansi.Paint(c, t)
}

// A page writes lines until the writer fails.
type page struct {
	Style
	w     io.Writer
	err   error
	begun bool
	held  text // a line that the next may replace
}

func (p *page) line(t text) {
	p.release()
	if p.err == nil {
		p.begun = true
		_, p.err = io.WriteString(p.w, strings.TrimRight(string(t), " ")+"\n")
	}
}

// hold keeps a line back until another is written. It is for an event that is
// never the last of its command.
func (p *page) hold(t text) {
	p.release()
	p.held = t
}

// release writes the line that is held, if any.
func (p *page) release() {
	if p.held != "" {
		p.replace(p.held)
	}
}

// replace writes t in place of the line that is held, if any.
func (p *page) replace(t text) {
	p.held = ""
	p.line(t)
}

// gap leaves a blank line, except at the top.
func (p *page) gap() {
	if p.begun {
		p.line("")
	}
}

func (p *page) heading(t text) {
	p.gap()
	p.line(p.paint(ansi.Bold, t))
}

// maxCellWidth is the widest cell that the rest of its column makes room for.
const maxCellWidth = 40

func (p *page) table(rows [][]text) {
	for _, line := range align(rows) {
		p.line("  " + line)
	}
}

// align sets rows in columns, leaving out a column that is all empty.
func align(rows [][]text) (lines []text) {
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
		lines = append(lines, join("  ", cells...))
	}
	return lines
}
