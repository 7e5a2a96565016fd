package encounter

import (
	"strings"
	"unicode"

	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// The name and the skill of a weapon that is given as a number.
const (
	plainWeapon      = "weapon"
	plainWeaponSkill = "Melee"
)

// readWeapons reads "weapon" or "weapons", either of which may be one or a list.
func readWeapons[W any](e entry, read func(*document.Node) W, use func(W) skillUse) (all []W, uses []skillUse) {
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
		all, uses = append(all, weapon), append(uses, use(weapon))
		return use(weapon).weapon, sound()
	})
	return all, uses
}

// isBonus reports whether gear is given as a number, which "10-foot pole" is not.
func isBonus(n *document.Node) bool {
	return n.IsNumber() && !strings.ContainsFunc(n.String(), unicode.IsLetter)
}

// namedGear reads the name of something in a catalog. If an unknown name is no
// slip for another, the message shows how to spell gear out.
func namedGear[G any](n *document.Node, find func(string) (G, error), example string) (gear G) {
	name, ok := n.Name()
	if !ok {
		return gear
	}
	gear, err := findRespelled(find, name)
	if err != nil && !strings.HasSuffix(err.Error(), "?") {
		n.Errorf("%v; or spell it out, as in %s", err, example)
	} else {
		n.Check(err)
	}
	return gear
}

// namedWeapon is namedGear that takes "none" for bare hands.
func namedWeapon[W any](n *document.Node, find func(string) (W, error), example string) W {
	return namedGear(n, func(name string) (W, error) {
		if names.Equal(name, "none") {
			name = rules.Unarmed
		}
		return find(name)
	}, example)
}

// baseWeapon returns the catalog's weapon that a spelled-out one starts from,
// and the name given. One that the catalog lacks is zero, and needs the key.
func baseWeapon[W any](f document.Fields, find func(string) (W, error), key string) (W, string) {
	name, named := f.Need("name", "a weapon").Name()
	w, err := findRespelled(find, name)
	if err != nil && named {
		f.Need(key, "a weapon that is not in the catalog"+likelyGear(err))
	}
	return w, name
}

// likelyGear returns the suggestion in a failed lookup, as an aside, or "".
func likelyGear(err error) string {
	if _, hint, ok := strings.Cut(err.Error(), "; did you mean "); ok {
		return " (did you mean " + hint + ")"
	}
	return ""
}
