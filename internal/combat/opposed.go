package combat

import (
	"cmp"

	"github.com/frayrpg/fray/rules"
)

// TestAgainst is [rules.State.TestAgainst] for two who are given by name.
func TestAgainst(f *rules.Fight, who, skill, other, otherSkill string, start func(c, other *rules.Combatant, skill string) *rules.Roll) (rules.TestResult, error) {
	c, err := f.Combatant(who)
	foe, foeErr := f.Combatant(other)
	if err = cmp.Or(err, foeErr); err != nil {
		return rules.TestResult{}, err
	}
	return rules.StateOf(c).TestAgainst(skill, foe, otherSkill, start)
}
