package encounter

import (
	"cmp"
	"maps"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
)

var fateSkills = fate.SkillNames()

// fateSkillName reads a skill's name, in the rules' spelling if they have one.
func fateSkillName(n *document.Node) string {
	name, _ := n.Name()
	if i := names.Index(fateSkills, document.Fold(name)); i >= 0 {
		return fateSkills[i]
	}
	return name
}

func readFateSkills(n *document.Node) fate.Skills {
	skills := fate.Skills{}
	for _, e := range n.Entries() {
		skills[fateSkillName(e.Key)] = rating(e.Value)
	}
	return skills
}

// reviewFateSkills warns of skills that a fight will call for and not find.
// Names are open, so only a near miss or the weapon in hand is worth a word.
func reviewFateSkills(n *document.Node, c *fate.Character) {
	// Run, Sneak and Swim are too near to other words, such as Gun and Speak.
	called := slices.DeleteFunc(slices.Clone(fateSkills), func(s string) bool { return s == "Run" || s == "Sneak" || s == "Swim" })
	rolledFor := map[string]string{}
	for _, w := range slices.Backward(c.Weapons) {
		called = append(called, w.Skill)
		rolledFor[names.Fold(w.Skill)] = "the " + w.Name
	}
	given := slices.Collect(maps.Keys(c.Skills))
	lacking := slices.DeleteFunc(slices.Clone(called), func(s string) bool { return names.Index(given, s) >= 0 })

	explained := map[string]bool{}
	for _, e := range n.Entries() {
		name := fateSkillName(e.Key)
		if likely, ok := names.Nearest(name, lacking); ok && names.Index(called, name) < 0 {
			what := cmp.Or(rolledFor[names.Fold(likely)], likely)
			e.Key.Warnf("did you mean %q, not %q? As it is, %s would be rolled at Mediocre", likely, name, what)
			explained[names.Fold(likely)] = true
		}
	}
	if len(c.Weapons) == 0 || len(c.Skills) == 0 {
		return
	}
	if w := c.Weapons[0]; names.Index(lacking, w.Skill) >= 0 && !explained[names.Fold(w.Skill)] {
		n.Warnf("%s has no %s, so the %s would be rolled at Mediocre; add the skill, or name another in weapon: {name: %[3]s, skill: ...}",
			c.Name, w.Skill, w.Name)
	}
}
