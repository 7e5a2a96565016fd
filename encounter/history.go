package encounter

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/combat"
)

// How many commands a table can undo.
const (
	DefaultHistory = 200
	MaxHistory     = 10_000
)

// history holds the way back and, after an Undo, the way forward again.
type history struct {
	limit        int
	past, future []historyStep // the nearest last
}

// A historyStep is the table on the other side of one command, in just the parts
// that the command changed.
type historyStep struct {
	change
	play
}

// A change is the part of a step that a save holds as it is.
type change struct {
	Command string `json:"command"` // its type
	Text    string `json:"text"`
	By      string `json:"by,omitempty"` // the player who gave it
	// State holds everyone if Rules or Roster is set.
	State  combat.SavedFight `json:"state"`
	Rules  *plan.Ruleset     `json:"rules,omitempty"`
	Roster *rosterChange     `json:"cast,omitempty"`
	Seats  []seat            `json:"seats,omitempty"`
}

// A rosterChange makes one list of combatants of another: the first Keep stay, and Add follow.
type rosterChange struct {
	Keep int              `json:"keep"`
	Add  []plan.Combatant `json:"add,omitempty"`
}

// rosterBack returns the change that leads back to an earlier list, or nil if there is none.
func rosterBack(earlier, now []plan.Combatant) *rosterChange {
	keep := 0
	if len(earlier) > 0 && &earlier[0] == &now[0] { // as after most commands
		keep = len(earlier)
	}
	for keep < len(earlier) && earlier[keep].Same(now[keep]) {
		keep++
	}
	if keep == len(now) {
		return nil
	}
	return &rosterChange{Keep: keep, Add: earlier[keep:]}
}

func (h *history) record(m historyStep) {
	h.past, h.future = append(h.past, m), nil
	if len(h.past) > h.limit {
		h.past[0] = historyStep{}
		h.past = h.past[1:]
	}
}

func (t *Table) undo() (Reply, error) {
	m, err := t.moveThrough(&t.history.past, &t.history.future, "undo")
	if err != nil {
		return Reply{}, err
	}
	return t.replyToMove(Undone{Command: m.Command, Text: m.Text}), nil
}

func (t *Table) redo() (Reply, error) {
	m, err := t.moveThrough(&t.history.future, &t.history.past, "redo")
	if err != nil {
		return Reply{}, err
	}
	return t.replyToMove(Redone{Command: m.Command, Text: m.Text}), nil
}

// moveThrough goes to the nearest step of from, and leaves the way back in to.
func (t *Table) moveThrough(from, to *[]historyStep, verb string) (historyStep, error) {
	last := len(*from) - 1
	if last < 0 {
		return historyStep{}, because{ErrNothingToUndo, "there is nothing to " + verb}
	}
	m := (*from)[last]
	back, err := t.swap(m)
	if err != nil {
		return historyStep{}, fmt.Errorf("cannot %s that: %w", verb, err)
	}
	*from, *to = slices.Delete(*from, last, last+1), append(*to, back)
	t.updateNarrator(m)
	t.known = nil
	return m, nil
}

// swap puts the table at m, all or nothing, and returns the step that leads back.
func (t *Table) swap(m historyStep) (back historyStep, err error) {
	back = historyStep{change{Command: m.Command, Text: m.Text, By: m.By}, t.play}
	if m.Rules == nil && m.Roster == nil {
		back.State = combat.Internals(t.built.Fight).StateLike(m.State)
		err = combat.Internals(t.built.Fight).Restore(m.State)
	} else {
		back.State = combat.Internals(t.built.Fight).State()
		p := t.plan
		if m.Rules != nil {
			back.Rules, p.Rules = new(p.Rules), *m.Rules
		}
		if m.Roster != nil {
			keep := min(max(m.Roster.Keep, 0), len(p.Combatants))
			back.Roster = &rosterChange{Keep: keep, Add: slices.Clone(p.Combatants[keep:])}
			p.Combatants = slices.Concat(p.Combatants[:keep], m.Roster.Add)
		}
		err = t.rebuild(p, m.State)
	}
	if err != nil {
		return historyStep{}, err
	}
	t.play, back.Seats = m.play, t.swapSeats(m.Seats)
	return back, nil
}

// updateNarrator tells the narrator of those whom the way to or from m has changed.
func (t *Table) updateNarrator(m historyStep) {
	if m.Roster != nil {
		t.narrator.MeetAll(t.built.Fight)
		return
	}
	for i := range m.State.Combatants {
		t.narrator.Meet(t.built.Fight, m.State.Combatants[i].Name)
	}
}
