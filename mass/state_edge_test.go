package mass_test

import (
	"encoding/json"
	"testing"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestARestoredDeclarationStandsOnlyIfItsPowerStillReachesEveryTarget(t *testing.T) {
	reaching := func(targets int) *table {
		return sitWithSpell(t, rules.TacticsPlain, rules.Power{Skill: "Lore", Delivery: rules.Aimed, Targets: targets}, borin())
	}
	saved := combat.Internals(reaching(2).order("Asha", spellOn("Raiders", "Borin")).Fight.Fight).State()
	for targets, stands := range map[int]bool{1: false, 2: true} {
		b := reaching(targets)
		must(t, combat.Internals(b.Fight.Fight).Restore(saved))
		declared, err := b.Declared("Asha")
		must(t, err)
		same(t, declared != nil, stands)
	}
}

func TestARestoredDeclarationMustNameSomeoneInTheBattle(t *testing.T) {
	e := combat.Internals(face(t).Fight.Fight)
	saved := e.State()
	text, err := json.Marshal(map[string]mass.Action{"declared": mass.Attack.On("Nobody")})
	must(t, err)
	saved.Combatants[0].System = text
	wantError(t, e.Restore(saved), "Nobody")
}
