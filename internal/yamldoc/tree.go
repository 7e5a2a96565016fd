package yamldoc

import (
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// A builder turns the YAML library's tree into ours. An alias shares the node
// of its anchor, and is charged as if it had been written out.
type builder struct {
	*source
	anchors  map[string]*Node
	expanded int
	stopped  bool // by a limit
}

func (s *source) build(body ast.Node) *Node {
	b := builder{source: s, anchors: map[string]*Node{}}
	root := b.node(body)
	if b.stopped {
		return nil
	}
	return root
}

func (b *builder) node(from ast.Node) *Node {
	n := &Node{Place: b.token(from.GetToken()), size: 1}
	if b.stopped {
		return n
	}
	switch from := from.(type) {
	case *ast.AnchorNode:
		n = b.node(from.Value)
		b.anchors[from.Name.GetToken().Value] = n
	case *ast.AliasNode:
		return b.alias(n, from.Value.GetToken().Value)
	case *ast.SequenceNode:
		n.kind, n.depth = list, 1
		for _, item := range from.Values {
			n.items = append(n.items, n.hold(b.node(item)))
		}
	case *ast.MappingNode:
		b.mapping(n, from)
	case *ast.LiteralNode:
		n.setText(from.Value.Value, true)
	default:
		t := from.GetToken()
		if t.Type != token.ImplicitNullType && (t.Type != token.NullType || !b.isJSON) {
			n.setText(t.Value, t.Type == token.SingleQuoteType || t.Type == token.DoubleQuoteType)
		}
	}
	if n.depth > MaxDepth && !b.stopped {
		n.Errorf("with its aliases this is nested too deep; the limit is %d levels", MaxDepth)
		b.stopped = true
	}
	return n
}

func (n *Node) setText(text string, quoted bool) {
	const bytesPerValue = 16 // so that an alias of a long text is not cheap
	n.kind, n.text, n.quoted = scalar, text, quoted
	n.size += len(text) / bytesPerValue
}

// hold counts child into the size and depth of n.
func (n *Node) hold(child *Node) *Node {
	n.size += child.size
	n.depth = max(n.depth, child.depth+1)
	return child
}

func (b *builder) alias(at *Node, name string) *Node {
	anchored, ok := b.anchors[name]
	if !ok {
		at.Errorf("no anchor &%s is complete before this alias; text that starts with * must be in quotes", name)
		at.kind = broken
		return at
	}
	if b.expanded += anchored.size; b.expanded > MaxExpansion {
		at.Errorf("the aliases stand for too much; the limit is %d values", MaxExpansion)
		b.stopped = true
	}
	return anchored
}

// mapping fills n with its own entries and then the merged ones, which is
// their order of precedence.
func (b *builder) mapping(n *Node, from *ast.MappingNode) {
	n.kind, n.depth = mapping, 1
	n.entries = make([]Entry, 0, len(from.Values))
	var merged []Entry
	for i, pair := range from.Values {
		key, value := b.node(pair.Key), b.node(pair.Value)
		if i == 0 && !from.IsFlowStyle {
			n.Place = key.Place
		}
		switch {
		case b.stopped:
			return
		case pair.Key.IsMergeKey():
			merged = append(merged, n.merge(key, value)...)
		case key.kind == scalar:
			n.entries = append(n.entries, Entry{Key: n.hold(key), Value: n.hold(value)})
		default:
			key.Expected("a key")
		}
	}
	n.entries = append(n.entries, merged...)
}

// merge returns the entries that "<<: value" brings into n.
func (n *Node) merge(key, value *Node) (merged []Entry) {
	for _, other := range value.Items() {
		if other.kind != mapping && other.kind != broken {
			key.Errorf(`"<<" merges a mapping, not %s`, other.describe())
		}
		for _, e := range other.entries {
			merged = append(merged, Entry{Key: n.hold(e.Key), Value: n.hold(e.Value), merged: true})
		}
	}
	return merged
}
