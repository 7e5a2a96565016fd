package file

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A house is the powers and tracks that the characters of a file may name.
type house struct {
	powerNames []string
	standard   *track.Track
	findTrack  func(name string) (*track.Track, error)
}

func (h house) powers(n *document.Node) []string { return readChoices(n, "power", h.powerNames) }

// health reads a character's track, and the wounds that are marked on it.
func (h house) health(e entry) (*track.Track, track.Record) {
	t := readTrack(e.get("track"), h.standard, h.findTrack)
	return t, readWounds(e.get("wounds"), t)
}

// skillRules is what a system says about skills, whose names are open.
type skillRules struct {
	known    []string   // in the rules' spelling
	watched  []string   // those of known for which a near miss is worth a warning
	unlisted string     // the rating of a skill that a character lacks
	uses     []skillUse // the character's weapons, the one in hand first
}

// armed returns s for one character.
func (s skillRules) armed(uses []skillUse) skillRules {
	s.uses = uses
	return s
}

// A skillUse is a weapon, and the skill that it is rolled with.
type skillUse struct{ weapon, skill string }

// name reads a skill's name, in the rules' spelling if they have one.
func (s skillRules) name(n *document.Node) string {
	name, _ := n.Name()
	if i := names.Index(s.known, document.Fold(name)); i >= 0 {
		return s.known[i]
	}
	return plan.Respelled(name, func(form string) bool {
		return slices.ContainsFunc(s.uses, func(use skillUse) bool { return names.Equal(use.skill, form) })
	})
}

func readSkills[R any](n *document.Node, s skillRules, read func(*document.Node) R) map[string]R {
	skills := map[string]R{}
	for _, e := range n.Entries() {
		skills[s.name(e.Key)] = read(e.Value)
	}
	return skills
}

// review warns of skills that a fight will call for and not find. Only a near
// miss or the weapon in hand is worth a word.
func (s skillRules) review(n *document.Node, who string) {
	called := slices.Clone(s.watched)
	rolledFor := map[string]string{}
	for _, use := range slices.Backward(s.uses) {
		called = append(called, use.skill)
		rolledFor[names.Fold(use.skill)] = "the " + use.weapon
	}
	entries := n.Entries()
	var given []string
	for _, e := range entries {
		given = append(given, s.name(e.Key))
	}
	lacking := slices.DeleteFunc(slices.Clone(called), func(skill string) bool { return names.Index(given, skill) >= 0 })

	explained := map[string]bool{}
	for i, name := range given {
		if likely, ok := names.Nearest(name, lacking); ok && names.Index(called, name) < 0 {
			what := cmp.Or(rolledFor[names.Fold(likely)], likely)
			entries[i].Key.Warnf("did you mean %q, not %q? As it is, %s would be rolled at %s", likely, name, what, s.unlisted)
			explained[names.Fold(likely)] = true
		}
	}
	if len(s.uses) == 0 || len(given) == 0 {
		return
	}
	if held := s.uses[0]; names.Index(lacking, held.skill) >= 0 && !explained[names.Fold(held.skill)] {
		n.Warnf("%s has no %s, so the %s would be rolled at %s; add the skill, or name another in weapon: {name: %[3]s, skill: ...}",
			who, held.skill, held.weapon, s.unlisted)
	}
}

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
	gear, err := plan.FindRespelled(find, name)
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
	w, err := plan.FindRespelled(find, name)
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

// readByName is given the weapons that were read from e, in order.
func readByName(e entry, weapons []skillUse, shieldIsGear bool) plan.GearByName {
	isName := func(n *document.Node) bool { return n != nil && !n.IsMapping() && !isBonus(n) }
	by := plan.GearByName{Armor: isName(e.get("armor")), Shield: shieldIsGear && isName(e.get("shield"))}
	giver := e.giving("weapon", "weapons")
	given := giver.Get("weapons")
	if given == nil {
		given = giver.Get("weapon")
	}
	for i, weapon := range weapons {
		if isName(given.Items()[i]) {
			by.Weapons = append(by.Weapons, weapon.weapon)
		}
	}
	return by
}
