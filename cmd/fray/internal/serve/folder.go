package serve

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/safefile"
)

// A servedFolder is all that requests may read and write. Neither ".." nor a
// link leads out of it. A nil one refuses every path.
type servedFolder struct{ root *os.Root }

func openServedFolder(dir string) (*servedFolder, error) {
	var root *os.Root
	full, err := filepath.Abs(dir)
	if err == nil {
		root, err = os.OpenRoot(full)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot serve the folder %q: %w", cmp.Or(dir, "."), safefile.Cause(err))
	}
	return &servedFolder{root}, nil
}

// locate returns the name within f of a request's path, which may be absolute.
func (f *servedFolder) locate(file string) (string, error) {
	if f == nil {
		return "", refuse(codeFile, "cannot use %.200q: this server was started with --no-files", file)
	}
	name := filepath.FromSlash(strings.ReplaceAll(file, `\`, "/"))
	if filepath.IsAbs(name) {
		name, _ = filepath.Rel(f.root.Name(), name) // "" if there is no way
	}
	switch {
	case file == "":
		return "", refuse(codeBadRequest, `"file" is empty`)
	case strings.ContainsFunc(file, unicode.IsControl): // as in "foes\troll.yaml"
		return "", refuse(codeFile, "cannot use %.200q: it holds a control character; %s", file, backslashHint)
	case !filepath.IsLocal(name):
		return "", refuse(codeFile, "cannot use %.200q: it is outside the server's folder, which --dir sets", file)
	}
	return filepath.ToSlash(filepath.Clean(name)), nil
}

// find is locate for a file that must be there.
func (f *servedFolder) find(file string) (string, error) {
	name, err := f.locate(file)
	if err != nil {
		return "", err
	}
	if err := ordinary(f.root.Stat(name)); err != nil {
		return "", refuse(codeFile, "cannot read %.200q: %v", file, safefile.Cause(err))
	}
	return name, nil
}

// Open implements [fs.FS].
func (f *servedFolder) Open(name string) (fs.File, error) {
	if err := ordinary(f.root.Stat(name)); err != nil {
		return nil, err
	}
	return f.root.FS().Open(name)
}

// ordinary refuses a folder, and a pipe or a device, which might never answer.
func ordinary(info fs.FileInfo, err error) error {
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not an ordinary file")
	}
	return err
}

func (f *servedFolder) read(file string, limit int64) (name string, data []byte, err error) {
	if name, err = f.find(file); err != nil {
		return "", nil, err
	}
	opened, err := f.Open(name)
	if err == nil {
		defer opened.Close() //nolint:errcheck // it was only read
		data, err = io.ReadAll(io.LimitReader(opened, limit+1))
	}
	switch {
	case err != nil:
		return "", nil, refuse(codeFile, "cannot read %.200q: %v", file, safefile.Cause(err))
	case int64(len(data)) > limit:
		return "", nil, refuse(codeTooLarge, "cannot read %.200q: the limit is %d MiB", file, limit>>20)
	}
	return name, data, nil
}

// save writes a table atomically, where there is nothing or a save.
func (f *servedFolder) save(file string, table *encounter.Table) error {
	name, err := f.locate(file)
	if err != nil {
		return err
	}
	data, err := table.Save()
	if err == nil {
		err = f.confines(name)
	}
	if err == nil {
		_, err = safefile.Write(filepath.Join(f.root.Name(), name), data, safefile.Private, func(old fs.FileInfo) error {
			if _, text, err := f.read(name, encounter.MaxSaveBytes); old.Size() > 0 && (err != nil || !encounter.IsSave(text)) {
				return errors.New("it would replace a file that is not a save")
			}
			return nil
		})
	}
	if err != nil {
		return refuse(codeFile, "cannot save to %.200q: %v", file, safefile.Cause(err))
	}
	return nil
}

// confines refuses a name that leads out of f, or that is a link and so might.
func (f *servedFolder) confines(name string) error {
	if _, err := f.root.Stat(path.Dir(name)); errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such folder")
	}
	if err := ordinary(f.root.Lstat(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
