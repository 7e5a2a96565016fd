package encounter

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/frayrpg/fray/internal/document"
)

// A folder is where an encounter's files are.
type folder interface {
	Open(name string) (fs.File, error)
	// locate returns the name of the file that the file from calls ref, which
	// is written with slashes.
	locate(from, ref string) (string, error)
}

type hostFolder struct{ fs.FS }

func (hostFolder) locate(from, ref string) (string, error) {
	name := path.Join(path.Dir(from), ref)
	if path.IsAbs(ref) || !fs.ValidPath(name) {
		return "", errors.New("it is outside the encounter's folder")
	}
	return name, nil
}

type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

func (disk) locate(from, ref string) (string, error) {
	if ref = filepath.FromSlash(ref); filepath.IsAbs(ref) {
		return filepath.Clean(ref), nil
	}
	return filepath.Join(filepath.Dir(from), ref), nil
}

type noFolder struct{}

var errNoFolder = errors.New("this encounter was given no folder to read from")

func (noFolder) Open(string) (fs.File, error)       { return nil, errNoFolder }
func (noFolder) locate(_, _ string) (string, error) { return "", errNoFolder }

// files parses each file of an encounter once.
type files struct {
	folder folder
	report *document.Report
	parsed map[string]*document.Node
	bytes  int
	missed int // files that were not there
}

// read returns the root of a file, which is nil if its faults are reported.
func (f *files) read(name string) (*document.Node, error) {
	if root, ok := f.parsed[name]; ok {
		return root, nil
	}
	data, err := f.contents(name)
	if IsSave(data) { // even if it is too large for an encounter
		return nil, errSaveForEncounter
	}
	if err != nil {
		return nil, err
	}
	if f.parsed == nil {
		f.parsed = map[string]*document.Node{}
	}
	f.parsed[name] = f.report.Parse(name, data)
	return f.parsed[name], nil
}

// mostLookalikes is how many missing files have their folder searched.
const mostLookalikes = 10

// contents returns a file, or as much of it as was read.
func (f *files) contents(name string) ([]byte, error) {
	data, err := readAtMost(f.folder, name, MaxBytes-f.bytes+1)
	if f.bytes += len(data); f.bytes > MaxBytes {
		return data, fmt.Errorf("the limit is %d MiB for an encounter's files together", MaxBytes>>20)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return data, err
	}
	if f.missed++; f.missed > mostLookalikes {
		return nil, missingFile{}
	}
	return nil, missingFile{lookalike(f.folder, name)}
}

// readAtMost returns the start of a file. Its error leaves out the file's name.
func readAtMost(in folder, name string, most int) ([]byte, error) {
	file, err := in.Open(name)
	if err != nil {
		return nil, plainly(err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder, not a file")
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(most)))
	return data, plainly(err)
}

// plainly drops the operation and path from err.
func plainly(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// follow calls read with the name of the file that ref names, relative to the
// file that holds ref, and reports any failure at ref.
func (f *files) follow(ref *document.Node, read func(name string) error) {
	text, ok := ref.Text()
	if !ok {
		return
	}
	name, err := f.folder.locate(ref.File(), strings.ReplaceAll(text, `\`, "/"))
	if err == nil {
		err = read(name)
	}
	if err != nil {
		ref.Errorf("cannot read %q: %v", text, err)
	}
}
