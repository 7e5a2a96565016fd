package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/safefile"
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
	f.ours, _ = safefile.Stat(f.Path) // opening it says what is wrong
	return l.OpenFile(f.Path)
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
	var written fs.FileInfo
	data, err := t.Save()
	if err == nil {
		written, err = safefile.Write(f.Path, data, safefile.Private, f.mayReplace)
	}
	if err != nil {
		return fmt.Errorf("cannot save to %s: %w", names.Path(f.Path), err)
	}
	f.ours, f.behind = written, false
	return nil
}

func (f *SaveFile) mayReplace(now fs.FileInfo) error {
	switch {
	case f.ours == nil:
		return errors.New("it already exists, and only the save in use is ever overwritten")
	case !os.SameFile(now, f.ours) || !now.ModTime().Equal(f.ours.ModTime()) || now.Size() != f.ours.Size():
		return errors.New("another program has changed it, so it is not overwritten")
	}
	return nil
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
	aside, err := safefile.SetAside(f.Path)
	if err != nil {
		return "", fmt.Errorf("cannot rename %s: %w", names.Path(f.Path), err)
	}
	f.ours = nil
	return aside, nil
}
