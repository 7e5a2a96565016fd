package encounter

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
)

// A Script is a file of house rules.
type Script struct {
	Name   string `json:"name"` // what errors call it
	Source string `json:"source"`
}

// ReadScript reads a file of the operating system. Any error is [Problems].
func ReadScript(path string) (Script, error) {
	data, err := (&files{folder: disk{}}).contents(path)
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

// readScripts adds the file's scripts to the loader's houses, and then the
// host's. It reports whether all of them loaded.
func (r *reading) readScripts(listed *document.Node) bool {
	before := r.report.Errors()
	refs := listed.Items()
	if len(refs) > MaxScripts {
		listed.Errorf("this lists %d scripts; the limit is %d", len(refs), MaxScripts)
		return false
	}
	for _, ref := range r.kept(refs) {
		if !isOneName(ref) {
			continue
		}
		r.files.follow(ref, func(name string) error {
			source, err := r.files.contents(name)
			if err == nil {
				r.addScript(Script{name, string(source)}, ref.Place)
			}
			return err
		})
	}
	for _, script := range r.loader.Rules {
		r.addScript(script, r.report.File(script.Name))
	}
	return r.report.Errors() == before && r.faults == nil
}

const noLanguage = "cannot use %q: this program loads no scripts, as its encounter.Loader has no Language"

func (r *reading) addScript(s Script, namedAt document.Place) {
	l := &r.loader
	switch {
	case l.Language == nil:
		namedAt.Errorf(noLanguage, s.Name)
	case slices.ContainsFunc(r.scripts, s.Same):
		namedAt.Warnf("%q is given twice; its rules count once", s.Name)
	default:
		r.scripts = append(r.scripts, s)
		if house, err := l.Language(s.Name, s.Source); err != nil {
			r.faults = append(r.faults, s.Problems(err)...)
		} else {
			l.add(house)
		}
	}
}
