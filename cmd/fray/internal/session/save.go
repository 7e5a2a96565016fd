package session

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frayrpg/fray/encounter"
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
	switch now, err := os.Stat(f.Path); {
	case err != nil:
	case f.ours == nil:
		return fmt.Errorf("cannot save to %s: it already exists", f.Path)
	case !os.SameFile(now, f.ours) || !now.ModTime().Equal(f.ours.ModTime()) || now.Size() != f.ours.Size():
		return fmt.Errorf("cannot save to %s: another program has changed it", f.Path)
	}
	if err := t.SaveFile(f.Path); err != nil {
		return err
	}
	f.look()
	f.behind = false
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
	extension := filepath.Ext(f.Path)
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.%d%s", f.Path[:len(f.Path)-len(extension)], n, extension)
		if _, err := os.Lstat(aside); err != nil {
			f.ours = nil
			return aside, os.Rename(f.Path, aside)
		}
	}
}
