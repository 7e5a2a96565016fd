package encounter

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/strictjson"
	"github.com/frayrpg/fray/internal/text"
	"github.com/frayrpg/fray/rules"
)

// Open is [Loader.Open] with no house rules.
func Open(data []byte) (*Table, error) { return Loader{}.Open(data) }

// Open returns the table that [Table.Save] wrote. It starts from the saved state
// and replays no log. Only a command that waits is run again, to see that its
// question still holds: see [Table.Opening].
//
// The save holds its scripts, so l needs a Language for them (and a Reload, if they
// are not to print again), and the same Go houses as before: [Table.Warnings] names
// any of their rules that is gone or new.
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
	l.loaded = cacheOfSave(s)
	if s.Setup.Rules, err = l.amend(s.Setup.Rules); err != nil {
		return nil, withRecoveryHint(err)
	}
	t, err := newTable(l.forTable(), s.Setup, s.HistoryLimit)
	if _, ofScripts := errors.AsType[Problems](err); ofScripts {
		return nil, withRecoveryHint(err)
	}
	if err == nil {
		err = t.load(s)
	}
	if err != nil {
		return nil, damaged(err)
	}
	t.compareHost(s.Host)
	t.warnOfWithdrawn(s.State)
	l.loaded = t.loader.loaded
	t.history.replaceRules(l)
	if err := t.reopen(); err != nil {
		return nil, damaged(err)
	}
	if len(t.opening.Events) > 0 || t.opening.Question != nil || len(l.Rules)+len(l.Without) > 0 {
		t.revision++
	}
	return t, nil
}

// replaceRules gives l's rules to the history too, so that undoing an earlier change
// of rules does not bring back a script that l has mended.
func (h *history) replaceRules(l Loader) {
	for _, m := range slices.Concat(h.past, h.future) {
		if m.Rules != nil {
			if mended, err := l.amend(*m.Rules); err == nil { // else l names a rule that it did not have then
				*m.Rules = mended
			}
		}
	}
}

// withRecoveryHint tells how to open a save whose script does not load.
func withRecoveryHint(err error) error {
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
	reply.Question, reply.Revision = t.Question(), t.revision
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
		return x.continueAdvance(w)
	})
	if err != nil {
		why := whyDropped(err)
		t.built.warn("house rules", why)
		if x, err = t.atomically(Cancel{}, (*transaction).cancel); err != nil {
			return err
		}
		x.events[0], ended = Acknowledged{Command: Cancel{}.CommandType(), Text: warningPrefix + why}, true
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
	events = append(events, Acknowledged{Command: Cancel{}.CommandType(), Text: warningPrefix + whyDropped(err)})
	if w.Told > 0 {
		events = append(events, Retracted{Events: w.Told})
	}
	return t.reply(nil, events)
}

func whyDropped(cause error) string {
	return names.Printable(fmt.Sprintf("the waiting command cannot go on under these rules, and is canceled: %.500s", cause))
}

var (
	// ErrDamagedSave is the error of data that is not a sound save.
	ErrDamagedSave = errors.New("the save is damaged")
	// ErrNewerSave is the error of a save in a format beyond [SaveVersion].
	ErrNewerSave = errors.New("the save is from a newer version of Fray")
)

func damaged(cause error) error {
	return fmt.Errorf("%w: %s", ErrDamagedSave, names.Printable(fmt.Sprintf("%.500s", cause)))
}

// encounterForSave is the error of an encounter that is opened as a save.
type encounterForSave struct{}

func (encounterForSave) Error() string {
	return "this is an encounter, not a saved fight; start a new fight from it"
}

func (encounterForSave) Unwrap() error { return ErrDamagedSave }

// Every encounter names its system. So does a save, but within "setup".
var (
	namesSystem = regexp.MustCompile(`(?i)\bsystem["']?\s*:\s*["']?(fate|majestic|mass)\b`)
	savesOwnKey = regexp.MustCompile(`"(setup|cast|history_limit)"\s*:`)
)

