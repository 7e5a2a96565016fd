package encounter

import (
	"errors"
	"fmt"
	"slices"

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
	past, future []moment // the nearest last
}

// A moment is the table on the other side of one command, in just the parts
// that the command changed.
type moment struct {
	change
	play
}

// A change is the part of a moment that a save holds as it is.
type change struct {
	Command string `json:"command"` // its type
	Text    string `json:"text"`
	// State holds everyone if Rules or Cast is set.
	State combat.SavedFight `json:"state"`
	Rules *ruleset          `json:"rules,omitempty"`
	Cast  *recasting        `json:"cast,omitempty"`
	Seat  *seat             `json:"seat,omitempty"`
}

// A recasting makes one cast of another: the first Keep stay, and Add follow.
type recasting struct {
	Keep int      `json:"keep"`
	Add  []member `json:"add,omitempty"`
}

func (h *history) record(m moment) {
	h.past, h.future = append(h.past, m), nil
	if len(h.past) > h.limit {
		h.past[0] = moment{}
		h.past = h.past[1:]
	}
}

func (t *Table) undo() (Reply, error) {
	m, err := t.travel(&t.history.past, &t.history.future, "undo")
	if err != nil {
		return Reply{}, err
	}
	return t.arrive(Undone{Command: m.Command, Text: m.Text}), nil
}

func (t *Table) redo() (Reply, error) {
	m, err := t.travel(&t.history.future, &t.history.past, "redo")
	if err != nil {
		return Reply{}, err
	}
	return t.arrive(Redone{Command: m.Command, Text: m.Text}), nil
}

// travel goes to the nearest moment of from, and leaves the way back in to.
func (t *Table) travel(from, to *[]moment, verb string) (moment, error) {
	last := len(*from) - 1
	if last < 0 {
		return moment{}, errors.New("there is nothing to " + verb)
	}
	m := (*from)[last]
	back, err := t.swap(m)
	if err != nil {
		return moment{}, fmt.Errorf("cannot %s that: %w", verb, err)
	}
	*from, *to = slices.Delete(*from, last, last+1), append(*to, back)
	t.meet(m)
	return m, nil
}

// swap puts the table at m, all or nothing, and returns the moment that it left.
func (t *Table) swap(m moment) (back moment, err error) {
	back = moment{change{Command: m.Command, Text: m.Text}, t.play}
	if m.Rules == nil && m.Cast == nil {
		back.State = combat.Internals(t.stage.fight).StateLike(m.State)
		err = combat.Internals(t.stage.fight).Restore(m.State)
	} else {
		back.State = combat.Internals(t.stage.fight).State()
		p := t.plan
		if m.Rules != nil {
			back.Rules, p.Rules = new(p.Rules), *m.Rules
		}
		if m.Cast != nil {
			keep := min(max(m.Cast.Keep, 0), len(p.Cast))
			back.Cast = &recasting{Keep: keep, Add: slices.Clone(p.Cast[keep:])}
			p.Cast = slices.Concat(p.Cast[:keep], m.Cast.Add)
		}
		err = t.rebuild(p, m.State)
	}
	if err != nil {
		return moment{}, err
	}
	t.play, back.Seat = m.play, t.swapSeat(m.Seat)
	return back, nil
}

// meet tells the narrator of those whom the way to or from m has changed.
func (t *Table) meet(m moment) {
	if m.Cast != nil {
		t.narrator.MeetAll(t.stage.fight)
		return
	}
	for i := range m.State.Combatants {
		t.narrator.Meet(t.stage.fight, m.State.Combatants[i].Name)
	}
}
