package api

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
)

// Skill names are open, so a mistyped one would read as a skill that nobody has.
// A name is refused if it is unknown and looks like a typo for one that is known.

// typoFor returns the one of known that name is a typo for. Riding is no typo for
// Hiding: the first letter must be right.
func typoFor(name string, known []string) (likely string, ok bool) {
	if name == "" || names.Index(known, name) >= 0 {
		return "", false
	}
	alike := slices.DeleteFunc(slices.Clone(known), func(k string) bool {
		return k == "" || !strings.EqualFold(k[:1], name[:1])
	})
	return names.Nearest(name, alike)
}

// checkGiven checks the skills of a character against those of its system.
func checkGiven[R any](skills map[string]R, known []string) error {
	given := slices.Sorted(maps.Keys(skills))
	for _, name := range given {
		if likely, ok := typoFor(name, known); ok && names.Index(given, likely) < 0 {
			return fmt.Errorf("skills: unknown skill %q; did you mean %q? If not, list %[2]q as well", name, likely)
		}
	}
	return nil
}

type skilled interface {
	Skill(name string) (int, bool)
	Fight() *rules.Fight
}

// checkSkill checks a skill that is asked of c against those of its system and
// of everyone in its fight.
func checkSkill(b *bridge.Bridge, c skilled, name string) error {
	if name == "" {
		return nil
	}
	known := systemOf(c.Fight()).skills()
	if _, listed := c.Skill(name); listed || names.Index(known, name) >= 0 {
		return nil
	}
	known = slices.Clone(known)
	everyone := c.Fight().Combatants()
	for _, other := range everyone {
		for _, s := range other.Skills() {
			known = append(known, s.Name)
		}
	}
	b.Charge(len(known) + len(everyone))
	if likely, ok := typoFor(name, known); ok {
		return fmt.Errorf("unknown skill %q; did you mean %q? If not, give the skill to someone, or look in .skills", name, likely)
	}
	return nil
}

func skillsOf(c *rules.Combatant) map[string]int {
	skills := map[string]int{}
	for _, s := range c.Skills() {
		skills[s.Name] = s.Amount
	}
	return skills
}

func skill(b *bridge.Bridge, c *rules.Combatant, name string) (int, bool, error) {
	rating, listed := c.Skill(name)
	if listed {
		return rating, true, nil
	}
	if err := systemOf(c.Fight()).refuseTrait(c, name); err != nil {
		return 0, false, err
	}
	return 0, false, checkSkill(b, c, name)
}

func rating[C skilled, R any](method func(C, string) R) func(*bridge.Bridge, C, string) (R, error) {
	return func(b *bridge.Bridge, c C, name string) (R, error) { return method(c, name), checkSkill(b, c, name) }
}

func test[C skilled, R any](method func(C, string, R) (rules.TestResult, error)) func(*bridge.Bridge, C, string, R) (rules.TestResult, error) {
	return func(b *bridge.Bridge, c C, name string, difficulty R) (rules.TestResult, error) {
		if err := checkSkill(b, c, name); err != nil {
			return rules.TestResult{}, err
		}
		return method(c, name, difficulty)
	}
}

// checkTried checks a skill that is tried outside any fight.
func checkTried[R any](name string, skills map[string]R, known []string) error {
	if likely, ok := typoFor(name, slices.Concat(known, slices.Sorted(maps.Keys(skills)))); ok {
		return fmt.Errorf("unknown skill %q; did you mean %q? If not, give the character the skill", name, likely)
	}
	return nil
}

// withSkill lists a power, an effect or a weapon.
func withSkill[T any](skillOf func(*T) string) *bridge.Data {
	return &bridge.Data{Type: reflect.TypeFor[T](), Finish: func(_ *bridge.Bridge, _ *glua.LTable, into any) error {
		return CheckSkillKey("skill", skillOf(into.(*T)))
	}}
}

// CheckSkillKey checks the skill that a table has under a key. There is no character to check
// it against, so it is refused only if it is a typo for one in the rules and has no letter
// that that one lacks: Mele, but not Hearing for Healing.
func CheckSkillKey(key, name string) error {
	if likely, ok := typoFor(name, allSkills()); ok && strings.Trim(names.Fold(name), names.Fold(likely)) == "" {
		return fmt.Errorf("%s: unknown skill %q; did you mean %q?", key, name, likely)
	}
	return nil
}

func addEffect(b *bridge.Bridge, c *rules.Combatant, x rules.Effect) error {
	if err := checkSkill(b, c, x.Skill); err != nil {
		return err
	}
	return c.AddEffect(x)
}

// checkSkillsUsed checks the skills of everyone's powers and weapons.
func checkSkillsUsed(b *bridge.Bridge, f *rules.Fight) error {
	for _, c := range rules.EngineOf(f).All() {
		for _, use := range skillsUsed(c) {
			if err := checkSkill(b, c, use.skill); err != nil {
				return fmt.Errorf("%s's %s: %w", c.Name(), use.by, err)
			}
		}
	}
	return nil
}

// A skillUse is a skill, and the power or weapon that uses it.
type skillUse struct{ by, skill string }

func skillsUsed(c *rules.Combatant) (uses []skillUse) {
	for _, name := range c.Powers() {
		if p, err := c.Power(name); err == nil {
			uses = append(uses, skillUse{name, p.Skill})
		}
	}
	return append(uses, systemOf(c.Fight()).weapons(c)...)
}

var allSkills = sync.OnceValue(func() (known []string) {
	for _, s := range systems {
		known = append(known, s.skills()...)
	}
	return known
})
