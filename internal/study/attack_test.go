package study_test

import (
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// At +4 an attack always reaches Average. Of 81² ways, equal rolls tie in 1,107, and one
// leads by exactly 1 in 1,016.
func TestTheOddsOfAnAttackHonorTheTargetsDefense(t *testing.T) {
	const ways, ahead = 6561.0, (6561 - 1107) / 2
	defend := fate.Action{Verb: fate.Defend}
	wary := fate.Tactic{Name: "Wary", Choose: func(*fate.Combatant, []fate.Action) ([]fate.Action, error) { return []fate.Action{defend}, nil }}
	for name, c := range map[string]struct {
		declared []fate.Action
		tactics  []fate.Tactic
		uses     []string
		want     float64
	}{
		"an exchange":           {want: ahead / ways},
		"a declared defense":    {declared: []fate.Action{defend}, want: (ahead - 1016) / ways},
		"a tactic's defense":    {tactics: []fate.Tactic{wary}, want: (ahead - 1016) / ways},
		"a caster, who is busy": {uses: []string{"Dart"}, want: 1},
		"the default defense":   {declared: []fate.Action{{Verb: fate.Other}}, tactics: []fate.Tactic{wary}, want: 1},
	} {
		asha := fate.Character{Name: "Asha", Skills: fate.Skills{"Melee": fate.Superb}, Weapons: []fate.Weapon{fate.Sword}}
		borin := asha
		borin.Name, borin.Uses = "Borin", c.uses
		f := must(fate.NewFight(dice.Seeded(1), fate.Options{House: fate.House{Tactics: c.tactics, Powers: []rules.Power{{Name: "Dart", Delivery: rules.Aimed, Skill: "Magic"}}}}, asha, borin))
		if c.declared != nil {
			must(0, f.Declare("Borin", c.declared...))
		}
		hits := 0.0
		for _, w := range must(encounter.AttackOdds(t.Context(), f.Fight, "Asha", "Borin")).Wounds {
			if w.Name != encounter.NoWound {
				hits += w.P
			}
		}
		oddsNear(t, map[string]float64{name: hits}, map[string]float64{name: c.want})
	}
}
