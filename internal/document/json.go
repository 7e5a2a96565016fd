package document

import (
	"encoding/json"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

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
