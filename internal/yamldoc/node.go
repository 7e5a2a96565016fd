package yamldoc

import (
	"encoding"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
)

type kind uint8

const (
	empty kind = iota
	scalar
	list
	mapping
	broken // already reported
)

// A Node is a value in a file. A scalar is kept as the text that was typed,
// and the getter decides what it means, so the name No is not false.
//
// A getter that finds the wrong thing reports it and returns false. A nil Node
// is a value that was not given: its getters return false and report nothing.
type Node struct {
	Place
	kind        kind
	quoted      bool
	text        string
	items       []*Node
	entries     []Entry
	size, depth int // with aliases written out
}

// IsMapping reports whether n has keys.
func (n *Node) IsMapping() bool { return n != nil && n.kind == mapping }

// IsList reports whether n was written as a list.
func (n *Node) IsList() bool { return n != nil && n.kind == list }

// IsNumber reports whether n starts as a number does, in quotes or not.
func (n *Node) IsNumber() bool {
	digits := strings.TrimLeft(names.Plain(n.String()), "+-. ")
	return digits != "" && digits[0] >= '0' && digits[0] <= '9'
}

// IsNull reports whether n is missing, left empty, or YAML's null.
func (n *Node) IsNull() bool {
	return n == nil || n.kind == empty ||
		n.kind == scalar && !n.quoted && (n.text == "~" || strings.EqualFold(n.text, "null"))
}

// String returns the text of a scalar, and otherwise nothing.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.text
}

func (n *Node) describe() string {
	switch n.kind {
	case scalar:
		return fmt.Sprintf("%.60q", n.text)
	case list:
		return "a list"
	case mapping:
		return `"key: value" pairs`
	default:
		return "nothing"
	}
}

// Expected reports that n is not what was wanted.
func (n *Node) Expected(want string) {
	if n.kind == broken {
		n.source.report.errors++
		return
	}
	n.Errorf("expected %s, but found %s", want, n.describe())
}

func (n *Node) is(k kind, want string) bool {
	if n != nil && n.kind != k {
		n.Expected(want)
	}
	return n != nil && n.kind == k
}

// Text returns a scalar as it was typed, without surrounding space. It refuses
// a file's path whose backslashes were read as escapes.
func (n *Node) Text() (string, bool) {
	if !n.is(scalar, "text") {
		return "", false
	}
	text := strings.TrimSpace(n.text)
	if n.quoted && isMangledPath(text) {
		n.Errorf("%.60q cannot be a file's name; %s", text, backslashCure)
		return "", false
	}
	return text, true
}

// Name returns text that can serve as a name, with no-break spaces made plain.
func (n *Node) Name() (string, bool) {
	if !n.is(scalar, "a name") || !n.Check(names.Check(n.text)) {
		return "", false
	}
	return strings.TrimSpace(strings.ReplaceAll(n.text, "\u00a0", " ")), true
}

// Names returns a list of names, or one name as a list of one.
func (n *Node) Names() []string {
	var all []string
	for _, item := range n.Items() {
		if name, ok := item.Name(); ok {
			all = append(all, name)
		}
	}
	return all
}

// Items returns the items of a list. Any other value is a list of one.
func (n *Node) Items() []*Node {
	switch {
	case n == nil:
		return nil
	case n.kind == list:
		return n.items
	}
	return []*Node{n}
}

// number returns the text with plain signs, and without the ".0" that some
// programs write after a whole number.
func (n *Node) number() string {
	text := strings.TrimSpace(names.Plain(n.text))
	return strings.TrimSuffix(strings.TrimSuffix(text, ".00"), ".0")
}

// Int returns a whole number from low to high, written in decimal.
func (n *Node) Int(low, high int) (int, bool) {
	want := fmt.Sprintf("a whole number from %d to %d", low, high)
	if !n.is(scalar, want) {
		return 0, false
	}
	value, err := strconv.Atoi(n.number())
	if err != nil || value < low || value > high {
		n.Expected(want)
		return 0, false
	}
	return value, true
}

// Rating returns a number or a word of a ladder, as a number.
func (n *Node) Rating(on ladder.Ladder) (int, bool) {
	if !n.is(scalar, "a rating such as "+on.Example()+" or +2") {
		return 0, false
	}
	value, err := on.Parse(n.number())
	return value, n.Check(err)
}

// Bool returns true for true, yes or on, and false for their opposites.
func (n *Node) Bool() (value, ok bool) {
	const want = "true or false"
	if !n.is(scalar, want) {
		return false, false
	}
	i := names.Index([]string{"false", "true", "no", "yes", "off", "on"}, n.text)
	if i < 0 {
		n.Expected(want)
	}
	return i%2 == 1, i >= 0
}

// Word reads n into a type that has a text form.
func (n *Node) Word(into encoding.TextUnmarshaler) bool {
	text, ok := n.Text()
	return ok && n.Check(into.UnmarshalText([]byte(text)))
}

// Choice returns the place in known of the word that n is, in any case or
// spelling. An error calls the words what.
func (n *Node) Choice(what string, known []string) (int, bool) {
	text, ok := n.Text()
	if !ok {
		return 0, false
	}
	i := index(known, text)
	if i < 0 {
		n.Check(names.Unknown(what, text, known))
		return 0, false
	}
	return i, true
}

// Size counts the values in n, with aliases written out. A long text counts as
// several.
func (n *Node) Size() int { return n.size }

// IsQuoted reports whether n is text in quotes.
func (n *Node) IsQuoted() bool { return n != nil && n.quoted }

// JSON returns n for a reader that Fray knows nothing of, or nil for a nil
// Node. A scalar without quotes is null, a boolean or a number if it reads as
// one, and keeps every digit. Anything else, such as No or 007, is a string.
func (n *Node) JSON() json.RawMessage {
	if n == nil {
		return nil
	}
	return n.appendJSON(nil)
}

func (n *Node) appendJSON(out []byte) []byte {
	switch {
	case n.kind == list:
		out = append(out, '[')
		for i, item := range n.items {
			out = item.appendJSON(comma(out, i))
		}
		return append(out, ']')
	case n.kind == mapping:
		out = append(out, '{')
		for i, e := range n.ExactEntries() {
			out = append(appendString(comma(out, i), e.Key.text), ':')
			out = e.Value.appendJSON(out)
		}
		return append(out, '}')
	case n.IsNull() || n.kind == broken:
		return append(out, "null"...)
	case n.quoted:
	case strings.EqualFold(n.text, "true") || strings.EqualFold(n.text, "false"):
		return append(out, strings.ToLower(n.text)...)
	case n.IsNumber():
		if number := strings.TrimPrefix(names.Plain(n.text), "+"); json.Valid([]byte(number)) {
			return append(out, number...)
		}
	}
	return appendString(out, n.text)
}

func comma(out []byte, i int) []byte {
	if i > 0 {
		return append(out, ',')
	}
	return out
}

func appendString(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) //nolint:errchkjson // a string always encodes
	return append(out, quoted...)
}
