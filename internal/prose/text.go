package prose

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// text is fit for a terminal: its only escape codes are our own colors. A
// string from an event becomes text through [say], never by conversion.
type text string

// say is Sprintf with every operand of type string made printable.
func say(format string, operands ...any) text {
	for i, operand := range operands {
		if s, ok := operand.(string); ok {
			operands[i] = names.Printable(s)
		}
	}
	return text(fmt.Sprintf(format, operands...))
}

func (t text) width() int { return ansi.Width(t) }

func (t text) pad(width int) text { return ansi.Pad(t, width) }

// join joins the items that are not empty.
func join(separator text, items ...text) text {
	var b strings.Builder
	for _, item := range items {
		if item != "" && b.Len() > 0 {
			b.WriteString(string(separator))
		}
		b.WriteString(string(item))
	}
	return text(b.String())
}

// list describes each item, with commas between.
func list[T any](items []T, describe func(T) text) text {
	described := make([]text, len(items))
	for i, item := range items {
		described[i] = describe(item)
	}
	return join(", ", described...)
}

// when returns t if it applies, and otherwise nothing.
func when(applies bool, t text) text {
	if applies {
		return t
	}
	return ""
}

// bracket returns the remarks in parentheses after a space, if there are any.
func bracket(remarks ...text) text {
	all := join("; ", remarks...)
	return when(all != "", " ("+all+")")
}

func count(n int, noun text) text { return say("%d %s%s", n, noun, when(n != 1, "s")) }

func plain(s string) text { return say("%s", s) }

// signed lists modifiers, as in "Melee +3, Hurt -1".
func signed(parts []rules.Part) text {
	return list(parts, func(p rules.Part) text { return say("%s %+d", p.Name, p.Amount) })
}

// byName lists a map in order of name, as in "Essence 3, Rage 1".
func byName[V any](values map[string]V) text {
	items := make([]text, 0, len(values))
	for name, value := range values {
		items = append(items, say("%s %s", name, fmt.Sprint(value)))
	}
	slices.Sort(items)
	return join(", ", items...)
}

// Style says how the text looks. The zero value is plain text.
type Style struct {
	// Color adds ANSI colors. They never carry a fact that the words lack.
	Color bool
	// Markdown is for a chat, and has neither colors nor columns.
	Markdown bool
}

func (s Style) paint(c ansi.Color, t text) text {
	if s.Markdown && c == ansi.Bold || s.Color && !s.Markdown {
		return ansi.Paint(c, t)
	}
	return t
}

// A page writes lines until the writer fails.
type page struct {
	Style
	w     io.Writer
	err   error
	begun bool
	held  text // a line that the next may replace
}

// line writes t. In Markdown, a line that is indented is an item of a list.
func (p *page) line(t text) { p.write(when(strings.HasPrefix(string(t), " "), "- "), t) }

// write writes a line, which in Markdown opens with a mark.
func (p *page) write(mark, t text) {
	p.release()
	line := strings.TrimRight(string(t), " ")
	if p.Markdown {
		line = markdown(mark, t)
	}
	if p.err == nil {
		p.begun = true
		_, p.err = io.WriteString(p.w, line+"\n")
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
