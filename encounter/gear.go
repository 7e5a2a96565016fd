package encounter

import (
	"strings"

	"github.com/frayrpg/fray/internal/document"
)

// readWeapons reads "weapon" or "weapons", either of which may be one or a list.
func readWeapons[W any](e entry, read func(*document.Node) W, name func(W) string) (all []W) {
	giver := e.giving("weapon", "weapons")
	list := giver.Get("weapons")
	if one := giver.Get("weapon"); list == nil {
		list = one
	} else if one != nil {
		one.Errorf(`give "weapon" or "weapons", not both; the first of "weapons" is in hand`)
	}
	readList(list, func(n *document.Node) (string, bool) {
		sound := n.Watch()
		weapon := read(n)
		all = append(all, weapon)
		return name(weapon), sound()
	})
	return all
}

// checkGear reports a name that the catalog lacks. If it is no slip for
// another, the message shows how to spell gear out.
func checkGear(n *document.Node, err error, example string) {
	if err != nil && !strings.HasSuffix(err.Error(), "?") {
		n.Errorf("%v; or spell it out, as in %s", err, example)
	} else {
		n.Check(err)
	}
}

// likelyGear returns the suggestion in a failed lookup, as an aside, or "".
func likelyGear(err error) string {
	if _, hint, ok := strings.Cut(err.Error(), "; did you mean "); ok {
		return " (did you mean " + hint + ")"
	}
	return ""
}
