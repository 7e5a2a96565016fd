package encounter

import (
	"io/fs"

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
		return l.open(noFolder{}, name)
	}
	return l.open(hostFolder{fsys}, name)
}

// LoadFile reads a file of the operating system, which may refer to any other.
// For a stranger's file, use [Loader.Load]. Any error is [Problems].
func (l Loader) LoadFile(path string) (*Encounter, error) { return l.open(disk{}, path) }

// Parse reads an encounter that refers to no other file. Problems call it by
// the given name. Any error is [Problems].
func (l Loader) Parse(name string, data []byte) (*Encounter, error) {
	if IsSave(data) {
		return nil, Problems{{File: name, Message: errSaveForEncounter.Error()}}
	}
	r := l.begin(noFolder{})
	return r.finish(r.report.Parse(name, data))
}

func (l Loader) open(in folder, name string) (*Encounter, error) {
	r := l.begin(in)
	root, err := r.files.read(name)
	r.report.File(name).Check(err)
	return r.finish(root)
}

// A reading is one encounter on its way in.
type reading struct {
	host   Loader // as it was given
	loader Loader // with the scripts in its houses
	report *document.Report
	files  files

	scripts []Script
	faults  Problems // of the scripts

	setup
	options tableRules
	members []member
	joining *stage // whose fight the entries are for, or nil for a file
	list    list   // the one being read
	roster  roster
	trail   []string // the files whose `from` is being followed
	follows int
	values  int
	stopped bool // by a limit
}

func (l Loader) begin(in folder) *reading {
	report := new(document.Report)
	return &reading{host: l, loader: l, report: report, files: files{folder: in, report: report}}
}

func (r *reading) finish(root *document.Node) (*Encounter, error) {
	if root != nil {
		r.readEncounter(root)
	}
	if r.report.Errors() > 0 || r.faults != nil {
		return nil, append(problemsOf(r.report), r.faults...)
	}
	return &Encounter{
		opening: r.fight, scripts: r.scripts, warnings: problemsOf(r.report), options: r.options, members: r.members, host: r.host,
	}, nil
}

func (r *reading) readEncounter(root *document.Node) {
	if !root.IsMapping() {
		root.Errorf(`this is not an encounter, which starts with "system: fate" and lists its "combatants:"`)
		return
	}
	top := root.Fields("system", "options", "rules", "combatants", "units")
	loaded := r.readScripts(top.Get("rules"))
	if !r.chooseSystem(top.Need("system", "an encounter"), r.overridden(top.Get("options"))) || !loaded {
		return // the combatants may name what a broken script defines
	}
	r.refuseUnits(top)
	r.trail = []string{root.File()}
	required := top.Need(r.lists[0].listKey, "a "+r.fight.System()+" encounter")
	for _, r.list = range r.lists {
		r.readCombatants(top.Get(r.list.listKey), nil)
	}
	if required != nil && r.report.Errors() == 0 {
		r.roster.review(required.Place, r.fight)
	}
}

// refuseUnits reports a file's "units" unless the system has them.
func (r *reading) refuseUnits(top document.Fields) {
	if given := top.Get("units"); given != nil && r.lists[0].kind != units {
		given.Errorf(`a %s encounter has no "units", only "combatants"; units are for "system: mass"`, r.fight.System())
	}
}
