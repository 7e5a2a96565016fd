package encounter

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/majestic"
)

// New is [Loader.New] with no house rules.
func New(system string, everyone Party, options ...Option) (*Encounter, error) {
	return Loader{}.New(system, everyone, options...)
}

// New makes an encounter of Go values, for a system such as [fate.System]. It is
// checked as a file is, with the same errors and warnings, and shares nothing with
// the values. The options come after l's.
//
// Gear is as it is given, whatever the catalog or a house has of that name. Any error is
// [Problems], whose File is such as "combatant 2 (Jin)", "unit 1 (Pikes)" or "encounter".
func (l Loader) New(system string, everyone Party, options ...Option) (*Encounter, error) {
	r := file.NewReader(file.NoFolder{}, fileSystems)
	whole := r.Report.File("encounter")
	lists := map[string][]*yamldoc.Node{}
	for _, c := range everyone.combatants() {
		noun := either(c.Unit != nil, "unit", "combatant")
		called := fmt.Sprintf("%s %d (%.80s)", noun, len(lists[noun])+1, names.Printable(c.Name()))
		copied, err := deepCopy(c)
		var data []byte
		switch {
		case err != nil:
		case c.Unit != nil:
			data, err = savedJSON(copied.Unit)
		case names.Index(systemNames, system) >= 0 && (c.Majestic != nil) != names.Equal(system, majestic.System):
			err = fmt.Errorf("a %s encounter has no %s characters", system, either(c.Fate != nil, "Fate", "Majestic"))
		case c.Fate != nil:
			data, err = savedJSON(copied.Fate)
		default:
			data, err = savedJSON(copied.Majestic)
		}
		if !r.Report.File(called).Check(err) {
			return nil, problemsOf(r.Report)
		}
		lists[noun] = append(lists[noun], r.Report.Data(called, data))
	}
	var root *yamldoc.Node
	root = root.With("system", whole.Scalar(system))
	for _, noun := range []string{"unit", "combatant"} {
		if lists[noun] != nil {
			root = root.With(noun+"s", whole.List(lists[noun]))
		}
	}
	l.Options = slices.Concat(l.Options, options)
	return l.read(r, root)
}
