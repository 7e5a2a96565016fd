// Package narrate turns the events of a fight into text for a GM to read.
package narrate

import (
	"io"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/rules"
)

// A Narrator writes out the events of one fight, in order. It learns the
// system and the names from [rules.Started] or [Narrator.Resume]; until then,
// totals are bare numbers. It is for one goroutine.
type Narrator struct {
	page
	system system
	// The widths of the column of names, and of what a roll is for.
	nameWidth, deedWidth int
	burdens              map[string]burden // as last told, by name
	units                map[string]bool   // whether each unit stands, by name
	targets              text              // of the power that is about to be used
	previous             rules.Event
}

// New returns a narrator that writes to w.
func New(w io.Writer, style Style) *Narrator {
	return &Narrator{page: page{w: w, Style: style}, burdens: map[string]burden{}, units: map[string]bool{}}
}

// Resume tells n the system and the cast of a fight that is under way, as
// [rules.Fight.System] and [rules.Fight.Summaries] give them, in place of any
// that it knew. It writes nothing.
func (n *Narrator) Resume(system string, cast []rules.Summary) {
	n.system, n.previous = systemNamed(system), nil
	n.nameWidth, n.deedWidth = 0, n.system.deedWidth
	clear(n.burdens)
	clear(n.units)
	for _, c := range cast {
		n.meet(c)
	}
}

// Err returns the first error from the writer, after which nothing is written.
func (n *Narrator) Err() error { return n.err }

// Event narrates one event, and ignores a kind that it does not know. All that
// a command reported has been written, in whole lines, by its last event.
func (n *Narrator) Event(event rules.Event) {
	switch e := event.(type) {
	case rules.Started:
		n.started(e)
	case rules.RoundStarted:
		n.heading(say("Round %d", e.Round))
	case rules.TurnStarted:
		n.line("- " + n.paint(ansi.Bold, say("%s's turn", e.Who)))
	case rules.Ended:
		n.ended(e)
	case rules.SceneEnded:
		clear(n.burdens)
		n.heading("The scene ends")
	case rules.Joined:
		n.joined(e.Combatant)
	case rules.StatusChanged:
		n.statusChanged(e)
	case rules.Note:
		n.aside(credit(e.Rule, plain(e.Text)))
	case rules.Rolled:
		n.rolled(e.Result)
	case rules.Invoked:
		n.invoked(e)
	case rules.Tested:
		n.tested(e)
	case rules.Attacked:
		n.attacked(e)
	case rules.PowerUsed:
		n.powerUsed(e)
	case rules.Lapsed:
		n.about(e.Who, say("does not %s: %s", e.Action, e.Reason))
	case rules.Damaged:
		n.damaged(e)
	case rules.Wounded:
		n.wounded(e)
	case rules.Healed:
		delete(n.burdens, e.Who)
		n.about(e.Who, say("is healed of one %s wound", e.Wound))
	case rules.Treated:
		n.treated(e)
	case rules.WoundsSet:
		delete(n.burdens, e.Who)
		n.about(e.Who, "now has "+n.trackInLine(e.Track))
	case rules.EffectChanged:
		n.effectChanged(e)
	case rules.Changed:
		n.changed(e)
	case rules.Compelled:
		n.compelled(e)
	default:
		n.systemEvent(event)
	}
	n.previous = event
}

// sentence returns a line whose subject stands in the column of names.
func (n *Narrator) sentence(who string, predicate text) text {
	return "  " + plain(who).pad(n.nameWidth) + " " + predicate
}

func (n *Narrator) about(who string, predicate text) { n.line(n.sentence(who, predicate)) }

// aside writes a line with no subject.
func (n *Narrator) aside(remark text) { n.line("  " + n.paint(ansi.Cyan, "* "+remark)) }

// credit puts the name of a house rule, if there is one, before its doing.
func credit(rule string, doing text) text {
	if rule == "" {
		return doing
	}
	return say("%s: %s", rule, doing)
}
