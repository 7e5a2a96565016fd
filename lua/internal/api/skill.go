package api

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// Skill names are open, so a mistyped one would read as a skill that nobody has.
// A name is refused if it is unknown and a slip away from one that is known.

var fateSkills = sync.OnceValue(fate.SkillNames)

var majesticTraits = sync.OnceValue(func() (traits []string) {
	for field := range reflect.TypeFor[majestic.Traits]().Fields() {
		if field.IsExported() {
			traits = append(traits, field.Name)
		}
	}
	return slices.Clip(traits)
})

var majesticSkills = sync.OnceValue(func() []string {
	known := append(majesticTraits(), "Acrobatics", "Shield")
	for _, w := range majestic.Weapons() {
		known = append(known, w.Skill)
	}
	return known
})

// slip returns the one of known that name is a slip for. Riding is no slip for
// Hiding: the first letter must be right.
func slip(name string, known []string) (likely string, ok bool) {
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
		if likely, ok := slip(name, known); ok && names.Index(given, likely) < 0 {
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
	known := fateSkills()
	if majestic.FightOf(c.Fight()) != nil {
		known = majesticSkills()
	}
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
	if likely, ok := slip(name, known); ok {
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
	switch {
	case listed:
		return rating, true, nil
	case majestic.Of(c) != nil && names.Index(majesticTraits(), name) >= 0:
		return 0, false, fmt.Errorf("%s is a trait, not a skill; write :rating(%[1]q), which reads both", name)
	case mass.Of(c) != nil && new(mass.Trait).UnmarshalText([]byte(name)) == nil:
		return 0, false, fmt.Errorf("%s is a unit's trait, not a skill; write .%s", name, strings.ToLower(name))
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
	if likely, ok := slip(name, slices.Concat(known, slices.Sorted(maps.Keys(skills)))); ok {
		return fmt.Errorf("unknown skill %q; did you mean %q? If not, give the character the skill", name, likely)
	}
	return nil
}
