package encounter

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// An Encounter is a file, or Go values, that has been read and checked. It never changes, so
// goroutines may share it. It comes from a [Loader]: the methods of a zero one
// return an error if they can, and otherwise a zero value.
type Encounter struct {
	opening  *rules.Fight // only ever cloned
	scripts  []Script
	warnings Problems

	// What a plan is made of.
	options    plan.Options
	combatants []plan.Combatant
	scene      []string
	host       Loader
}

var errZeroEncounter = errors.New("an encounter comes from Load, LoadFile or Parse")

// System returns the name of the rule system, such as "fate".
func (e *Encounter) System() string {
	if e.opening == nil {
		return ""
	}
	return e.opening.System()
}

// Scripts returns the scripts that its fights are under, in the order in which
// they apply: the file's, and then the loader's.
func (e *Encounter) Scripts() []Script { return slices.Clone(e.scripts) }

// Warnings returns what the file allows but its writer probably did not mean.
func (e *Encounter) Warnings() Problems { return slices.Clone(e.warnings) }

// NewFight returns a fight that has not begun, and is independent of every
// other. Its system's FightOf, such as fate.FightOf, gives the typed fight.
func (e *Encounter) NewFight(roller *dice.Roller) (*rules.Fight, error) {
	if e.opening == nil {
		return nil, errZeroEncounter
	}
	fight := e.opening.Clone()
	if err := fight.SetRoller(roller); err != nil {
		return nil, err
	}
	return fight, nil
}

// A Problem is something wrong at one place in a file.
type Problem struct {
	File string `json:"file"`
	// Line and Column count from 1, and are 0 if it concerns the whole file.
	// A problem in a script has no column.
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	// Warning means that the file can be used all the same.
	Warning bool `json:"warning"`
}

// String returns one line that is safe to print, such as
//
//	ambush.yaml:7:13: unknown weapon "swrod"; did you mean "sword"?
func (p Problem) String() string {
	place := cmp.Or(p.File, `""`)
	if p.Line > 0 {
		place = fmt.Sprintf("%s:%d", place, p.Line)
	}
	if p.Column > 0 {
		place = fmt.Sprintf("%s:%d", place, p.Column)
	}
	if p.Warning {
		place += ": warning"
	}
	return names.Printable(place + ": " + p.Message)
}

// Problems is the error of every load that fails. It holds the warnings too,
// in the order of files and lines.
type Problems []Problem

// Error returns one problem a line.
func (ps Problems) Error() string { return strings.Join(mapped(ps, Problem.String), "\n") }

func problemsOf(report *yamldoc.Report) Problems {
	return mapped(report.Problems(), func(p yamldoc.Problem) Problem { return Problem(p) })
}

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
	// Reload, unless it is nil, takes the place of Language for a script that the fight
	// has run before, as when a save is opened. It is for loading without printing:
	//
	//	encounter.Loader{Language: encounter.Using(host.Load), Reload: encounter.Using(host.Quiet().Load)}
	//
	// An encounter and its tables keep what they have loaded, and seldom need either again.
	Reload Language
	// Rules are scripts for every encounter, after those that its file lists.
	// In a save, each replaces the script of its name, if there is one.
	Rules []Script
	// Without leaves out scripts that the file lists. Each is named as it is
	// listed, by its path or by its last element, and must be in the list.
	// In a save it switches them off, and may name single rules too.
	Without []string

	// Options change the file's options and combatants. Of two with one name, the later counts.
	Options []Option

	loaded scriptCache // of one encounter or table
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
func (l Loader) read(r *file.Reader, root *yamldoc.Node) (*Encounter, error) {
	r.OpenSave = l.openForFrom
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
			if value := r.Report.Value(o.String(), o.Value); strings.Contains(o.Name, ".") {
				r.Set(o.Name, value)
			} else {
				options = options.With(o.Name, value)
			}
		}
		if r.Start(system, options, scripts.houses) && loaded {
			r.ReadLists(root.File(), top)
		}
	}
	problems := append(problemsOf(r.Report), scripts.faults...)
	if r.Report.Errors() > 0 || scripts.faults != nil {
		return nil, problems
	}
	l.loaded = scripts.cache()
	return &Encounter{
		opening: r.Setup.Fight, scripts: scripts.all, warnings: problems, options: r.Setup.Options, combatants: r.Combatants,
		scene: r.Scene, host: l,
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

// An Option takes the place of a value in an encounter's file. Its name is one of
// the file's options, such as "maneuvers", or a combatant's name and keys with dots
// between them, such as "Guard.count" or "Jin.skills.Melee". Its value is as the file
// would give it, such as "banked", "Good" or "[sword, dagger]".
type Option struct{ Name, Value string }

// String returns "name=value", which is what problems call the option.
func (o Option) String() string { return o.Name + "=" + o.Value }
