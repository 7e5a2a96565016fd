package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestAStrikeKeepsTheEffectsThatItDoesNotUseUpButBeginsNoCondition(t *testing.T) {
	kept := []rules.Effect{
		{Name: "blessed", Amount: 1}, {Name: "cursed", Amount: -1, Until: rules.UntilRemoved},
		{Name: "keen", Amount: 1, Until: rules.Rounds, Rounds: 2},
	}
	given := append([]rules.Effect{
		{Name: "aimed", Amount: 1, Until: rules.NextRoll}, {Name: "braced", Amount: 1, Until: rules.NextAction},
	}, kept...)
	prone := rules.Effect{Name: majestic.Prone, On: rules.Only()}
	sundered := rules.Effect{Name: majestic.Sundered, Amount: 1, On: rules.Only()}
	for seed := range dice.Seed(50) { // some end in a disarm or an overextension
		target := majestic.Character{Weapons: []majestic.Weapon{majestic.Sword}, Armor: majestic.Mail, Effects: []rules.Effect{prone, sundered}}
		target.Skills = majestic.Skills{"Sword": 3}
		blow, err := majestic.Strike(dice.Seeded(seed), majestic.Options{}, majestic.Character{Weapons: target.Weapons, Effects: given}, target)
		noError(t, err)
		wantSame(t, blow.Attacker.Effects, kept)
		wantSame(t, blow.Target.Armor.Bonus, 2)
		stays := []rules.Effect{prone}
		for _, event := range blow.Events {
			if e, ok := event.(rules.EffectChanged); ok && e.Ended && e.Effect == prone {
				stays = nil // it has regained its footing
			}
		}
		wantSame(t, blow.Target.Effects, stays)
	}
}
