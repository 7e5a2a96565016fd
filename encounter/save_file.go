package encounter

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/safefile"
)

// OpenFile is [Loader.OpenFile] with no house rules.
func OpenFile(path string) (*Table, error) { return Loader{}.OpenFile(path) }

// OpenFile is [Loader.Open] for a file of the operating system, which it only
// reads. If there is no such file, the error matches [fs.ErrNotExist].
func (l Loader) OpenFile(path string) (*Table, error) {
	var t *Table
	data, err := readAtMost(disk{}, path, MaxSaveBytes+1)
	if err == nil {
		t, err = l.Open(data)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = missingFile{lookalike(disk{}, path)}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", names.Path(path), err)
	}
	return t, nil
}

// SaveFile writes [Table.Save] to a file of the operating system, atomically: a
// failure leaves the old file whole. A file that is there keeps its permissions,
// and a new one is for its owner alone. A symbolic link is followed, even to a
// file that is not there yet. A read-only file is refused.
func (t *Table) SaveFile(path string) error {
	data, err := t.Save()
	if err != nil {
		return err
	}
	if _, err := safefile.Write(path, data, safefile.Private, nil); err != nil {
		return fmt.Errorf("cannot save to %s: %w", names.Path(path), err)
	}
	return nil
}
