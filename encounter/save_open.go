package encounter

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/frayrpg/fray/internal/names"
)

var (
	// ErrDamagedSave is the error of data that is not a sound save.
	ErrDamagedSave = errors.New("the save is damaged")
	// ErrNewerSave is the error of a save in a format beyond [SaveVersion].
	ErrNewerSave = errors.New("the save is from a newer version of Fray")
)

// IsSave reports whether data is meant for a save, sound or not, and so is no
// encounter file.
func IsSave(data []byte) bool {
	d := json.NewDecoder(bytes.NewReader(saveText(data)))
	if open, _ := d.Token(); open != json.Delim('{') {
		return false
	}
	for {
		var value json.RawMessage
		key, err := d.Token()
		if err != nil || d.Decode(&value) != nil {
			return false
		}
		if key == "format" {
			return string(value) == `"`+saveMarker+`"`
		}
	}
}

// saveText returns data as UTF-8 with no byte-order mark.
func saveText(data []byte) []byte {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return data
	}
	return text
}

// Open is [Loader.Open] with no house rules.
func Open(data []byte) (*Table, error) { return Loader{}.Open(data) }

// OpenFile is [Loader.OpenFile] with no house rules.
func OpenFile(path string) (*Table, error) { return Loader{}.OpenFile(path) }

// OpenFile is [Loader.Open] for a file of the operating system, which it only reads.
func (l Loader) OpenFile(path string) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(file, MaxSaveBytes+1))
	if err != nil {
		return nil, err
	}
	t, err := l.Open(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", names.Printable(path), err)
	}
	return t, nil
}

// Open returns the table that [Table.Save] wrote. It starts from the saved state
// and replays no log. Only a command that waits is run again, to see that its
// question still holds: see [Table.Opening].
//
// The save holds its scripts, so l needs a Language for them, and the same Go
// houses as before. l.Rules add scripts or replace those of the same name, and
// l.Without switches scripts or named rules off; vars are kept. l.Options are
// refused, as a fight keeps its own.
//
// The error matches [ErrNewerSave] or [ErrDamagedSave], or holds the [Problems]
// of a script that does not load.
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
	host := Loader{Fate: l.Fate, Majestic: l.Majestic, Mass: l.Mass, Language: l.Language}
	t, err := newTable(host, s.Setup, s.HistoryLimit)
	if _, ofScripts := errors.AsType[Problems](err); ofScripts {
		return nil, withWayOut(err)
	}
	if err == nil {
		err = t.load(s)
	}
	if err != nil {
		return nil, damaged(err)
	}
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

func damaged(cause error) error {
	return fmt.Errorf("%w: %s", ErrDamagedSave, names.Printable(fmt.Sprintf("%.500s", cause)))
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

func readSave(data []byte) (*savedTable, error) {
	if len(data) > MaxSaveBytes {
		return nil, damaged(fmt.Errorf("it is larger than the limit of %d MiB", MaxSaveBytes>>20))
	}
	if !IsSave(data) {
		return nil, damaged(fmt.Errorf(`it is no save at all, or has lost its start, {"format":%q`, saveMarker))
	}
	var head saveHead
	data = saveText(data)
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged(jsonFault(data, err))
	}
	switch {
	case head.Version > SaveVersion:
		return nil, fmt.Errorf("%w: it is in format %d, and this version reads up to %d", ErrNewerSave, head.Version, SaveVersion)
	case head.Version < 1:
		return nil, damaged(errors.New("it has no version"))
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
