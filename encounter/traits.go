package encounter

import (
	"encoding/json"
	"fmt"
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
	effects    []rules.Effect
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
		aspects:    readAspects(e.get("aspects")),
		fatePoints: amount(e.get("fate_points")),
		situations: readChoices(e.get("situations"), "situation", situationNames(fight)),
		effects:    readEffects(e.get("effects")),
		resources:  readTable(e.get("resources"), amount),
		tags:       readList(e.get("tags"), (*document.Node).Name),
		vars:       readVars(e.get("vars")),
		meta:       e.get("meta").JSON(),
	}
}

// readAspects is readList for phrases, which may hold commas.
func readAspects(list *document.Node) []string {
	if meant, ok := unbracketed(list); ok {
		list.Warnf("this is one aspect; for several, write %s, and for one, put it in quotes", meant)
	}
	return readDistinct(list, (*document.Node).Name)
}

// unbracketed returns the list that n looks like, if it is bare text with a comma.
func unbracketed(n *document.Node) (meant string, ok bool) {
	if n.IsQuoted() || !strings.Contains(n.String(), ",") {
		return "", false
	}
	return fmt.Sprintf("[%.200s]", strings.Trim(n.String(), ", ")), true
}

// isOneName reports an item of a list that looks like several names.
func isOneName(item *document.Node) bool {
	meant, several := unbracketed(item)
	if several {
		item.Errorf("a list needs brackets: write %s, or put a name that has a comma in quotes", meant)
	}
	return !several
}

// readList reads a list of names, of which no two may be alike.
func readList(list *document.Node, read func(*document.Node) (string, bool)) []string {
	return readDistinct(list, func(item *document.Node) (string, bool) {
		if !isOneName(item) {
			return "", false
		}
		return read(item)
	})
}

func readDistinct(list *document.Node, read func(*document.Node) (string, bool)) (all []string) {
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
