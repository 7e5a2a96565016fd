package encounter

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
)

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
	return respelled(name, func(form string) bool {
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
