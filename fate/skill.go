package fate

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Skills maps skill names to ratings. Names are open, and match in any case. A
// skill that is not listed is Mediocre.
type Skills map[string]Rating

const unskilled = Mediocre

// The skills that the rules call for.
const (
	alertness   = "Alertness"
	archery     = "Archery"
	armorUse    = "Armor Use"
	athletics   = "Athletics"
	brawling    = "Brawling"
	dodge       = "Dodge"
	firstAid    = "First Aid"
	martialArts = "Martial Arts"
	melee       = "Melee"
	resolve     = "Resolve"
	run         = "Run"
	sneak       = "Sneak"
	swim        = "Swim"
	throwing    = "Throwing"
)

var (
	ruleSkills = []string{
		alertness, archery, armorUse, athletics, brawling, dodge, firstAid,
		martialArts, melee, resolve, run, sneak, swim, throwing,
	}
	movementSkills = []string{martialArts, sneak, swim, run, dodge, athletics}
)

// SkillNames returns the skills that the rules and the gear catalog call for.
func SkillNames() []string { return slices.Clone(ruleSkills) }

// spelling returns a skill's name as the rules spell it, if they name it, so
// that a house rule can compare a roll's skill with ==.
func spelling(skill string) string {
	if i := names.Index(ruleSkills, skill); i >= 0 {
		return ruleSkills[i]
	}
	return skill
}

// UnmarshalJSON leaves out a skill that is null, which would else read as Average.
func (s *Skills) UnmarshalJSON(data []byte) error {
	var read map[string]*Rating
	if err := json.Unmarshal(data, &read); err != nil || read == nil {
		return err
	}
	*s = Skills{}
	for name, rating := range read {
		if rating != nil {
			(*s)[name] = *rating
		}
	}
	return nil
}

// Rating returns the rating of a skill.
func (s Skills) Rating(skill string) Rating {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if names.Equal(name, skill) {
			return s[name]
		}
	}
	return unskilled
}

// numbers returns the skills for the engine, which reports one given twice.
func (s Skills) numbers() map[string]int {
	numbers := make(map[string]int, len(s))
	for _, name := range slices.Sorted(maps.Keys(s)) {
		key := spelling(name)
		_, given := s[key]
		if _, taken := numbers[key]; given || taken {
			key = name
		}
		numbers[key] = int(s[name])
	}
	return numbers
}

// An ability is a skill as one combatant rolls it.
type ability struct {
	skill     string
	rating    int
	hindrance int // from armor
}

// Rating returns c's rating in a skill, before armor, wounds and modifiers.
func (c *Combatant) Rating(skill string) Rating {
	if rating, listed := c.Skill(skill); listed {
		return Rating(rating)
	}
	return unskilled
}

func (c *Combatant) ability(skill string) ability {
	a := ability{skill: spelling(skill), rating: int(c.Rating(skill))}
	if armor := &c.character.Armor; armor.hinders(skill) {
		a.hindrance = armor.penalty(c.Rating(armorUse))
	}
	return a
}

// newRoll starts a roll with the modifiers that are c's own. inAction says that
// the roll belongs to c's first action, on which Clipped falls.
func (c *Combatant) newRoll(kind rules.Kind, a *ability, other *rules.Combatant, inAction bool) *rules.Roll {
	return c.engine().NewRoll(kind, c.Combatant, other, inAction,
		rules.Part{Name: a.skill, Amount: a.rating}, rules.Part{Name: c.character.Armor.Name, Amount: a.hindrance})
}

// Test has c roll a skill against a difficulty outside the order of play, as
// the GM calls for. It counts as c's next action, so it uses up a Clipped,
// unless a hook calls for it as a saving throw.
func (c *Combatant) Test(skill string, difficulty Rating) (rules.TestResult, error) {
	if err := names.Check(skill); err != nil {
		return rules.TestResult{}, combat.Illegal(c.Combatant, "test a skill", err.Error())
	}
	a := c.ability(skill)
	return c.state().Test(int(difficulty), func() *rules.Roll {
		return c.newRoll(rules.Test, &a, nil, true)
	})
}

// TestAgainst has two combatants roll outside the order of play, as the GM calls for. who
// succeeds by beating the other's total. An empty otherSkill is the same skill.
func (f *Fight) TestAgainst(who, skill, other, otherSkill string) (rules.TestResult, error) {
	return combat.TestAgainst(f.Fight, who, skill, other, otherSkill, func(c, other *rules.Combatant, skill string) *rules.Roll {
		return f.host.NewRoll(Of(c), rules.Test, skill, other)
	})
}
