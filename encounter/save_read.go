package encounter

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/text"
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
	data, _ = text.Decode(data) // a save that is cut short still starts as one
	d := json.NewDecoder(bytes.NewReader(data))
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

func damaged(cause error) error {
	return fmt.Errorf("%w: %s", ErrDamagedSave, names.Printable(fmt.Sprintf("%.500s", cause)))
}

// errSaveForEncounter is the problem of a save that is loaded as an encounter.
var errSaveForEncounter = errors.New("this is a saved fight, not an encounter; resume it with fray play, or encounter.Open")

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
		return nil, damaged(fmt.Errorf(`it is no save at all, or has lost its start, {"format":%q`, saveMarker))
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
