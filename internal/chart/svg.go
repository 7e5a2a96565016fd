package chart

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
)

// The layout, in pixels.
const (
	pageWidth  = 720
	margin     = 24
	lineHeight = 22
	charWidth  = 7.5 // a generous guess, as the font is the viewer's
	labelChars = 40
	valueWidth = 70
	plotHeight = 150
	axisWidth  = 52
)

const (
	ink   = "#1f2933"
	faint = "#616e7c"
	rule  = "#d9dee3"
	paint = "#4c8bc2"
)

// A drawing grows down the page.
type drawing struct {
	strings.Builder
	y float64
}

// WriteSVG writes the page as a chart, with a panel for each table that has bars.
func (p Page) WriteSVG(w io.Writer) error {
	d := drawing{y: margin / 2}
	d.paragraph(p.Title, 16, `font-weight="bold"`)
	labels := 0
	for _, t := range p.Tables {
		for _, row := range t.Rows {
			if t.Shape == Bars {
				labels = max(labels, ansi.Width(shorten(row.cell(0).shown)))
			}
		}
	}
	for _, t := range p.Tables {
		if t.Shape == Plain || len(t.Rows) == 0 {
			continue
		}
		d.y += lineHeight / 2
		d.paragraph(t.Title, 13, `font-weight="bold"`)
		if t.Shape == Histogram {
			d.histogram(&t)
		} else {
			d.bars(&t, margin+charWidth*float64(labels+2))
		}
	}
	d.y += lineHeight / 2
	for _, note := range p.Notes {
		d.paragraph(note, 12, `fill="`+faint+`"`)
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%.0[2]f" viewBox="0 0 %[1]d %.0[2]f" `+
		`role="img" font-family="sans-serif" font-size="12" fill="%[3]s">
<title>%s</title>
<rect width="100%%" height="100%%" fill="white"/>
%s</svg>
`, pageWidth, d.y+margin, ink, escape(p.Title), d.String())
	return err
}

func (d *drawing) bars(t *Table, left float64) {
	scale := (pageWidth - margin - valueWidth - left) / t.full()
	d.y += 8
	top := d.y
	for _, row := range t.Rows {
		middle := d.y + lineHeight/2
		d.text(left-8, middle+4, `text-anchor="end"`, shorten(row.cell(0).shown))
		d.box(left, middle-8, row.Bar*scale, 16, row)
		if row.Low < row.High {
			low, high := left+max(row.Low, 0)*scale, left+row.High*scale
			d.line(low, middle, high, middle, ink)
			d.line(low, middle-4, low, middle+4, ink)
			d.line(high, middle-4, high, middle+4, ink)
		}
		d.text(left+max(row.Bar, row.High)*scale+6, middle+4, "", row.cell(1).shown)
		d.y += lineHeight
	}
	d.line(left, top, left, d.y, faint)
}

func (d *drawing) histogram(t *Table) {
	const left, right = margin + axisWidth, pageWidth - margin
	d.y += 16 + plotHeight
	tick := roundStep(t.full())
	ticks := math.Ceil(t.full() / tick)
	full := ticks * tick
	for i := 0.0; i <= ticks; i++ {
		y := d.y - i/ticks*plotHeight
		d.line(left, y, right, y, rule)
		d.text(left-6, y+4, `text-anchor="end" fill="`+faint+`"`, fmt.Sprintf("%.3g%%", 100*i*tick))
	}
	step, widest := float64(right-left)/float64(len(t.Rows)), 0
	for _, row := range t.Rows {
		widest = max(widest, ansi.Width(row.cell(0).shown))
	}
	every := int(charWidth*float64(widest+1)/step) + 1
	for i, row := range t.Rows {
		x, height := left+step*float64(i), row.Bar/full*plotHeight
		d.box(x+step*0.08, d.y-height, step*0.84, height, row)
		if i%every == 0 {
			d.text(x+step/2, d.y+16, `text-anchor="middle"`, row.cell(0).shown)
		}
	}
	d.y += lineHeight
}

// roundStep returns 1, 2 or 5 times a power of ten, which reaches top in at most five steps.
func roundStep(top float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(top/5)))
	for _, times := range []float64{1, 2, 5} {
		if 5*times*power >= top {
			return times * power
		}
	}
	return 10 * power
}

// paragraph writes text, in as many lines as it needs.
func (d *drawing) paragraph(text string, size float64, style string) {
	room := int((pageWidth - 2*margin) / (size * 0.62))
	if text = strings.Join(strings.Fields(names.Printable(text)), " "); text == "" {
		return
	}
	for line := range strings.Lines(ansi.Wrap("", text, 0, room)) {
		d.y += size * 1.5
		d.text(margin, d.y, fmt.Sprintf(`font-size="%g" %s`, size, style), strings.TrimSpace(line))
	}
}

func (d *drawing) text(x, y float64, style, text string) {
	fmt.Fprintf(d, "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, style, escape(text))
}

// box draws a row's bar, which shows its label and figure when pointed at.
func (d *drawing) box(x, y, w, h float64, row Row) {
	fmt.Fprintf(d, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"%s\"><title>%s</title></rect>\n",
		x, y, w, h, paint, escape(row.cell(0).shown+": "+row.cell(1).shown))
}

func (d *drawing) line(x1, y1, x2, y2 float64, color string) {
	fmt.Fprintf(d, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>\n", x1, y1, x2, y2, color)
}

// shorten drops the middle of a long label, as labels often differ at the end.
func shorten(label string) string {
	runes := []rune(label)
	if len(runes) <= labelChars {
		return label
	}
	return string(runes[:labelChars/2-1]) + "…" + string(runes[len(runes)-labelChars/2:])
}

func escape(text string) string {
	var b strings.Builder
	xml.EscapeText(&b, []byte(names.Printable(text))) //nolint:errcheck // a Builder cannot fail
	return b.String()
}
