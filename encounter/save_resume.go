package encounter

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Opening returns what came of opening a save whose waiting command goes
// otherwise under the present rules: a retraction, new events or a new question,
// or word that the command was dropped. ok is false if there is nothing to tell.
//
// It is told once. If Opening is not called, its events and text come first in
// the next reply of [Table.Do]. A save does not keep them.
func (t *Table) Opening() (reply Reply, ok bool) {
	reply, t.opening = t.opening, Reply{}
	if len(reply.Events) == 0 && reply.Question == nil {
		return Reply{}, false
	}
	reply.Question = t.Question()
	return reply, true
}

// warnOfWithdrawn names those whose saved declarations the present rules do not allow.
func (t *Table) warnOfWithdrawn(saved combat.SavedFight) {
	var late []string
	for _, c := range saved.Combatants {
		var part struct{ Declared json.RawMessage }
		if json.Unmarshal(c.System, &part) == nil && part.Declared != nil && t.system().declared(t.stage.fight, c.Name) == nil {
			late = append(late, c.Name)
		}
	}
	if late != nil {
		t.stage.warn("the save", someNames(late)+" must declare again: the rules no longer allow what was declared")
	}
}

// reopen runs the waiting command of a save under the present rules, and cancels
// it if it cannot go on. If it no longer waits, that is a step of history.
func (t *Table) reopen() error {
	w, lastQuestion := t.waiting, t.lastQuestion
	if w == nil {
		return nil
	}
	ended := true
	x, err := t.atomically(w.Command.Command, func(x *transaction) error {
		if err := x.attempt(w.Command.Command, w); err != nil {
			return err
		}
		ended = x.waiting == nil
		return x.goOn(w)
	})
	if err != nil {
		why := whyDropped(err)
		t.stage.warn("house rules", why)
		if x, err = t.atomically(Cancel{}, (*transaction).cancel); err != nil {
			return err
		}
		x.events[0], ended = Acknowledged{Command: Cancel{}.CommandType(), Text: "Warning: " + why}, true
	}
	if ended {
		t.opening = x.commit()
	} else {
		t.opening = t.reply(x.told, x.events)
	}
	if t.lastQuestion == lastQuestion {
		t.opening.Question = nil
	}
	return nil
}

// arrive tells of an Undo or a Redo. A question from a save that it has come to
// is put under the present rules, as reopen does. The fight must stay as the
// history has it, so a command that would now run to its end is dropped too.
func (t *Table) arrive(travel rules.Event) Reply {
	w, events := t.waiting, []rules.Event{travel}
	if w == nil || w.epoch != 0 {
		return t.reply(nil, events)
	}
	x, err := t.atomically(w.Command.Command, func(x *transaction) error {
		err := x.attempt(w.Command.Command, w)
		if err == nil && x.waiting == nil {
			return errors.New("its question no longer comes up")
		}
		return err
	})
	if err == nil {
		return t.reply(x.told, append(events, x.events...))
	}
	t.waiting = nil
	events = append(events, Acknowledged{Command: Cancel{}.CommandType(), Text: "Warning: " + whyDropped(err)})
	if w.Told > 0 {
		events = append(events, Retracted{Events: w.Told})
	}
	return t.reply(nil, events)
}

func whyDropped(cause error) string {
	return names.Printable(fmt.Sprintf("the waiting command cannot go on under these rules, and is canceled: %.500s", cause))
}
