package session

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
)

// A SaveFile is where a fight is kept. It overwrites nothing but what it has
// itself opened or written, so two sittings cannot spoil each other's fight.
type SaveFile struct {
	Path   string
	ours   fs.FileInfo // as it was last seen; nil if it has not been
	behind bool
}

// NewSaveFile returns a save that has yet to be written.
func NewSaveFile(path string) *SaveFile { return &SaveFile{Path: path} }

// Open resumes the fight that the file holds.
func (f *SaveFile) Open(l encounter.Loader) (*encounter.Table, error) {
	f.look()
	return l.OpenFile(f.Path)
}

func (f *SaveFile) look() {
	if info, err := os.Stat(f.Path); err == nil {
		os.SameFile(info, info) // on Windows this reads its identity, while it is still this file's
		f.ours = info
	}
}

// Current reports whether the file holds the fight as it now is.
func (f *SaveFile) Current() bool { return f.ours != nil && !f.behind }

// Behind reports whether the last Write failed.
func (f *SaveFile) Behind() bool { return f.behind }

// Is reports whether path names this file.
func (f *SaveFile) Is(path string) bool {
	other, err := os.Stat(path)
	return filepath.Clean(path) == filepath.Clean(f.Path) || err == nil && f.ours != nil && os.SameFile(other, f.ours)
}

// Write saves the table.
func (f *SaveFile) Write(t *encounter.Table) error {
	f.behind = true
	err := f.mayWrite()
	if err == nil {
		err = WriteSave(t, f.Path)
	}
	if err != nil {
		return fmt.Errorf("cannot save to %s: %w", names.Path(f.Path), err)
	}
	f.look()
	f.behind = false
	return nil
}

func (f *SaveFile) mayWrite() error {
	switch now, err := os.Stat(f.Path); {
	case err != nil:
	case now.IsDir():
		return errors.New("it is a folder, and the save needs a file's name")
	case f.ours == nil:
		return errors.New("it already exists, and only the save in use is ever overwritten")
	case !os.SameFile(now, f.ours) || !now.ModTime().Equal(f.ours.ModTime()) || now.Size() != f.ours.Size():
		return errors.New("another program has changed it, so it is not overwritten")
	}
	return nil
}

// WriteSave is [encounter.Table.SaveFile], but its error is only the cause, and
// speaks neither of path nor of the temporary file that is written first.
func WriteSave(t *encounter.Table, path string) error {
	err := t.SaveFile(path)
	if err == nil {
		return nil
	}
	if info, missing := os.Stat(filepath.Dir(path)); errors.Is(missing, fs.ErrNotExist) || missing == nil && !info.IsDir() {
		return errors.New("there is no such folder")
	}
	trial, refused := os.CreateTemp(filepath.Dir(path), filepath.Base(path))
	if failure, ok := errors.AsType[*fs.PathError](refused); ok {
		return fmt.Errorf("the file cannot be made: %w", failure.Err)
	} else if refused == nil {
		_ = errors.Join(trial.Close(), os.Remove(trial.Name())) // the first failure is the one to tell
	}
	return cmp.Or(errors.Unwrap(err), err)
}

// CatchUp tries again if the last Write failed.
func (f *SaveFile) CatchUp(t *encounter.Table) error {
	if !f.behind {
		return nil
	}
	return f.Write(t)
}

// SetAside renames the file, as "ambush.save.json" to "ambush.save.1.json" or
// the first such name that is free, and returns that.
func (f *SaveFile) SetAside() (string, error) {
	extension := filepath.Ext(f.Path)
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.%d%s", f.Path[:len(f.Path)-len(extension)], n, extension)
		if _, err := os.Lstat(aside); err != nil {
			f.ours = nil
			if err := os.Rename(f.Path, aside); err != nil {
				return "", fmt.Errorf("cannot rename %s to %s: %w", names.Path(f.Path), names.Path(aside), document.Cause(err))
			}
			return aside, nil
		}
	}
}
