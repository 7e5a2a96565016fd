package encounter

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A Script is a file of house rules.
type Script struct {
	Name   string `json:"name"` // what errors call it
	Source string `json:"source"`
}

// ReadScript reads a file of the operating system. Any error is [Problems].
func ReadScript(path string) (Script, error) {
	data, err := file.ReadScript(path)
	if err != nil {
		return Script{}, Problems{{File: path, Message: err.Error()}}
	}
	return Script{path, string(data)}, nil
}

// Same reports whether two scripts are one file, perhaps reached by two paths.
func (s Script) Same(other Script) bool {
	return s.Source == other.Source && filepath.Base(s.Name) == filepath.Base(other.Name)
}

// Problems places the error of a [Language] in the script.
func (s Script) Problems(err error) (all Problems) {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			all = append(all, s.Problems(each)...)
		}
		if all != nil {
			return all
		}
	}
	p := Problem{File: s.Name, Message: err.Error()}
	if rest, ok := strings.CutPrefix(p.Message, s.Name+":"); ok {
		p.Message = strings.TrimSpace(rest)
		digits, message, _ := strings.Cut(rest, ": ")
		if line, err := strconv.Atoi(digits); err == nil {
			p.Line, p.Message = line, message
		}
	}
	p.Message = names.Printable(p.Message)
	return Problems{p}
}

const noLanguage = "cannot use %q: this program loads no scripts, as its encounter.Loader has no Language"

// loadedScripts gathers the scripts of an encounter as it is read.
type loadedScripts struct {
	language Language
	houses   plan.Houses
	all      []Script
	each     []House // of all, if there is no fault
	faults   Problems
}

func (l *loadedScripts) add(script plan.Script, namedAt yamldoc.Place) {
	switch s := Script(script); {
	case l.language == nil:
		namedAt.Errorf(noLanguage, s.Name)
	case slices.ContainsFunc(l.all, s.Same):
		namedAt.Warnf("%q is given twice; its rules count once", s.Name)
	default:
		l.all = append(l.all, s)
		if house, err := l.language(s.Name, s.Source); err != nil {
			l.faults = append(l.faults, s.Problems(err)...)
		} else {
			house.addTo(&l.houses)
			l.each = append(l.each, house)
		}
	}
}

// cache returns what was loaded, under the names that a table gives the scripts.
func (l *loadedScripts) cache() scriptCache {
	c := newScriptCache()
	for i, kept := range rulesetOf(l.all).Scripts {
		c.keep(Script(kept.Script()), l.each[i])
	}
	return c
}

// A Language loads a script. An error that reads "name:12: cause" is placed on
// that line, and each of several joined errors is a problem of its own.
type Language func(name, source string) (House, error)

// A House is what a script adds to each system. Each function returns the rules
// that it is given, unchanged, followed by the script's. A nil one adds nothing.
type House struct {
	Fate     func(before ...fate.House) fate.House
	Majestic func(before ...majestic.House) majestic.House
	Mass     func(before ...mass.House) mass.House
}

// Using makes a Language of a function such as lua.Load or a lua.Host's Load:
//
//	loader := encounter.Loader{Language: encounter.Using(lua.Load)}
func Using[H interface {
	Fate(before ...fate.House) fate.House
	Majestic(before ...majestic.House) majestic.House
	Mass(before ...mass.House) mass.House
}](load func(name, source string) (H, error)) Language {
	return func(name, source string) (House, error) {
		h, err := load(name, source)
		if err != nil || any(h) == nil {
			return House{}, err
		}
		return House{Fate: h.Fate, Majestic: h.Majestic, Mass: h.Mass}, nil
	}
}

// addTo puts a script's rules after those that l has.
func (h House) addTo(l *plan.Houses) {
	if h.Fate != nil {
		l.Fate = h.Fate(l.Fate)
	}
	if h.Majestic != nil {
		l.Majestic = h.Majestic(l.Majestic)
	}
	if h.Mass != nil {
		l.Mass = h.Mass(l.Mass)
	}
}

// A RuleStatus is a script or a named rule that [SwitchRule] can reach. The
// host's rules come first, and then each script, followed by its own. A script
// that is off is not loaded, so its rules are not listed.
type RuleStatus struct {
	Name string `json:"name"`
	// Kind is "script", "rule", "tactic", "power", "maneuver" or "morale". Of
	// several things with one name, which switch together, it is the first's.
	Kind string `json:"kind"`
	// Script is the one that defines it, or "" for a script or a rule of the host's.
	Script string `json:"script,omitempty"`
	On     bool   `json:"on"`
}

const scriptKind = "script"

