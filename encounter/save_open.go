package encounter

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Open is [Loader.Open] with no house rules.
func Open(data []byte) (*Table, error) { return Loader{}.Open(data) }

// Open returns the table that [Table.Save] wrote. It starts from the saved state
// and replays no log. Only a command that waits is run again, to see that its
// question still holds: see [Table.Opening].
//
// The save holds its scripts, so l needs a Language for them, and the same Go
// houses as before: [Table.Warnings] names any of their rules that is gone or new.
// l.Rules add scripts or replace those of the same name, and l.Without switches
// scripts or named rules off; vars are kept. l.Options are refused, as a fight
// keeps its own.
//
// The error matches [ErrNewerSave] or [ErrDamagedSave], or holds the [Problems]
// of a script that does not load, or says that a cap on the process's memory
// leaves no room for a save so large.
func (l Loader) Open(data []byte) (*Table, error) {
	if len(l.Options) > 0 {
		return nil, errors.New("a saved fight keeps the options that it began with, so none can be given")
	}
	s, err := readSave(data)
	if err != nil {
		return nil, err
	}
	if err := s.Setup.Rules.Check(); err != nil {
		return nil, damaged(err)
	}
	if s.Setup.Rules, err = l.amend(s.Setup.Rules); err != nil {
		return nil, withWayOut(err)
	}
	t, err := newTable(l.forTable(), s.Setup, s.HistoryLimit)
	if _, ofScripts := errors.AsType[Problems](err); ofScripts {
		return nil, withWayOut(err)
	}
	if err == nil {
		err = t.load(s)
	}
	if err != nil {
		return nil, damaged(err)
	}
	t.compareHost(s.Host)
	t.warnOfWithdrawn(s.State)
	t.history.putUnder(l)
	if err := t.reopen(); err != nil {
		return nil, damaged(err)
	}
	return t, nil
}

// putUnder gives l's rules to the history too, so that undoing an earlier change
// of rules does not bring back a script that l has mended.
func (h *history) putUnder(l Loader) {
	for _, m := range slices.Concat(h.past, h.future) {
		if m.Rules != nil {
			if mended, err := l.amend(*m.Rules); err == nil { // else l names a rule that it did not have then
				*m.Rules = mended
			}
		}
	}
}

// withWayOut tells how to open a save whose script does not load.
func withWayOut(err error) error {
	problems, ok := errors.AsType[Problems](err)
	if !ok || len(problems) == 0 {
		return err
	}
	return append(problems, Problem{File: problems[0].File, Message: "the fight is not lost: open it with a mended " +
		"script of this name (--rules, or Loader.Rules), or without this one (--without, or Loader.Without)"})
}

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
		if json.Unmarshal(c.System, &part) == nil && part.Declared != nil && t.system().declared(t.built.Fight, c.Name) == nil {
			late = append(late, c.Name)
		}
	}
	if late != nil {
		t.built.warn("the save", someNames(late)+" must declare again: the rules no longer allow what was declared")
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
		t.built.warn("house rules", why)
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

// replyToMove tells of an Undo or a Redo. A question from a save that it has come to
// is put under the present rules, as reopen does. The fight must stay as the
// history has it, so a command that would now run to its end is dropped too.
func (t *Table) replyToMove(travel rules.Event) Reply {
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
