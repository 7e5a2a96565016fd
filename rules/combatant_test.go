package rules_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestWoundsAreAskedAboutAndHealedByName(t *testing.T) {
	f, err := fate.NewFight(dice.Real(), fate.Options{},
		fate.Character{Name: "Ann", Wounds: track.Record{Marked: map[string]int{"Clipped": 1, "Injured": 1}}})
	must(t, err)
	ann := f.Combatants()[0]
	same(t, "marked rows", []bool{ann.HasWound("clipped"), ann.HasWound("Hurt"), ann.HasWound("Injured"), ann.HasWound("Singed")},
		[]bool{true, false, true, false})
	for _, want := range []string{"Injured", "Clipped", "", ""} {
		same(t, "worst wound", ann.WorstWound(), want)
		must(t, ann.HealWorst())
	}
}

func TestAUnitHasNeitherWoundsNorArmor(t *testing.T) {
	f, err := mass.NewFight(dice.Real(), mass.Options{}, []mass.Unit{{Name: "Pikes", Figures: 10}})
	must(t, err)
	pikes := f.Units()[0]
	same(t, "answers", []any{pikes.HasWound("Hurt"), pikes.WorstWound(), pikes.ArmorName()}, []any{false, "", ""})
	for _, err := range []error{pikes.HealWorst(), pikes.Heal("Hurt"), pikes.Wound("Hurt", "")} {
		if err == nil || err.Error() != pikes.Name()+" has no wound track" {
			t.Errorf("got %v, want an error for the lack of a track", err)
		}
	}
}

func TestAHitNamesTheWeaponAndItsTargetTheArmorInEverySystem(t *testing.T) {
	seen := map[string]string{}
	note := func(h *rules.Hit) error {
		seen[h.Attacker.Fight().System()+" "+h.Attacker.Name()] = h.Weapon + " on " + h.Target.ArmorName()
		return nil
	}
	spy := []rules.Rule{{Name: "Spy", Hit: note, Miss: note}}
	ann, bob := fate.Character{Name: "Ann", Weapons: []fate.Weapon{fate.Sword}}, fate.Character{Name: "Bob", Armor: fate.Leather}
	a, errA := fate.NewFight(dice.Seeded(1), fate.Options{House: fate.House{Rules: spy}}, ann, bob)
	b, errB := mass.NewFight(dice.Seeded(1), mass.Options{House: mass.House{Rules: spy}}, nil, ann, bob)
	c, errC := majestic.NewFight(dice.Seeded(1), majestic.Options{Maneuvers: majestic.ManeuversNone, House: majestic.House{Rules: spy}},
		majestic.Character{Name: "Ann", Weapons: []majestic.Weapon{majestic.Sword}}, majestic.Character{Name: "Bob", Armor: majestic.Plate})
	must(t, errors.Join(errA, errB, errC))
	must(t, errors.Join(a.Step(), b.Step(), c.Step(), c.Step()))
	same(t, "blows", seen, map[string]string{
		"fate Ann": "sword on leather", "fate Bob": "unarmed on ",
		"mass Ann": "sword on leather", "mass Bob": "unarmed on ",
		"majestic Ann": "sword on plate", "majestic Bob": "unarmed on ",
	})
}
