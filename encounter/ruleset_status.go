package encounter

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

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

// moraleTableName is what a house's Morale table is switched by.
const moraleTableName = "Morale table"

func (s *stage) ruleStatus() []RuleStatus { return slices.Clone(s.statuses) }

// load returns l with the scripts that are on in its houses, and without the
// rules that are off. It lists those of some systems. Any error is [Problems].
func (r ruleset) load(l Loader, systems ...string) (Loader, []RuleStatus, error) {
	off := foldedSet(r.Off)
	statuses := l.listRules("", off, systems)
	var faults Problems
	for _, k := range r.Scripts {
		statuses = append(statuses, RuleStatus{Name: k.Name, Kind: scriptKind, On: !k.Off})
		if k.Off {
			continue
		}
		s := k.script()
		if l.Language == nil {
			faults = append(faults, Problem{File: s.Name, Message: fmt.Sprintf(noLanguage, s.Name)})
		} else if house, err := l.Language(s.Name, s.Source); err != nil {
			faults = append(faults, s.Problems(err)...)
		} else {
			var alone Loader
			alone.add(house)
			statuses = append(statuses, alone.listRules(s.Name, off, systems)...)
			l.add(house)
		}
	}
	if faults != nil {
		return l, nil, faults
	}
	for _, system := range systems {
		l.sift(system, func(_, name string) bool { return !off[names.Fold(name)] })
	}
	return l, statuses, nil
}

// listRules lists each name in l's houses once.
func (l Loader) listRules(script string, off map[string]bool, systems []string) (all []RuleStatus) {
	listed := map[string]bool{}
	for _, system := range systems {
		l.sift(system, func(kind, name string) bool {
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

// sift leaves in a system's house the named rules that keep accepts. The lists
// that the house had are not changed.
func (l *Loader) sift(system string, keep ruleFilter) {
	ruleName, powerName := func(r rules.Rule) string { return r.Name }, func(p rules.Power) string { return p.Name }
	switch system {
	case fate.System:
		h := &l.Fate
		siftList(&h.Rules, "rule", ruleName, keep)
		siftList(&h.Tactics, "tactic", func(t fate.Tactic) string { return t.Name }, keep)
		siftList(&h.Powers, "power", powerName, keep)
	case majestic.System:
		h := &l.Majestic
		siftList(&h.Rules, "rule", ruleName, keep)
		siftList(&h.Tactics, "tactic", func(t majestic.Tactic) string { return t.Name }, keep)
		siftList(&h.Powers, "power", powerName, keep)
		siftList(&h.Maneuvers, "maneuver", func(m majestic.Maneuver) string { return m.Name }, keep)
	case mass.System:
		h := &l.Mass
		siftList(&h.Rules, "rule", ruleName, keep)
		siftList(&h.Tactics, "tactic", func(t mass.Tactic) string { return t.Name }, keep)
		siftList(&h.Powers, "power", powerName, keep)
		if h.Morale != nil && !keep("morale", moraleTableName) {
			h.Morale = nil
		}
	}
}

func siftList[T any](list *[]T, kind string, nameOf func(T) string, keep ruleFilter) {
	var kept []T
	for _, item := range *list {
		if keep(kind, nameOf(item)) {
			kept = append(kept, item)
		}
	}
	*list = kept
}
