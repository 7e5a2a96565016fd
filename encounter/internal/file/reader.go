// Package file reads encounter files, and the entries of those who join a fight, into
// the combatants of a plan. It reports all that is wrong in one reading. Each system's
// keys are in a file of its name.
package file

import (
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
)

// A System is a rule system whose encounters can be read.
type System interface {
	plan.System
	Format() Format
}

// A Format is a system's keys in a file.
type Format struct {
	// Options reads a file's, which may be nil, and fills in the defaults.
	Options func(*yamldoc.Node) plan.Options
	// lists returns those of an encounter in their order. A file must have the first.
	lists func(plan.Houses) []list
	// ladder is the one that is read if neither the file nor the house has another.
	ladder ladder.Ladder
	// characters is the kind of those who are not units.
	characters *kind
}

// HasUnits reports whether the system's fights do.
func (f Format) HasUnits() bool { return f.lists(plan.Houses{})[0].kind == units }

// A list is one of an encounter's lists of those who fight.
type list struct {
	*kind
	// read reads an entry and reports its faults. The combatant has no name yet.
	read func(e entry, t common) plan.Combatant
}

// A Reader reads one encounter, or one entry that joins a fight.
type Reader struct {
	Report *yamldoc.Report
	// Setup and Combatants are what has been read. They are whole if Report has no error.
	Setup      plan.Setup
	Combatants []plan.Combatant
	Scene      []string // its aspects
	// OpenSave reads a save that "from" names. With nil, "from" is refused.
	OpenSave func(data []byte) (Saved, error)

	systems []System
	files   files
	joining *plan.Setup // the fight that the entries are for, or nil for a file
	lists   []list
	list    list          // the one being read
	usual   ladder.Ladder // the system's
	ratings *ratings      // of the file being read
	roster  roster
	trail   []string // the files whose `from` is being followed
	follows int
	values  int
	stopped bool // by a limit

	placed, unplaced *mention // the first who has a place, and the first who has none
	options          *yamldoc.Node

	saves      map[string]*yamldoc.Node // their parties, by file
	removed    map[string][]string      // from the fights of those
	savedBytes int
	carried    bool // the file being read is a party's

	settings         []*setting
	settable         []settable
	encounterRatings *ratings
}

// NewReader returns a reader of the files in a folder, for any of some systems.
func NewReader(in Folder, systems []System) *Reader {
	report := new(yamldoc.Report)
	return &Reader{Report: report, systems: systems, files: files{folder: in, report: report, saves: map[string]bool{}}}
}

// Open returns the root of a file, or nil if its faults are reported.
func (r *Reader) Open(name string) *yamldoc.Node {
	root, err := r.files.read(name)
	r.Report.File(name).Check(err)
	return root
}

// Top returns the keys of an encounter, unless root is nil or no encounter.
func Top(root *yamldoc.Node) (top yamldoc.Fields, ok bool) {
	if root.IsMapping() {
		top = root.Fields("system", "options", "rules", "scene", "combatants", "units", "format")
		top.Get("format").Choice("format", []string{partyMarker})
		return top, true
	}
	if root != nil {
		root.Errorf(`this is not an encounter, which starts with "system: fate" and lists its "combatants:"`)
	}
	return top, false
}

// ReadScripts calls add with each script that is listed and is not among without.
// It reports false if there are too many to read.
func (r *Reader) ReadScripts(listed *yamldoc.Node, without []string, add func(s plan.Script, namedAt yamldoc.Place)) bool {
	refs := listed.Items()
	if len(refs) > plan.MaxListedScripts {
		listed.Errorf("this lists %d scripts; the limit is %d", len(refs), plan.MaxListedScripts)
		return false
	}
	for _, ref := range r.kept(refs, without) {
		if !isOneName(ref) {
			continue
		}
		r.files.follow(ref, func(name string) error {
			source, err := r.files.contents(name)
			if err == nil {
				add(plan.Script{Name: name, Source: string(source)}, ref.Place)
			}
			return err
		})
	}
	return true
}

// kept returns those of a file's scripts that are not among without.
func (r *Reader) kept(refs []*yamldoc.Node, without []string) []*yamldoc.Node {
	kept := slices.Clone(refs)
	for _, name := range without {
		named := func(ref *yamldoc.Node) bool { return r.namesScript(name, ref) }
		if !slices.ContainsFunc(refs, named) {
			var listed []string
			for _, ref := range refs {
				listed = append(listed, ref.String())
			}
			r.Report.File(name).Errorf("cannot be left out, as it is not among the encounter's rules%s", names.Hint(name, listed))
		}
		kept = slices.DeleteFunc(kept, named)
	}
	return kept
}

