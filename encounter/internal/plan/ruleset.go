package plan

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
)

// Limits on a Ruleset, which has room for the host's and the GM's scripts
// beside those of a file.
const (
	MaxListedScripts = 64 // in a file
	MaxKeptScripts   = 2 * MaxListedScripts
	MaxRulesOff      = 1000
)

// A Ruleset is a fight's scripts and switches. It is never changed in place.
// Its JSON is part of save format 1.
type Ruleset struct {
	Scripts []KeptScript `json:"scripts,omitempty"` // in the order in which they apply
	// Off names the rules, tactics, powers and maneuvers that are switched off,
	// whoever defines them.
	Off []string `json:"off,omitempty"`
}

// A Script is a file of house rules.
type Script struct{ Name, Source string }

// A KeptScript is a [Script] that survives JSON byte for byte.
type KeptScript struct {
	Name   string `json:"name"`
	Off    bool   `json:"off,omitempty"`
	Source string `json:"source,omitempty"`
	// Bytes takes the place of a source that is not UTF-8.
	Bytes []byte `json:"source_base64,omitempty"`
}

func keepScript(name, source string) KeptScript {
	if utf8.ValidString(source) {
		return KeptScript{Name: name, Source: source}
	}
	return KeptScript{Name: name, Bytes: []byte(source)}
}

// Script returns k as it was given.
func (k KeptScript) Script() Script { return Script{k.Name, k.Source + string(k.Bytes)} }

// RulesetOf returns the Ruleset in which these scripts are on.
func RulesetOf(scripts []Script) (r Ruleset) {
	var paths []string
	for _, s := range scripts {
		paths = append(paths, s.Name)
	}
	for i, s := range scripts {
		r.Scripts = append(r.Scripts, keepScript(keptName(s.Name, slices.Concat(paths[:i], paths[i+1:])), s.Source))
	}
	return r
}

// ScriptNames returns the names of all its scripts.
func (r Ruleset) ScriptNames() (all []string) {
	for _, k := range r.Scripts {
		all = append(all, k.Name)
	}
	return all
}

// Check reports a Ruleset that is damaged or passes a limit.
func (r Ruleset) Check() error {
	size := 0
	for _, k := range r.Scripts {
		if size += len(k.Name) + len(k.Source) + len(k.Bytes); k.Source != "" && len(k.Bytes) > 0 {
			return fmt.Errorf(`the script %.200q has both "source" and "source_base64"`, k.Name)
		}
	}
	switch {
	case len(r.Scripts) > MaxKeptScripts:
		return fmt.Errorf("this makes %d scripts; the limit is %d", len(r.Scripts), MaxKeptScripts)
	case size > yamldoc.MaxBytes:
		return fmt.Errorf("the limit is %d MiB for a fight's scripts together", yamldoc.MaxBytes>>20)
	case len(r.Off) > MaxRulesOff:
		return fmt.Errorf("this makes %d rules that are off; the limit is %d", len(r.Off), MaxRulesOff)
	}
	return nil
}

// With returns r with s on, in the place of the one script that its name
// stands for, or else at the end.
func (r Ruleset) With(s Script) Ruleset {
	known := r.ScriptNames()
	found := scriptsNamed(s.Name, known)
	if len(found) == 0 || len(found) > 1 && known[found[0]] != s.Name {
		r.Scripts = append(slices.Clip(r.Scripts), keepScript(keptName(s.Name, known), s.Source))
		return r
	}
	i := found[len(found)-1]
	old := r.Scripts[i].Script()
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

// Switched returns r with a script on or off, or one of the rules that are defined under it.
func (r Ruleset) Switched(name string, on bool, defined []string) (Ruleset, error) {
	if found := scriptsNamed(name, r.ScriptNames()); len(found) > 0 {
		r.Scripts = slices.Clone(r.Scripts)
		for _, i := range found {
			r.Scripts[i].Off = !on
		}
		return r, nil
	}
	known := slices.Concat(r.Off, defined)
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

func (r Ruleset) unknown(name string, known []string) error {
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

// pathElements splits a path of any operating system. There is at least one.
func pathElements(name string) []string {
	return strings.Split(path.Clean(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")), "/")
}

// sharedTail counts the last elements that two paths have alike.
func sharedTail(a, b string) (n int) {
	x, y := pathElements(a), pathElements(b)
	for n < min(len(x), len(y)) && x[len(x)-1-n] == y[len(y)-1-n] {
		n++
	}
	return n
}

// scriptsNamed returns the places of the scripts that a name stands for: those
// of that path, or else those whose paths end most like it.
func scriptsNamed(name string, known []string) (found []int) {
	best := 1
	for i, script := range known {
		match := sharedTail(name, script)
		if slices.Equal(pathElements(name), pathElements(script)) {
			match++
		}
		if match > best {
			best, found = match, nil
		}
		if match == best {
			found = append(found, i)
		}
	}
	return found
}

// keptName returns what a save calls a script. Of an absolute path it keeps
// only as much as tells the script from the others.
func keptName(name string, others []string) string {
	name = strings.ToValidUTF8(name, "\ufffd")
	elements := pathElements(name)
	if root := elements[0]; len(elements) == 1 || root != "" && (len(root) != 2 || root[1] != ':') {
		return name
	}
	shared := 0
	for _, other := range others {
		shared = max(shared, sharedTail(name, other))
	}
	return cmp.Or(strings.Join(elements[max(1, len(elements)-shared-1):], "/"), name)
}
