package encounter

import (
	"errors"
	"slices"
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
	if err := s.Setup.Rules.check(); err != nil {
		return nil, damaged(err)
	}
	if s.Setup.Rules, err = s.Setup.Rules.under(l); err != nil {
		return nil, withWayOut(err)
	}
	t, err := newTable(l.standing(), s.Setup, s.HistoryLimit)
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
			if mended, err := m.Rules.under(l); err == nil { // else l names a rule that it did not have then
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
