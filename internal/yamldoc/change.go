package yamldoc

import (
	"cmp"
	"slices"
	"strings"
)

// Value reads one value that is given outside any file, as on a command line. It is
// YAML if it starts with a bracket or a double quote, and otherwise plain text.
// Problems call it by name, with no line.
func (r *Report) Value(name, text string) *Node {
	s := &source{file: name, report: r, outside: true}
	if strings.IndexAny(text, `[{"`) == 0 {
		return cmp.Or(s.parse([]byte(text)), &Node{Place: s.at(0, 0), kind: broken})
	}
	return s.at(0, 0).Scalar(text)
}

// Data reads the JSON of a program's value. Problems call it by name, with no line.
func (r *Report) Data(name string, json []byte) *Node {
	s := &source{file: name, report: r, outside: true, isData: true}
	return cmp.Or(s.parse(json), &Node{Place: s.at(0, 0), kind: broken})
}

// IsOutside reports whether n came from [Report.Value] or [Report.Data].
func (n *Node) IsOutside() bool { return n != nil && n.source.outside }

// IsData reports whether n came from [Report.Data], where a key that is left out is zero.
func (n *Node) IsData() bool { return n != nil && n.source.isData }

// List returns items as if they were listed at p.
func (p Place) List(items []*Node) *Node {
	n := &Node{Place: p, kind: list, size: 1}
	for _, item := range items {
		n.items = append(n.items, n.hold(item))
	}
	return n
}

// Scalar returns text as if it were written at p.
func (p Place) Scalar(text string) *Node {
	n := &Node{Place: p, size: 1}
	n.setText(text, false)
	return n
}

// With returns n with key set to value. n may be nil, and is not changed, since
// aliases may share it. If n is no mapping, it is returned for its reader to report.
func (n *Node) With(key string, value *Node) *Node {
	changed := Node{Place: value.Place, kind: mapping}
	if !n.IsNull() {
		if n.kind != mapping {
			return n
		}
		changed = *n
	}
	changed.entries = slices.Clone(changed.entries)
	if i := changed.find(key); i >= 0 {
		changed.entries[i].Value = changed.hold(value)
	} else {
		changed.entries = append(changed.entries, Entry{Key: value.Scalar(key), Value: changed.hold(value)})
	}
	return &changed
}

// find returns the place of the entry that decides a key, or -1.
func (n *Node) find(key string) int {
	alike := func(e Entry) bool { return Fold(e.Key.text) == Fold(key) }
	first := slices.IndexFunc(n.entries, alike)
	// Where case matters, two keys may be alike.
	if exact := slices.IndexFunc(n.entries, func(e Entry) bool { return e.Key.text == key }); exact >= 0 && n.entries[exact].merged == n.entries[first].merged {
		return exact
	}
	return first
}

// At returns the value of a key, in any case or spelling, or nil.
func (n *Node) At(key string) *Node {
	if n == nil || n.find(key) < 0 {
		return nil
	}
	return n.entries[n.find(key)].Value
}

// WithItem returns the list n with item i replaced. n is not changed.
func (n *Node) WithItem(i int, item *Node) *Node {
	changed := *n
	changed.items = slices.Clone(n.items)
	changed.items[i] = changed.hold(item)
	return &changed
}