// loadRules returns l's houses with the scripts that are on, and without the
// rules that are off. It lists those of some systems. Any error is [Problems].
func (l Loader) loadRules(r plan.Ruleset, systems ...system) (plan.Houses, []RuleStatus, error) {
	houses, off := l.houses(), plan.FoldedSet(r.Off)
	statuses := listRules(houses, "", off, systems...)
	var faults Problems
	l.loaded.trim(r)
	for _, k := range r.Scripts {
		statuses = append(statuses, RuleStatus{Name: k.Name, Kind: scriptKind, On: !k.Off})
		if k.Off {
			continue
		}
		s := Script(k.Script())
		if l.Language == nil {
			faults = append(faults, Problem{File: s.Name, Message: fmt.Sprintf(noLanguage, s.Name)})
		} else if house, err := l.houseOf(s); err != nil {
			faults = append(faults, s.Problems(err)...)
		} else {
			var alone plan.Houses
			house.addTo(&alone)
			statuses = append(statuses, listRules(alone, s.Name, off, systems...)...)
			house.addTo(&houses)
		}
	}
	if faults != nil {
		return houses, nil, faults
	}
	for _, system := range systems {
		system.filterRules(&houses, func(_, name string) bool { return !off[names.Fold(name)] })
	}
	return houses, statuses, nil
}

// listRules lists each name in some houses once.
func listRules(houses plan.Houses, script string, off map[string]bool, systems ...system) (all []RuleStatus) {
	listed := map[string]bool{}
	for _, system := range systems {
		system.filterRules(&houses, func(kind, name string) bool {
			if key := names.Fold(name); !listed[key] {
				listed[key] = true
				all = append(all, RuleStatus{Name: name, Kind: kind, Script: script, On: !off[key]})
			}
			return true
		})
	}
	return all
}

// A ruleFilter says whether to keep a named rule.
type ruleFilter func(kind, name string) bool

func filterList[T any](list *[]T, kind string, nameOf func(T) string, keep ruleFilter) {
	var kept []T
	for _, item := range *list {
		if keep(kind, nameOf(item)) {
			kept = append(kept, item)
		}
	}
	*list = kept
}

// filterCommon filters the named rules that every system's house has.
func filterCommon[T any](hooks *[]rules.Rule, tactics *[]T, tacticName func(T) string, powers *[]rules.Power, keep ruleFilter) {
	filterList(hooks, "rule", func(r rules.Rule) string { return r.Name }, keep)
	filterList(tactics, "tactic", tacticName, keep)
	filterList(powers, "power", func(p rules.Power) string { return p.Name }, keep)
}

// ruleNames returns the names of the statuses that are not of scripts.
func ruleNames(statuses []RuleStatus) (all []string) {
	for _, status := range statuses {
		if status.Kind != scriptKind {
			all = append(all, status.Name)
		}
	}
	return all
}

// amend returns r as l would have it: with its Rules, and with the
// scripts and named rules of its Without off. It loads the scripts only to find
// a named rule.
func (l Loader) amend(r plan.Ruleset) (_ plan.Ruleset, err error) {
	if err := r.Check(); err != nil {
		return r, err
	}
	for _, s := range l.Rules {
		r = r.With(plan.Script(s))
	}
	var single []string
	for _, name := range l.Without {
		if switched, err := r.Switched(name, false, nil); err == nil {
			r = switched
		} else {
			single = append(single, name)
		}
	}
	if single == nil {
		return r, nil
	}
	_, statuses, err := l.loadRules(r, systems...)
	for i := 0; err == nil && i < len(single); i++ {
		r, err = r.Switched(single[i], false, ruleNames(statuses))
	}
	return r, err
}

func (x *transaction) loadRules(c LoadRules) error {
	return x.changeRules(c, x.plan.Rules.With(plan.Script{Name: c.Name, Source: c.Source}))
}

func (x *transaction) switchRule(c SwitchRule) error {
	switched, err := x.plan.Rules.Switched(c.Name, c.On, ruleNames(x.built.statuses))
	if err != nil {
		return err
	}
	return x.changeRules(c, switched)
}

// changeRules moves the fight's state to a new fight under other house rules.
func (x *transaction) changeRules(c Command, to plan.Ruleset) error {
	p := x.plan
	x.back.Rules, p.Rules = new(p.Rules), to
	old := x.built.Fight
	if err := x.rebuild(p, x.back.State); err != nil {
		return err
	}
	var withdrawn []string
	for _, late := range x.system().due(x.built.Fight) {
		if x.system().declared(old, late.Name()) != nil {
			withdrawn = append(withdrawn, late.Name())
		}
	}
	if withdrawn != nil {
		x.back.Text += ", and " + someNames(withdrawn) + " must declare again"
	}
	if err := x.adjust(c, nil); err != nil {
		return fmt.Errorf("the waiting command cannot go on under these rules, so cancel it first: %w", err)
	}
	return nil
}

// rebuild has t go on in the fight that p plans, from a state that holds everyone.
func (t *Table) rebuild(p plan.Plan, state combat.SavedFight) error {
	s, err := t.loader.build(p)
	if err != nil {
		return err
	}
	if err := restoreWhole(s.Fight, state); err != nil {
		return err
	}
	t.plan, t.built = p, s
	t.epoch++
	return nil
}

func restoreWhole(f *rules.Fight, state combat.SavedFight) error {
	if want := len(f.Combatants()); len(state.Combatants) != want {
		return fmt.Errorf("the state is of %d combatants, and the fight has %d", len(state.Combatants), want)
	}
	return combat.Internals(f).Restore(state)
}
