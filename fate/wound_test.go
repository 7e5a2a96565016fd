package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestTheResultNamesTheWound(t *testing.T) {
	for result, want := range []string{"Scratched", "Clipped", "Hurt", "Hurt", "Hurt", "Injured", "Injured", "Taken out", "Taken out"} {
		blow, err := fate.Strike(realDice(0), fate.Options{}, ann(wielding(fate.Weapon{Name: "rod", Bonus: result - 1})), bob(), just(fate.Other))
		noError(t, err)
		wantSame(t, blow.Wound, want)
	}
}

func TestAFullRowRollsUpAndNothingRollsPastTakenOut(t *testing.T) {
	tb := seat(t, bob())
	for n := 1; n <= 14; n++ {
		noError(t, tb.who("Bob").Wound(fate.Scratched, ""))
		wantSame(t, tb.who("Bob").Standing(), n < 13)
	}
	tb.wantSlots("Bob", slots{4, 3, 3, 2, 1})
}

func TestAWoundHasTheEffectOfTheRowWhereItLands(t *testing.T) {
	tb := seat(t, ann(), bob(wounded(slots{0, 0, 3})))
	tb.cut(0) // Hurt, landing on Injured, which bleeds at once
	tb.wantSlots("Bob", slots{1, 0, 3, 1})
}

func TestHurtAndInjuredCostOneASlotAndScratchedNothing(t *testing.T) {
	tb := seat(t, ann(wounded(slots{2, 0, 3, 2})), bob())
	tb.step(0, 0)
	tb.wantRolls("Ann: Melee +0, Hurt -3, Injured -2", "Bob: Melee +0")
}

func TestClippedDoesNotAddUpAndFallsOnTheFirstActionOfTheNextRound(t *testing.T) {
	tb := seat(t, ann(wielding(fate.Unarmed)), amy(wielding(fate.Unarmed)), bob())
	tb.attack("Ann", "Bob", "Amy", "Bob")
	tb.resolve(2, 0, 2, 0)
	for _, penalty := range []string{", Clipped -1", ""} {
		tb.declare("Bob", testLore, testLore)
		tb.resolve(0, 0)
		tb.wantRolls("Bob: Lore +0"+penalty+", extra actions -2", "Bob: Lore +0, extra actions -2")
	}
	tb.wantSlots("Bob", slots{0, 2})
}

func TestClippedFallsOnEveryRollOfThatAction(t *testing.T) {
	tb := seat(t, ann(), amy(), bob(clipped))
	tb.attack("Ann", "Bob", "Amy", "Bob")
	tb.resolve(0, 1, 0, 1)
	tb.wantAttacks("Ann misses Bob, 0 to 0 (dodge)", "Amy misses Bob, 0 to 0 (dodge)")
}

func TestInANewSceneOnlyNewHurtSlotsCountButInjuredStays(t *testing.T) {
	tb := seat(t, ann(), bob(wounded(slots{0, 0, 2, 1})))
	noError(t, tb.EndScene())
	wantSame(t, tb.who("Bob").Penalty(), -1)
	tb.cut(0)
	wantSame(t, tb.who("Bob").Penalty(), -2)
	tb.wantSlots("Bob", slots{1, 0, 3, 1})
}

func TestEachInjuredSlotBleedsEveryRoundFromTheOneInWhichItWasTaken(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.cut(2)
	tb.wantSlots("Bob", slots{1, 0, 0, 1})
	tb.cut(2)
	tb.wantSlots("Bob", slots{3, 0, 0, 2})
}

func TestBleedingIsCountedBeforeAnyIsMarked(t *testing.T) {
	tb := seat(t, ann(), bob(wounded(slots{4, 3, 3, 1})))
	tb.resolve()
	tb.wantSlots("Bob", slots{4, 3, 3, 2})
}

func TestBleedingRollsUpPastArmorAndHasTheEffectOfItsRow(t *testing.T) {
	tb := seat(t, ann(), bob(wearing(fate.LightPlate), wounded(slots{4, 0, 0, 1})))
	tb.resolve()
	tb.wantSlots("Bob", slots{4, 1, 0, 1})
	tb.step(0, 2)
	tb.wantRolls("Ann: Melee +0", "Bob: Melee +0, Clipped -1, Injured -1")
}

func TestOnlyThoseWhoStandBleed(t *testing.T) {
	tb := seat(t, ann(), bob(bleeding), ben())
	tb.cut(4)
	tb.wantSlots("Bob", slots{0, 0, 0, 1, 1})
}

func TestACharacterMayHaveExtraBoxes(t *testing.T) {
	rows := fate.Track().Rows()
	rows[2].Slots = 4
	tough := bob(wounded(slots{0, 0, 3}))
	tough.Track = track.Must(rows...)
	tb := seat(t, ann(), tough)
	tb.cut(0)
	tb.wantSlots("Bob", slots{0, 0, 4})
}

func TestACharacterMayHaveOtherBandsAndStillWearCatalogArmor(t *testing.T) {
	mook := bob(wearing(fate.Leather))
	mook.Track = track.Must(track.Row{Name: "Shaken", Slots: 1}, track.Row{Name: "Gone", From: 3, Slots: 1, Out: true})
	tb := seat(t, ann(), mook)
	tb.cut(1) // 2 + 2 - 1
	wantSame(t, tb.who("Bob").Wounds().Record().Marked, map[string]int{"Gone": 1})
	tb.wantOutcome("red", rules.LastSideStanding, 1)
}
