package encounter

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/names"
)

// Limits on a ruleset, which has room for the host's and the GM's scripts
// beside those of a file.
const (
	maxKeptScripts = 2 * MaxScripts
	maxRulesOff    = 1000
)

// A ruleset is a fight's scripts and switches. It is never changed in place.
// Its JSON is part of save format 1.
type ruleset struct {
	Scripts []keptScript `json:"scripts,omitempty"` // in the order in which they apply
	// Off names the rules, tactics, powers and maneuvers that are switched off,
	// whoever defines them.
	Off []string `json:"off,omitempty"`
}

// A keptScript is a [Script] that survives JSON byte for byte.
type keptScript struct {
	Name   string `json:"name"`
	Off    bool   `json:"off,omitempty"`
	Source string `json:"source,omitempty"`
	// Bytes takes the place of a source that is not UTF-8.
	Bytes []byte `json:"source_base64,omitempty"`
}

func keepScript(name, source string) keptScript {
	if utf8.ValidString(source) {
		return keptScript{Name: name, Source: source}
	}
	return keptScript{Name: name, Bytes: []byte(source)}
}

func (k keptScript) script() Script { return Script{k.Name, k.Source + string(k.Bytes)} }

func rulesetOf(scripts []Script) (r ruleset) {
	var paths []string
	for _, s := range scripts {
		paths = append(paths, s.Name)
	}
	for i, s := range scripts {
		r.Scripts = append(r.Scripts, keepScript(keptName(s.Name, slices.Concat(paths[:i], paths[i+1:])), s.Source))
	}
	return r
}

// scripts returns all of r's, on or off.
func (r ruleset) scripts() (all []Script) {
	for _, k := range r.Scripts {
		all = append(all, k.script())
	}
	return all
}

func (r ruleset) scriptNames() (all []string) {
	for _, k := range r.Scripts {
		all = append(all, k.Name)
	}
	return all
}

func (r ruleset) check() error {
	size := 0
	for _, k := range r.Scripts {
		if size += len(k.Name) + len(k.Source) + len(k.Bytes); k.Source != "" && len(k.Bytes) > 0 {
			return fmt.Errorf(`the script %.200q has both "source" and "source_base64"`, k.Name)
		}
	}
	switch {
	case len(r.Scripts) > maxKeptScripts:
		return fmt.Errorf("this makes %d scripts; the limit is %d", len(r.Scripts), maxKeptScripts)
	case size > MaxBytes:
		return fmt.Errorf("the limit is %d MiB for a fight's scripts together", MaxBytes>>20)
	case len(r.Off) > maxRulesOff:
		return fmt.Errorf("this makes %d rules that are off; the limit is %d", len(r.Off), maxRulesOff)
	}
	return nil
}

// with returns r with s on, in the place of the one script that its name
// stands for, or else at the end.
func (r ruleset) with(s Script) ruleset {
	known := r.scriptNames()
	found := scriptsNamed(s.Name, known)
	if len(found) == 0 || len(found) > 1 && known[found[0]] != s.Name {
		r.Scripts = append(slices.Clip(r.Scripts), keepScript(keptName(s.Name, known), s.Source))
		return r
	}
	i := found[len(found)-1]
	old := r.Scripts[i].script()
	name := keptName(s.Name, slices.Delete(known, i, i+1))
	if sharedTail(name, old.Name) == len(pathElements(name)) {
		name = old.Name // which says more
	}
	r.Scripts = slices.Clone(r.Scripts)
	r.Scripts[i] = keepScript(name, s.Source)
	if s.Source != old.Source {
		r.Off = slices.DeleteFunc(slices.Clone(r.Off), func(rule string) bool { return isLineOf(old.Name, rule) })
	}
	return r
}

// isLineOf reports whether a rule is named after its place in a script, as in
// "house.lua:12". In another version, that line may hold another rule.
func isLineOf(script, rule string) bool {
	elements := pathElements(script)
	line, ok := strings.CutPrefix(rule, elements[len(elements)-1]+":")
	return ok && strings.Trim(line, "0123456789") == ""
}

// switched returns r with a script or a named rule on or off. The stage is one
// that was built under r.
func (s *stage) switched(r ruleset, name string, on bool) (ruleset, error) {
	return r.switched(name, on, s.statuses)
}

func (r ruleset) switched(name string, on bool, statuses []RuleStatus) (ruleset, error) {
	if found := scriptsNamed(name, r.scriptNames()); len(found) > 0 {
		r.Scripts = slices.Clone(r.Scripts)
		for _, i := range found {
			r.Scripts[i].Off = !on
		}
		return r, nil
	}
	known := slices.Clone(r.Off)
	for _, status := range statuses {
		if status.Kind != scriptKind {
			known = append(known, status.Name)
		}
	}
	i := names.Index(known, name)
	if i < 0 {
		return r, r.unknown(name, known)
	}
	r.Off = slices.DeleteFunc(slices.Clone(r.Off), func(off string) bool { return names.Equal(off, name) })
	if !on {
		r.Off = append(r.Off, known[i])
	}
	if len(r.Off) == 0 {
		r.Off = nil
	}
	return r, nil
}

func (r ruleset) unknown(name string, known []string) error {
	for _, k := range r.Scripts {
		elements := pathElements(k.Name)
		known = append(known, elements[len(elements)-1])
	}
	if len(known) == 0 {
		return fmt.Errorf("there is no house rule %.*q, as this fight has none", names.MaxLength, name)
	}
	slices.Sort(known)
	return names.Unknown("house rule", name, slices.Compact(known))
}

// under returns r as a loader would have it: with its Rules, and with the
// scripts and named rules of its Without off. It loads the scripts only to find
// a named rule.
func (r ruleset) under(l Loader) (_ ruleset, err error) {
	if err := r.check(); err != nil {
		return r, err
	}
	for _, s := range l.Rules {
		r = r.with(s)
	}
	var single []string
	for _, name := range l.Without {
		if switched, err := r.switched(name, false, nil); err == nil {
			r = switched
		} else {
			single = append(single, name)
		}
	}
	if single == nil {
		return r, nil
	}
	_, statuses, err := r.load(l, systemNames...)
	for i := 0; err == nil && i < len(single); i++ {
		r, err = r.switched(single[i], false, statuses)
	}
	return r, err
}
