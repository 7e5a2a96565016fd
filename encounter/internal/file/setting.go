package file

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
)

// A setting takes the place of a value in one entry, which is then read as usual.
type setting struct {
	path  string // such as "Jin.skills.Melee"
	value *yamldoc.Node
	used  bool
}

// Set has the reader take value for what a file has at a path: a combatant's name,
// and then keys, with dots between them. A whole is set before its parts.
func (r *Reader) Set(path string, value *yamldoc.Node) {
	r.settings = append(r.settings, &setting{path: path, value: value})
	slices.SortStableFunc(r.settings, func(a, b *setting) int { return strings.Count(a.path, ".") - strings.Count(b.path, ".") })
}

// under returns the rest of a path that starts with a name.
func under(name, path string) (rest string, ok bool) {
	return strings.CutPrefix(plan.Composed(path), plan.Composed(name)+".")
}

// withSettings returns e with a layer for each setting of a name, and whether there is any.
// A numbered name is one of a count.
func (r *Reader) withSettings(e entry, name string, numbered bool) (_ entry, changed bool) {
	if r.settings == nil {
		return e, false
	}
	r.settable = append(r.settable, settable{name, r.list.kind})
	for _, s := range r.settings {
		rest, ok := under(name, s.path)
		steps := strings.Split(rest, ".")
		i := names.Index(r.list.keys, yamldoc.Fold(steps[0]))
		if !ok || i < 0 {
			continue
		}
		switch key := r.list.keys[i]; {
		case s.used:
			s.value.Errorf("two entries are called %q; give each a name of its own", name)
		case key == "from" || key == "only":
			s.value.Errorf("%q cannot be set; compare two files instead", key)
		case numbered && (key == "count" || key == "name"):
			s.value.Errorf("%s is one of a count, and has no %q of its own; leave out the number", name, key)
		default:
			e, changed = r.withSetting(e, key, steps[1:], s.value), true
		}
		s.used = true
	}
	return e, changed
}

func (r *Reader) withSetting(e entry, key string, steps []string, value *yamldoc.Node) entry {
	giver := e.giving(key)
	old := giver.Get(key)
	if key == "weapon" || key == "weapons" {
		giver = e.giving("weapon", "weapons")
		old = cmp.Or(giver.Get("weapons"), giver.Get("weapon"))
	}
	if len(steps) > 0 && slices.Contains([]string{"skills", "resources", "vars"}, key) {
		steps = []string{strings.Join(steps, ".")} // their keys may hold dots, and their values have no parts
		r.reviewNewKey(old, key, steps[0], value)
	}
	node := (*yamldoc.Node)(nil).With(key, withPart(old, steps, value))
	words := *giver.ratings
	words.encounter = r.encounterRatings
	return slices.Concat(entry{{node: node, Fields: node.Fields(key), ratings: &words}}, e)
}

// reviewNewKey reports a key that a table lacks, since no reader can tell it from a slip.
func (r *Reader) reviewNewKey(table *yamldoc.Node, tableKey, key string, at *yamldoc.Node) {
	if table.At(key) != nil {
		return
	}
	var has []string
	for _, e := range table.ExactEntries() {
		has = append(has, e.Key.String())
	}
	inRules := tableKey == "skills" && names.Index(slices.Concat(fateSkills.known, majesticSkills.known), key) >= 0
	likely, near := names.Nearest(key, has)
	switch near = near && !inRules; {
	case r.joining != nil && near:
		at.Errorf("there is no %q among the %s; did you mean %q? If not, set the %[2]s as a whole", key, tableKey, likely)
	case r.joining != nil:
		if !inRules {
			at.Warnf("there was no %q among the %s, so it is added", key, tableKey)
		}
	case near:
		at.Errorf("there is no %q among the %s; did you mean %q? If not, add it to the file", key, tableKey, likely)
	default:
		at.Warnf("the file has no %q among these %s, so it is added", key, tableKey)
	}
}

// withPart returns n with the value that some steps lead to. A step into a list is the
// name of an item. A name alone, as in "armor: leather", stands for {name: leather}.
func withPart(n *yamldoc.Node, steps []string, value *yamldoc.Node) *yamldoc.Node {
	switch {
	case len(steps) == 0:
		return value
	case n.IsList():
		var known []string
		for _, item := range n.Items() {
			known = append(known, cmp.Or(item.At("name"), item).String())
		}
		i := names.Index(known, steps[0])
		if i < 0 {
			value.Errorf("this is a list, which has no item named %q%s", steps[0], names.Hint(steps[0], known))
			return n
		}
		if names.Index(known[i+1:], steps[0]) >= 0 {
			value.Errorf("two items are named %q; set the whole list", steps[0])
		}
		return n.WithItem(i, withPart(n.Items()[i], steps[1:], value))
	case isBonus(n):
		value.Errorf("the number %s has no %q; leave that out to set the number", n.String(), steps[0])
		return n
	case !n.IsNull() && !n.IsMapping():
		n = (*yamldoc.Node)(nil).With("name", value.Scalar(n.String()))
	}
	return n.With(steps[0], withPart(n.At(steps[0]), steps[1:], value))
}

// A settable is a name that a setting may start with.
type settable struct {
	name string
	*kind
}

// reportUnusedSettings says of each whether its name or its key is unknown.
func (r *Reader) reportUnusedSettings() {
	slices.SortStableFunc(r.settable, func(a, b settable) int { return strings.Count(b.name, ".") - strings.Count(a.name, ".") })
	for _, s := range r.settings {
		if !s.used {
			r.reportUnused(s)
		}
	}
}

func (r *Reader) reportUnused(s *setting) {
	var known []string
	for _, c := range r.settable {
		if rest, ok := under(c.name, s.path); ok {
			key, _, _ := strings.Cut(rest, ".")
			(*yamldoc.Node)(nil).With(key, s.value).FieldsExplaining(c.stray, c.keys...)
			return
		}
		known = append(known, c.name)
	}
	steps := strings.Split(s.path, ".")
	isKey := func(step string) bool {
		return names.Index(slices.Concat(r.list.keys, r.lists[0].keys), yamldoc.Fold(step)) >= 0
	}
	end := 1 + max(0, slices.IndexFunc(steps[1:], isKey))
	s.value.Check(names.Unknown("combatant", strings.Join(steps[:end], "."), known))
}
