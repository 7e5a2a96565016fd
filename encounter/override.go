package encounter

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
)

// An Option is one of an encounter's options as a file would give it, such as
// "maneuvers" and "banked".
type Option struct{ Name, Value string }

// String returns "name=value", which is what problems call the option.
func (o Option) String() string { return o.Name + "=" + o.Value }

// overridden returns a file's options with the loader's in their place.
func (r *reading) overridden(options *document.Node) *document.Node {
	for _, o := range r.loader.Options {
		options = options.With(o.Name, o.Value, r.report.File(o.String()))
	}
	return options
}

// kept returns those of a file's scripts that the loader does not leave out.
func (r *reading) kept(refs []*document.Node) []*document.Node {
	kept := slices.Clone(refs)
	for _, name := range r.loader.Without {
		named := func(ref *document.Node) bool { return r.namesScript(name, ref) }
		if !slices.ContainsFunc(refs, named) {
			var listed []string
			for _, ref := range refs {
				listed = append(listed, ref.String())
			}
			r.report.File(name).Errorf("cannot be left out, as it is not among the encounter's rules%s", names.Hint(name, listed))
		}
		kept = slices.DeleteFunc(kept, named)
	}
	return kept
}

func (r *reading) namesScript(name string, ref *document.Node) bool {
	clean := func(p string) string { return path.Clean(strings.ReplaceAll(strings.TrimSpace(p), `\`, "/")) }
	name, listed := clean(name), clean(ref.String())
	found, err := r.files.folder.locate(ref.File(), listed)
	return name == listed || name == path.Base(listed) || err == nil && name == filepath.ToSlash(found)
}
