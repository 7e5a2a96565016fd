// Package narrate turns the events of any fight into text for a file, a terminal or a chat.
//
// A [Narrator] tells what the events hold and no more, so the events that a table gives a
// player make that player's story. A table narrates its own replies, in any [Format].
package narrate

import (
	"io"
	"strings"

	"github.com/frayrpg/fray/internal/prose"
	"github.com/frayrpg/fray/rules"
)

// A Format is a kind of text. In each, what users wrote, such as a name, an aspect or a
// rule's note, stays text: see [Format.Escape].
type Format uint8

// The formats.
const (
	// Plain is set in columns, for a font of fixed width.
	Plain Format = iota
	// ANSI is Plain with a terminal's colors, which never carry a fact that the words lack.
	ANSI
	// Markdown is for a chat. It has lists, quotes and bold text, and none of them spans lines.
	Markdown
)

func (f Format) style() prose.Style { return prose.Style{Color: f == ANSI, Markdown: f == Markdown} }

// Escape makes text, such as an error or a question, safe to show in f. Line breaks stay, and
// whatever else a terminal would obey is written out, as in \x1b.
//
// In Markdown, backslashes and zero-width spaces also keep it from starting any formatting,
// making a link, or mentioning a user or a channel on Discord or Slack.
func (f Format) Escape(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = f.style().Escape(line)
	}
	return strings.Join(lines, "\n")
}

// A Narrator writes out the events of one fight, in order. It is for one goroutine.
type Narrator struct{ n *prose.Narrator }

// New returns a narrator that writes to w. It notes the system, the house's ladder and the
// cast of the fight as it stands, and keeps no hold on it. With a nil fight it learns the
// system and the cast from [rules.Started], and knows no house's ladder.
//
// The totals of a system of your own are bare numbers, unless the house has a ladder.
func New(w io.Writer, format Format, fight *rules.Fight) *Narrator {
	n := prose.New(w, format.style())
	if fight != nil {
		n.SetLadder(fight.Ladder())
		n.Resume(fight.System(), fight.Summaries())
	}
	return &Narrator{n}
}

// Event narrates one event, and suits [rules.Fight.Listen]. An event of a kind of your own is
// told by its String method, or without one is left out.
//
// Some events share a line with the next. All that a command reported has been written, in
// whole lines, by its last event.
func (n *Narrator) Event(event rules.Event) { n.n.Event(event) }

// Flush writes any line that waits for the next event, as one may if you stop amid a command's
// events. It returns the writer's first error, after which nothing is written.
func (n *Narrator) Flush() error { return n.n.Flush() }
