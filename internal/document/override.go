package document

import "slices"

// With returns a copy of the mapping n in which key has the given text, as if
// both were written at a place. n may be nil. Any other value is returned as it
// is, for its reader to report.
func (n *Node) With(key, text string, at Place) *Node {
	changed := Node{Place: at, kind: mapping}
	if n != nil {
		if n.kind != mapping {
			return n
		}
		changed = *n
	}
	word := func(text string) *Node { return &Node{Place: at, kind: scalar, quoted: true, text: text} }
	changed.entries = slices.DeleteFunc(slices.Clone(changed.entries), func(e Entry) bool { return Fold(e.Key.text) == Fold(key) })
	changed.entries = append(changed.entries, Entry{Key: word(key), Value: word(text)})
	return &changed
}