func readSave(data []byte) (*savedTable, error) {
	if len(data) > MaxSaveBytes {
		return nil, damaged(fmt.Errorf("it is larger than the limit of %d MiB", MaxSaveBytes>>20))
	}
	data, err := text.Decode(data)
	if err != nil {
		return nil, damaged(err)
	}
	if !IsSave(data) {
		if len(data) <= MaxBytes && namesSystem.Match(data) && !savesOwnKey.Match(data) {
			return nil, encounterForSave{}
		}
		return nil, damaged(fmt.Errorf(`it is no save at all, or has lost its start, {"format":%q`, file.SaveMarker))
	}
	var head struct {
		saveHead
		Setup valueCount `json:"setup"`
		State valueCount `json:"state"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged(jsonFault(data, err))
	}
	switch {
	case head.Version > SaveVersion:
		return nil, fmt.Errorf("%w: it is in format %d, and this version reads up to %d", ErrNewerSave, head.Version, SaveVersion)
	case head.Version < 1:
		return nil, damaged(errors.New("it has no version"))
	}
	if !utf8.Valid(data) {
		return nil, damaged(errors.New("it is not UTF-8, as when an editor saves it as ANSI or Windows-1252; save it as UTF-8"))
	}
	if err := saveLimit.Check(data); err != nil {
		return nil, damaged(fmt.Errorf("it holds %w", err))
	}
	if err := checkRoom(data, int(head.Setup+head.State)); err != nil {
		return nil, err
	}
	var compact bytes.Buffer // since an editor may have indented the parts that are kept as they are
	var s savedTable
	d := json.NewDecoder(&compact)
	d.DisallowUnknownFields()
	if err := cmp.Or(json.Compact(&compact, data), d.Decode(&s)); err != nil {
		return nil, damaged(jsonFault(data, err))
	}
	return &s, nil
}

// jsonFault puts an error of encoding/json in the save's terms, and not Go's.
func jsonFault(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if int(syntax.Offset) >= len(data) {
			return errors.New("it is cut short")
		}
		return fmt.Errorf("at byte %d: %w", syntax.Offset, err)
	}
	if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot be this %s", kind.Field[strings.LastIndex(kind.Field, ".")+1:], kind.Value)
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

// IsSave reports whether data is meant for a save, sound or not, and so is no
// encounter file.
func IsSave(data []byte) bool { return file.IsSave(data) }

// load puts a new table where a save says, and checks all that it takes from
// it. The states in the history are checked as an Undo or a Redo reaches them.
func (t *Table) load(s *savedTable) (err error) {
	switch {
	case s.Seed == nil:
		return errors.New("it has no seed")
	case s.LastQuestion < 0:
		return errors.New("its last question has a negative number")
	case s.Revision < 0 || s.Revision > math.MaxInt32:
		return errors.New("its revision is out of range")
	case len(s.Undo)+len(s.Redo) > t.history.limit:
		return errors.New("it holds more history than its limit")
	}
	if err := restoreWhole(t.built.Fight, s.State); err != nil {
		return err
	}
	for _, seat := range s.Seats {
		if err := t.seat(seat); err != nil {
			return err
		}
	}
	t.lastQuestion, t.revision, t.rights, t.answers = s.LastQuestion, max(s.Revision, 1), s.Rights, s.Always
	t.narrator.MeetAll(t.built.Fight)

	u := saveReader{seed: *s.Seed, lastQuestion: s.LastQuestion, answers: []*record{nil}}
	for _, a := range s.Answers {
		if a.After < 0 || a.After >= len(u.answers) {
			return errors.New("an answer comes after one that is not there")
		}
		u.answers = append(u.answers, &record{subject: a.subject, choice: a.Choice, before: u.answers[a.After]})
	}
	if t.play, err = u.play(s.savedPlay); err != nil {
		return err
	}
	var pastErr, futureErr error
	t.history.past, pastErr = u.moments(s.Undo)
	t.history.future, futureErr = u.moments(s.Redo)
	return cmp.Or(pastErr, futureErr)
}

// saveReader holds what the parts of a save share.
type saveReader struct {
	seed         dice.Seed
	lastQuestion int
	answers      []*record // by place
}

func (u saveReader) moments(saved []savedMoment) (all []historyStep, err error) {
	for _, m := range saved {
		p, err := u.play(m.savedPlay)
		if m.Seat != nil {
			m.Seats = append(m.Seats, *m.Seat)
		}
		for _, s := range m.Seats {
			err = cmp.Or(err, s.check())
		}
		if err != nil {
			return nil, fmt.Errorf("in its history: %w", err)
		}
		all = append(all, historyStep{m.change, p})
	}
	return all, nil
}

func (u saveReader) play(s savedPlay) (play, error) {
	if s.Draws == nil {
		return play{}, errors.New("it does not say how many draws the dice have made")
	}
	p := play{position: dice.Position{Seed: u.seed, Draws: uint64(*s.Draws)}, mode: s.Dice}
	if w := s.Waiting; w != nil {
		if w.LastAnswer < 0 || w.LastAnswer >= len(u.answers) {
			return play{}, errors.New("the waiting command has an answer that is not there")
		}
		if err := w.check(u.lastQuestion); err != nil {
			return play{}, fmt.Errorf("the waiting command: %w", err)
		}
		p.waiting, w.answers = &w.waiting, u.answers[w.LastAnswer]
	}
	return p, nil
}

func (w *waiting) check(lastQuestion int) error {
	switch w.Command.Command.(type) {
	case fightCommand, Join, Resolve, Advance:
	default:
		return errors.New("it is missing, or is of a kind that cannot wait")
	}
	for _, m := range w.Modifiers {
		if err := m.Effect.Check(); err != nil {
			return err
		}
	}
	switch q := &w.Question; {
	case w.Told < 0 || w.Passed < 0:
		return errors.New("it has a negative count")
	case q.ID < 1 || q.ID > lastQuestion:
		return fmt.Errorf("question %d was never asked", q.ID)
	case (q.Dice != nil) != (q.Topic == TopicDice):
		return errors.New("its question's topic and dice do not agree")
	case q.Dice == nil && !slices.Contains(choiceIDs(q.Choices), q.Default):
		return errors.New("its question's default is not one of the choices")
	case q.Dice != nil && (q.Default != DefaultChoice || q.Dice.Count < 1 || q.Dice.Count > 4 || q.Dice.Sides < 0):
		return errors.New("its question is for dice that cannot be rolled")
	}
	return names.Check(w.Question.Topic)
}

// About what opening a save takes at its peak, in bytes, as measured on saves that
// fill the limits in different ways.
const (
	memoryPerByte   = 4
	memoryPerObject = 300 // a struct or a small map
	memoryPerVars   = 700 // more for a map of vars, whose entries are wide
	memoryPerValue  = 350 // of the setup and the state, which a fight copies; the history's are only kept
)

// checkRoom refuses a save that the process could not hold under a cap on its
// memory, since Go cannot recover from running out. fight is the number of
// values outside the history.
func checkRoom(data []byte, fight int) error {
	count := func(mark string) int64 { return int64(bytes.Count(data, []byte(mark))) }
	need := memoryPerByte*int64(len(data)) + memoryPerObject*count("{") + memoryPerVars*count(`"vars"`) + memoryPerValue*int64(fight)
	if canMap(need) {
		return nil
	}
	runtime.GC()
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	if more := need - int64(heap.HeapIdle); more <= 0 || canMap(more) {
		return nil
	}
	return fmt.Errorf("opening this save takes about %d MiB more memory, which the process may not have; raise its limit (ulimit -v)", need>>20)
}

// A valueCount is the number of values in the JSON that it is read from.
type valueCount int

func (n *valueCount) UnmarshalJSON(data []byte) error {
	*n += valueCount(strictjson.SizeOf(data).Values)
	return nil
}
