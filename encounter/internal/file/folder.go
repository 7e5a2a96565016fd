package file

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/text"
	"github.com/frayrpg/fray/internal/yamldoc"
)

// A Folder is where an encounter's files are.
type Folder interface {
	Open(name string) (fs.File, error)
	// locate returns the name of the file that the file from calls ref, which
	// is written with slashes.
	locate(from, ref string) (string, error)
}

// FS is the Folder of a host, outside which no file may refer.
type FS struct{ fs.FS }

func (FS) locate(from, ref string) (string, error) {
	name := path.Join(path.Dir(from), ref)
	if path.IsAbs(ref) || !fs.ValidPath(name) {
		return "", errors.New("it is outside the encounter's folder")
	}
	return name, nil
}

// Disk is the Folder of the whole operating system.
type Disk struct{}

// Open implements [fs.FS].
func (Disk) Open(name string) (fs.File, error) { return os.Open(name) }

func (Disk) locate(from, ref string) (string, error) {
	if ref = filepath.FromSlash(ref); filepath.IsAbs(ref) {
		return filepath.Clean(ref), nil
	}
	return filepath.Join(filepath.Dir(from), ref), nil
}

// NoFolder is the Folder of an encounter that may refer to no file.
type NoFolder struct{}

var errNoFolder = errors.New("this encounter was given no folder to read from")

// Open implements [fs.FS].
func (NoFolder) Open(string) (fs.File, error)       { return nil, errNoFolder }
func (NoFolder) locate(_, _ string) (string, error) { return "", errNoFolder }

// files parses each file of an encounter once.
type files struct {
	folder Folder
	report *yamldoc.Report
	parsed map[string]*yamldoc.Node
	saves  map[string]bool // the files that turned out to be
	bytes  int
	missed int // files that were not there
}

// read returns the root of a file, which is nil if its faults are reported.
func (f *files) read(name string) (*yamldoc.Node, error) {
	if root, ok := f.parsed[name]; ok {
		return root, nil
	}
	if f.saves[name] {
		return nil, ErrSave
	}
	data, err := f.contents(name)
	if IsSave(data) { // even if it is too large for an encounter
		f.bytes -= len(data)
		f.saves[name] = true
		return nil, ErrSave
	}
	if err != nil {
		return nil, err
	}
	if f.parsed == nil {
		f.parsed = map[string]*yamldoc.Node{}
	}
	f.parsed[name] = f.report.Parse(name, data)
	return f.parsed[name], nil
}

// mostLookalikes is how many missing files have their folder searched.
const mostLookalikes = 10

// contents returns a file, or as much of it as was read.
func (f *files) contents(name string) ([]byte, error) {
	data, err := readAtMost(f.folder, name, yamldoc.MaxBytes-f.bytes+1)
	if f.bytes += len(data); f.bytes > yamldoc.MaxBytes {
		return data, fmt.Errorf("the limit is %d MiB for an encounter's files together", yamldoc.MaxBytes>>20)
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
func readAtMost(in Folder, name string, most int) ([]byte, error) {
	file, err := in.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder, not a file")
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(most)))
	return data, withoutPath(err)
}

// withoutPath drops the operation and path from err.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// follow calls read with the name of the file that ref names, relative to the
// file that holds ref, and reports any failure at ref.
func (f *files) follow(ref *yamldoc.Node, read func(name string) error) {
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

// ReadScript reads a file of the operating system, which may be as large as an encounter.
func ReadScript(path string) ([]byte, error) { return (&files{folder: Disk{}}).contents(path) }

// ReadSave returns up to most bytes of a file of the operating system.
func ReadSave(path string, most int) ([]byte, error) {
	data, err := readAtMost(Disk{}, path, most)
	if errors.Is(err, fs.ErrNotExist) {
		err = missingFile{lookalike(Disk{}, path)}
	}
	return data, err
}

// SaveMarker is the "format" of every save.
const SaveMarker = "fray-save"

// ErrSave is the problem of a save that is loaded as an encounter.
var ErrSave = errors.New("this is a saved fight, not an encounter; resume it with fray play, or open it as a save")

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
			return string(value) == `"`+SaveMarker+`"`
		}
	}
}

// missingFile is the error of a file that is not there.
type missingFile struct {
	hint string // from lookalike
}

func (m missingFile) Error() string { return "there is no such file" + m.hint }
func (missingFile) Unwrap() error   { return fs.ErrNotExist }

// hiddenEndings are what an editor adds to a name, and Windows then hides.
var hiddenEndings = []string{".txt", ".yaml", ".yml", ".json", ".lua"}

// lookalike ends the message about a missing file with the neighbor that was
// probably meant, or returns "". If its folder is missing, that is sought instead.
func lookalike(in Folder, name string) string {
	const mostNeighbors = 10_000
	dir, base := path.Split(filepath.ToSlash(name))
	dir = path.Clean(dir)
	file, err := in.Open(dir)
	if err != nil {
		if dir == "." || len(dir) >= len(name) {
			return ""
		}
		return lookalike(in, dir)
	}
	defer file.Close() //nolint:errcheck // it was only read
	listing, ok := file.(fs.ReadDirFile)
	if !ok {
		return ""
	}
	neighbors, _ := listing.ReadDir(mostNeighbors) // those that could be read will do
	slices.SortFunc(neighbors, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	for _, neighbor := range neighbors {
		if how := howItDiffers(neighbor.Name(), base); how != "" {
			return fmt.Sprintf(", but there is %q, %s", neighbor.Name(), how)
		}
	}
	return ""
}

// howItDiffers returns "" unless a file's name could be taken for the one wanted.
func howItDiffers(name, wanted string) string {
	alike := func(s string) bool { return strings.EqualFold(plan.Composed(s), plan.Composed(wanted)) }
	switch ending := path.Ext(name); {
	case name == wanted: // a link that leads nowhere
		return ""
	case plan.Composed(name) == plan.Composed(wanted):
		return "whose accents are encoded differently"
	case alike(name):
		return "which differs in case"
	case slices.Contains(hiddenEndings, strings.ToLower(ending)) && alike(strings.TrimSuffix(name, ending)):
		return "whose ending " + ending + " may be hidden"
	}
	return ""
}
