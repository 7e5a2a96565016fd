package cli

import (
	"fmt"
	"io"
	"os"
	"time"
)

// A Progress tells a terminal how far odds or a hint have come, once they have taken a while.
// Anything else is told nothing.
type Progress struct {
	w     io.Writer // nil unless it is a terminal
	next  time.Time
	shown bool
}

// NewProgress returns the progress of work that starts now.
func NewProgress(w io.Writer) *Progress {
	if !IsTerminal(w) || os.Getenv("TERM") == "dumb" {
		w = nil
	}
	return &Progress{w: w, next: time.Now().Add(time.Second / 2)}
}

// States is the progress of exact odds.
func (p *Progress) States(n int) { p.show("Working out the exact odds: %d states", n) }

// Trials is the progress of an estimate.
func (p *Progress) Trials(done, total int) { p.show("Playing trials: %d of %d", done, total) }

const clearLine = "\r\x1b[K"

func (p *Progress) show(format string, args ...any) {
	if p.w != nil && time.Now().After(p.next) {
		p.next, p.shown = time.Now().Add(time.Second/10), true
		fmt.Fprintf(p.w, clearLine+format+". Ctrl-C gives up.", args...)
	}
}

// Clear takes the line away.
func (p *Progress) Clear() {
	if p.shown {
		fmt.Fprint(p.w, clearLine)
	}
}
