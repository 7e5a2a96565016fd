package mass_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

var attack = mass.Action{Verb: mass.Attack}

func TestTheWinnersMarginGoesOnTheLosersTrackWhoeverAttacked(t *testing.T) {
	for rolls, want := range map[string][2][]int{"2 -1": {nil, {3}}, "-1 1": {{2}, nil}, "1 1": {}} {
		b := face(t)
		b.order("Pikes", attack).resolve("0 0 " + rolls)
		b.wantStress("Pikes", want[0]...)
		b.wantStress("Raiders", want[1]...)
	}
}

func TestNoTotalNeedsToReachAverage(t *testing.T) {
	b := sit(t, mass.Options{}, units(mass.Unit{Name: "A", Figures: 1}, mass.Unit{Name: "B", Figures: 1}))
	b.order("A", attack).resolve("0 0  -3 -4")
	same(t, eventsOf[mass.Clashed](b), []mass.Clashed{{Attacker: "A", Target: "B", Total: -3, TargetTotal: -4, Winner: "A", Margin: 1}})
	b.wantStress("B", 1)
}

func TestASituationHelpsAttacksOnItsBearerButNotDefense(t *testing.T) {
	b := face(t)
	must(t, b.unit("Raiders").AddSituation("flanked"))
	b.step("0 0  0 0  0 0")
	same(t, b.totals(), []int{1, 0, 5, 4, 4, 4})
}

func TestACharactersWeaponAddsToStressInAttackAndDefense(t *testing.T) {
	b := sit(t, mass.Options{}, units(raiders()), asha())
	b.step("0  0 1  3 0")
	b.wantStress("Raiders", 3, 5)
}

func TestATieWithACharacterDoesNothing(t *testing.T) {
	b := sit(t, mass.Options{}, units(raiders()), asha())
	b.step("0  1 1  2 2")
	b.wantStress("Raiders")
	b.wantWounds()
}

func TestACharacterIsWoundedByTheMarginLessArmor(t *testing.T) {
	for rolls, wound := range map[string]string{"1 0": fate.Scratched, "2 0": fate.Clipped, "3 0": fate.Hurt, "4 -4": fate.TakenOut} {
		for _, attacker := range []string{"Raiders", "Asha"} {
			b := sit(t, mass.Options{}, units(raiders()), asha())
			if attacker == "Asha" {
				rolls = rolls[2:] + " " + rolls[:1]
			}
			b.order(attacker, attack).resolve("0 " + rolls)
			b.wantWounds("Asha " + wound)
			same(t, eventsOf[rules.Wounded](b)[0].Absorbed, wound == fate.Clipped)
		}
	}
}

func TestAHitThatArmorOutweighsIsStillAScratch(t *testing.T) {
	b := sit(t, mass.Options{}, units(raiders()), changed(asha(), func(c *fate.Character) { c.Armor = fate.LightPlate }))
	b.order("Raiders", attack).resolve("0 1 0")
	b.wantWounds("Asha Scratched")
}

func TestClippedFallsOnTheNextRollOnlyEvenInDefense(t *testing.T) {
	b := sit(t, mass.Options{}, units(pikes(), changed(pikes(), func(u *mass.Unit) { u.Name = "Bows" })), borin())
	b.step("0 0  -1 0  -3 0  0 -2")
	b.wantWounds("Borin Clipped")
	same(t, b.totals()[2:], []int{3, 2, 1, 1, 2, 2})
}

func TestCharactersClashWithEachOtherAsWithUnits(t *testing.T) {
	b := sit(t, mass.Options{}, nil, asha(), borin())
	b.step("-3 1  -1 -1") // 2 + knife - leather; then 1 against 2, with Asha Hurt: 1 + sword
	b.wantWounds("Asha Hurt", "Borin Hurt")
}

func TestAnUnawareCharacterCanOnlyWardOffByAlertness(t *testing.T) {
	dozing := changed(borin(), func(c *fate.Character) { c.Unaware, c.AlertnessDifficulty = true, fate.Fair })
	for rolls, want := range map[string][]string{"-4 4": nil, "-2 2": {"Borin Clipped"}, "-2 1": {"Borin Hurt"}} {
		b := sit(t, mass.Options{}, units(pikes()), dozing)
		b.order("Pikes", attack).resolve("0 " + rolls)
		b.wantWounds(want...)
		b.wantStress("Pikes")
	}
}

func TestHooksSeeTheAttackersMissAndThenTheDefendersHit(t *testing.T) {
	say := func(word string) func(*rules.Hit) error {
		return func(h *rules.Hit) error { return h.Target.Fight().Say(h.Attacker.Name() + word) }
	}
	b := sit(t, house(rules.Rule{
		Name: "Watch", Hit: say(" hit"), Miss: say(" miss"),
		Damage: func(h *rules.Hit) (int, error) { return 2 * h.Amount(), nil },
	}), units(pikes(), raiders()))
	b.order("Pikes", attack).resolve("0 0  0 2")
	same(t, each(b, func(n rules.Note) string { return n.Text }), []string{"Pikes miss", "Raiders hit"})
	b.wantStress("Pikes", 4)
}

func TestBoldUnitsPayOnlyToTurnARoll(t *testing.T) {
	b := sit(t, mass.Options{Tactics: rules.TacticsBold}, units(pikes(), raiders()))
	// Pikes lift Poor Morale to Average. Raiders let Terrible stand, and lose a
	// Force. Pikes then turn 2 against 3, and Raiders turn it back.
	b.order("Pikes", attack).resolve("-3 -3  -2 0")
	same(t, each(b, func(e rules.Invoked) string { return e.Who }), []string{"Pikes", "Pikes", "Raiders"})
	same(t, []int{b.unit("Pikes").FatePoints(), b.unit("Raiders").FatePoints()}, []int{0, 1})
	b.wantStress("Pikes", 1)
}
