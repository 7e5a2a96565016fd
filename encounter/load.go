package encounter

import (
	"io/fs"

	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

// A Loader reads encounters under a host's house rules. The zero value plays by
// the book.
type Loader struct {
	// Fate is added to every Fate encounter, whose file may then name its
	// weapons, armor, tracks, situations and powers.
	Fate fate.House
	// Majestic is the same for Majestic encounters, with shields too.
	Majestic majestic.House
	// Mass is the same for battles. Their characters are under it, not Fate.
	Mass mass.House

	// Language loads the scripts that a file lists under `rules`, which come
	// after the houses above. With nil, a script is an error. See [Using].
	Language Language
	// Rules are scripts for every encounter, after those that its file lists.
	// In a save, each replaces the script of its name, if there is one.
	Rules []Script
	// Without leaves out scripts that the file lists. Each is named as it is
	// listed, by its path or by its last element, and must be in the list.
	// In a save it switches them off, and may name single rules too.
	Without []string

	// Options take the place of the file's. Of two with one name, the later counts.
	Options []Option
}

// Load is [Loader.Load] with no house rules.
func Load(fsys fs.FS, name string) (*Encounter, error) { return Loader{}.Load(fsys, name) }

// LoadFile is [Loader.LoadFile] with no house rules.
func LoadFile(path string) (*Encounter, error) { return Loader{}.LoadFile(path) }

// Parse is [Loader.Parse] with no house rules.
func Parse(name string, data []byte) (*Encounter, error) { return Loader{}.Parse(name, data) }

// Load reads the named file of fsys. The files that it refers to must be in
// fsys too. Any error is [Problems].
func (l Loader) Load(fsys fs.FS, name string) (*Encounter, error) {
	if fsys == nil {
		return l.open(file.NoFolder{}, name)
	}
	return l.open(file.FS{FS: fsys}, name)
}

// LoadFile reads a file of the operating system, which may refer to any other.
// For a stranger's file, use [Loader.Load]. Any error is [Problems].
func (l Loader) LoadFile(path string) (*Encounter, error) { return l.open(file.Disk{}, path) }

// Parse reads an encounter that refers to no other file. Problems call it by
// the given name. Any error is [Problems].
func (l Loader) Parse(name string, data []byte) (*Encounter, error) {
	if IsSave(data) {
		return nil, Problems{{File: name, Message: file.ErrSave.Error()}}
	}
	r := file.NewReader(file.NoFolder{}, fileSystems)
	return l.read(r, r.Report.Parse(name, data))
}

func (l Loader) open(in file.Folder, name string) (*Encounter, error) {
	r := file.NewReader(in, fileSystems)
	return l.read(r, r.Open(name))
}

// read reads the encounter at root, which is nil if r has reported its faults.
func (l Loader) read(r *file.Reader, root *document.Node) (*Encounter, error) {
	scripts := loadedScripts{language: l.Language, houses: l.houses()}
	if top, ok := file.Top(root); ok {
		before := r.Report.Errors()
		if r.ReadScripts(top.Get("rules"), l.Without, scripts.add) {
			for _, s := range l.Rules {
				scripts.add(plan.Script(s), r.Report.File(s.Name))
			}
		}
		// The combatants may name what a broken script defines.
		loaded := r.Report.Errors() == before && scripts.faults == nil
		system, options := top.Need("system", "an encounter"), top.Get("options")
		for _, o := range l.Options {
			options = options.With(o.Name, o.Value, r.Report.File(o.String()))
		}
		if r.Start(system, options, scripts.houses) && loaded {
			r.ReadLists(root.File(), top)
		}
	}
	problems := append(problemsOf(r.Report), scripts.faults...)
	if r.Report.Errors() > 0 || scripts.faults != nil {
		return nil, problems
	}
	return &Encounter{
		opening: r.Setup.Fight, scripts: scripts.all, warnings: problems, options: r.Setup.Options, combatants: r.Combatants, host: l,
	}, nil
}

// Limits on an encounter. Loading stops at the first that is passed.
// docs/encounters.md lists them all.
const (
	// MaxBytes is the most in all of an encounter's files together.
	MaxBytes = 8 << 20
	// MaxScripts is how many scripts `rules` may list.
	MaxScripts = 64
)

// An Option is one of an encounter's options as a file would give it, such as
// "maneuvers" and "banked".
type Option struct{ Name, Value string }

// String returns "name=value", which is what problems call the option.
func (o Option) String() string { return o.Name + "=" + o.Value }
