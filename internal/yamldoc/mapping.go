package yamldoc

import (
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

// An Entry is one key of a mapping, with its value. Neither is nil.
type Entry struct {
	Key, Value *Node
	merged     bool // brought in by "<<", so an earlier entry may override it
}

//nolint:misspell // these are the spellings to be read
var american = strings.NewReplacer(
	"armour", "armor", "defence", "defense", "manoeuvre", "maneuver", "manœuvre", "maneuver")

// Fold returns the form in which keys are compared: without case, spaces,
// dashes or underscores, and in American spelling.
func Fold(key string) string { return american.Replace(names.Fold(key)) }

func index(known []string, word string) int {
	if i := names.Index(known, word); i >= 0 {
		return i
	}
	return names.Index(known, Fold(word))
}

// Entries returns a mapping whose keys the writer chooses, such as skills. Two
// keys that Fold alike are an error.
func (n *Node) Entries() []Entry { return n.distinct(Fold) }

// ExactEntries is like Entries for keys in which case and spelling matter.
func (n *Node) ExactEntries() []Entry {
	return n.distinct(func(key string) string { return key })
}

func (n *Node) distinct(fold func(string) string) []Entry {
	if !n.is(mapping, `"key: value" pairs`) {
		return nil
	}
	kept := make([]Entry, 0, len(n.entries))
	seen := make(map[string]*Node)
	for _, e := range n.entries {
		key := fold(e.Key.text)
		first, again := seen[key]
		switch {
		case !again:
			seen[key] = e.Key
			kept = append(kept, e)
		case e.merged:
		case first.text == e.Key.text:
			e.Key.Errorf("%q is given twice; the first is on %s", e.Key.text, first.SeenFrom(e.Key.Place))
		default:
			e.Key.Errorf("%q is given twice; the first, %q, is on %s", e.Key.text, first.text, first.SeenFrom(e.Key.Place))
		}
	}
	return kept
}

// Has reports whether n is a mapping with the key, in any case or spelling.
func (n *Node) Has(key string) bool {
	return n != nil && slices.ContainsFunc(n.entries, func(e Entry) bool { return index([]string{key}, e.Key.text) == 0 })
}

// Fields is a mapping whose keys come from a fixed set.
type Fields struct {
	node    *Node
	entries map[string]Entry // by the key's proper spelling
	slips   []string         // what the unknown keys were probably meant as
}

// Fields reads n as a mapping with the known keys, and reports every other key
// with the one that was likely meant. If n is no mapping, no field is given.
func (n *Node) Fields(known ...string) Fields {
	return n.FieldsExplaining(func(string) string { return "" }, known...)
}

// FieldsExplaining is like Fields, but reports an unknown key in the words that
// explain gives for it, unless those are empty.
func (n *Node) FieldsExplaining(explain func(key string) string, known ...string) Fields {
	f := Fields{node: n, entries: map[string]Entry{}}
	for _, e := range n.Entries() {
		if i := index(known, e.Key.text); i >= 0 {
			f.entries[known[i]] = e
			continue
		}
		if why := explain(e.Key.text); why != "" {
			e.Key.Errorf("%s", why)
			continue
		}
		e.Key.Check(names.Unknown("key", e.Key.text, known))
		if likely, ok := names.Nearest(e.Key.text, known); ok {
			f.slips = append(f.slips, likely)
		}
	}
	return f
}

// Get returns the value of a key, or nil if it is missing, empty or null.
func (f Fields) Get(key string) *Node {
	if value := f.entries[key].Value; !value.IsNull() {
		return value
	}
	return nil
}

// Typed is like Get, but takes YAML's words for null as the text typed.
func (f Fields) Typed(key string) *Node {
	if value := f.entries[key].Value; value != nil && value.kind != empty {
		return value
	}
	return nil
}

// Need is like Typed, and reports a key that is missing or empty, unless its
// misspelling has been reported. The message calls the mapping owner.
func (f Fields) Need(key, owner string) *Node {
	value := f.Typed(key)
	if value == nil && f.node.IsMapping() && !slices.Contains(f.slips, key) {
		f.node.Errorf("%s needs %q", owner, key)
	}
	return value
}

// HasAny reports whether one of the keys has a value.
func (f Fields) HasAny(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return f.Get(key) != nil })
}
