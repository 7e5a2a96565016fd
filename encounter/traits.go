package encounter

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// traits are the keys of an entry that several kinds have, read and checked.
type traits struct {
	name, side string
	aspects    []string
	fatePoints int
	situations []string
	resources  map[string]int
	tags       []string
	vars       map[string]rules.Value
	meta       json.RawMessage
}

func situationNames(fight *rules.Fight) (all []string) {
	for _, s := range fight.Situations() {
		all = append(all, s.Name)
	}
	return all
}

func readTraits(e entry, fight *rules.Fight) traits {
	return traits{
		aspects:    readList(e.get("aspects"), (*document.Node).Name),
		fatePoints: amount(e.get("fate_points")),
		situations: readChoices(e.get("situations"), "situation", situationNames(fight)),
		resources:  readTable(e.get("resources"), amount),
		tags:       readList(e.get("tags"), (*document.Node).Name),
		vars:       readVars(e.get("vars")),
		meta:       e.get("meta").JSON(),
	}
}

// readList reads a list of names, of which no two may be alike.
func readList(list *document.Node, read func(*document.Node) (string, bool)) (all []string) {
	seen := map[string]bool{}
	for _, item := range withinEntries(list) {
		name, ok := read(item)
		if !ok {
			continue
		}
		if seen[names.Fold(name)] {
			item.Errorf("%q is given twice", name)
		}
		seen[names.Fold(name)] = true
		all = append(all, name)
	}
	return all
}

// readChoices reads a list of known names, and returns their proper spellings.
func readChoices(list *document.Node, what string, known []string) []string {
	return readList(list, func(n *document.Node) (string, bool) {
		form := respelled(n.String(), func(form string) bool { return names.Index(known, form) >= 0 })
		if form != n.String() {
			return known[names.Index(known, form)], true
		}
		i, ok := n.Choice(what, known)
		if !ok {
			return "", false
		}
		return known[i], true
	})
}

// readTable reads a mapping whose keys the writer chooses.
func readTable[T any](n *document.Node, read func(*document.Node) T) map[string]T {
	if n == nil {
		return nil
	}
	table := map[string]T{}
	for _, e := range n.Entries() {
		value := read(e.Value)
		if name, ok := e.Key.Name(); ok {
			table[name] = value
		}
	}
	return table
}

func readVars(n *document.Node) map[string]rules.Value {
	if n == nil {
		return nil
	}
	vars := map[string]rules.Value{}
	for _, e := range n.ExactEntries() {
		value := readValue(e.Value)
		if name, ok := e.Key.Name(); ok && value.IsSet() {
			vars[name] = value
		}
	}
	return vars
}

func readValue(n *document.Node) (value rules.Value) {
	word := strings.ToLower(strings.TrimLeft(n.String(), "+-"))
	switch {
	case n.IsList() || n.IsMapping():
		n.Expected("a number, a text, true or false")
	case len(n.String()) > rules.MaxText:
		n.Errorf("this text is %d bytes long; the limit is %d", len(n.String()), rules.MaxText)
	case !n.IsQuoted() && slices.Contains([]string{".nan", ".inf"}, word), value.UnmarshalJSON(n.JSON()) != nil:
		n.Expected("a finite number")
	}
	return value
}