func (r *Reader) namesScript(name string, ref *yamldoc.Node) bool {
	clean := func(p string) string { return path.Clean(strings.ReplaceAll(strings.TrimSpace(p), `\`, "/")) }
	name, listed := clean(name), clean(ref.String())
	found, err := r.files.folder.locate(ref.File(), listed)
	return name == listed || name == path.Base(listed) || err == nil && name == filepath.ToSlash(found)
}

// Start sets up an empty fight of the system that is named, and reports whether it could.
func (r *Reader) Start(name, options *yamldoc.Node, h plan.Houses) bool {
	system := r.systemNamed(name)
	if system == nil {
		return false
	}
	r.options = options
	o := system.Format().Options(options)
	ladderName, named, namedAt := namedLadder(options)
	o.Ladder = ladderName
	h, err := WithLadder(h, ladderName)
	if err == nil {
		err = r.start(system, h, o)
	}
	if err != nil {
		name.Errorf("the house rules cannot be used: %v", err)
		return false
	}
	if namedAt != nil && !reflect.DeepEqual(named, r.ratings.Ladder) {
		namedAt.Warnf("the house rules have a ladder of their own, which the fight will use; only this file's words are read by %s", ladderName)
		r.ratings.Ladder = named
	}
	return true
}

func (r *Reader) start(system System, h plan.Houses, o plan.Options) (err error) {
	if r.Setup, err = plan.Start(system, h, o); err == nil {
		format := system.Format()
		r.lists, r.usual, r.ratings = format.lists(h), format.ladder, ratingsOf(r.Setup.Fight, format.ladder)
	}
	return err
}

// systemNamed returns nil if n names none.
func (r *Reader) systemNamed(n *yamldoc.Node) System {
	var known []string
	for _, s := range r.systems {
		known = append(known, s.Name())
	}
	if i, ok := n.Choice("system", known); ok {
		return r.systems[i]
	}
	return nil
}

// ReadLists fills the fight that has been started, from the lists of the named file.
func (r *Reader) ReadLists(name string, top yamldoc.Fields) {
	r.refuseUnits(top)
	r.trail, r.encounterRatings = []string{name}, r.ratings
	r.carried = top.Get("format") != nil
	r.readScene(top.Get("scene"))
	required := top.Need(r.lists[0].listKey, "a "+r.Setup.Fight.System()+" encounter")
	for _, r.list = range r.lists {
		r.readCombatants(top.Get(r.list.listKey), nil)
	}
	if r.Report.Errors() == 0 {
		r.reportUnusedSettings()
	}
	r.reviewField()
	if required != nil && r.Report.Errors() == 0 {
		r.roster.review(required.Place, r.Setup.Fight)
	}
}

func (r *Reader) readScene(n *yamldoc.Node) {
	if n == nil {
		return
	}
	if !n.IsMapping() {
		n.Expected("a scene, such as {aspects: [Thick smoke]}")
		return
	}
	sound := n.Watch()
	if r.Scene = readAspects(n.Fields("aspects").Get("aspects")); sound() {
		n.Check(r.Setup.SetScene(r.Scene))
	}
}

// refuseUnits reports a file's "units" unless the system has them.
func (r *Reader) refuseUnits(top yamldoc.Fields) {
	if given := top.Get("units"); given != nil && r.lists[0].kind != units {
		given.Errorf(`a %s encounter has no "units", only "combatants"; units are for "system: mass"`, r.Setup.Fight.System())
	}
}

// startBeside has r read the units or the characters of a fight. It puts them in an
// empty fight under the same rules, which finds all that the real one would refuse.
func (r *Reader) startBeside(system System, s *plan.Setup, unit bool) error {
	if err := r.start(system, s.Houses, s.Options); err != nil {
		return err
	}
	r.joining, r.list, r.roster.size = s, r.lists[len(r.lists)-1], len(s.Taken)
	if unit {
		if r.list = r.lists[0]; r.list.kind != units {
			return fmt.Errorf("a %s fight has no units; they belong in battles, which are \"system: mass\"", s.System.Name())
		}
	}
	return nil
}

// ReadNewcomers reads an entry, a list or a party for a fight of a system.
func (r *Reader) ReadNewcomers(system System, joining *plan.Setup, entry []byte, unit bool) error {
	if err := r.startBeside(system, joining, unit); err != nil {
		return err
	}
	root := r.Report.Parse("entry", entry)
	if root == nil {
		return nil
	}
	if r.carried = isParty(root); r.carried {
		r.readCombatants(r.combatantsIn(root), nil)
	} else {
		r.readCombatants(root, nil)
	}
	if len(r.Combatants) == 0 && r.Report.Errors() == 0 {
		root.Errorf("nobody is given to join")
	}
	return nil
}
