package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestBleedScratchesAtOnceAndEachRoundUntilItIsBound(t *testing.T) {
	d := manStart(t, majestic.Sword)
	d.attack(manWin+"+1 0 "+manFails, "bleed") // Hurt
	manWant(d, manMarked(d.b, majestic.Scratch), 1)
	d.endTurns(5)
	manWant(d, manMarked(d.b, majestic.Scratch), 3)
	d.do(majestic.Bind, "")
	d.endTurns(3)
	manWant(d, manMarked(d.b, majestic.Hurt), 1) // no fourth scratch has rolled up
	manWant(d, manMarked(d.b, majestic.Scratch), 3)
}

func TestBleedAndStunDoNothingWithoutAWound(t *testing.T) {
	for maneuver, weapon := range map[string]majestic.Weapon{"bleed": majestic.Sword, "stun": majestic.Mace} {
		d := manStart(t, weapon)
		d.attack(manWin+manNoWound, maneuver)
		manWant(d, len(d.b.Effects()), 0)
	}
}

func TestStunCostsOneAttack(t *testing.T) {
	d := manStart(t, majestic.Mace)
	d.attack(manWin+"0 0 "+manFails, "stun")
	d.endTurns(1)
	d.refuses(majestic.Attack, "stunned")
	d.endTurns(2)
	d.attack(manTie)
}

func TestBlindCostsTheAttackOfTheNextTurnAndNotThisOne(t *testing.T) {
	d := manStart(t, majestic.Mace)
	d.attack(manBadLoss+manFails, "blind")
	d.endTurns(2)
	d.refuses(majestic.Attack, "blinded")
	d.endTurns(2)
	d.attack(manTie)
}

func TestSunderWearsArmorDownToNothing(t *testing.T) {
	d := manStart(t, majestic.Staff)
	for _, armor := range []int{2, 1, 0, 0} {
		d.attack(manWin+manNoWound, "sunder")
		d.totals(2, 0, 0, 4+armor)
		d.endTurns(2)
	}
	manWant(d, d.b.Character().Armor.Bonus, 0)
}

func TestBashTakesTwoActionsToUndo(t *testing.T) {
	d := manStart(t, majestic.Mace)
	d.attack(manWin+manFails+manNoWound, "bash")
	d.endTurns(1)
	for range 2 {
		d.refuses(majestic.Attack, "out of melee")
		d.do(majestic.Close, "")
	}
	d.attack(manTie)
}

func TestEntangleAndGripHoldUntilAStruggleIsWon(t *testing.T) {
	for maneuver, weapon := range map[string]majestic.Weapon{"entangle": majestic.Whip, "grip": majestic.Unarmed} {
		t.Run(maneuver, func(t *testing.T) {
			d := manStart(t, weapon, func(_, b *majestic.Character) { b.Weapons = nil })
			d.attack(manWin+manNoWound, maneuver)
			d.endTurns(1)
			d.refuses(majestic.Move, "held")
			d.attack(manTie)
			d.totals(-1, 0)
			d.do(majestic.Struggle, manFails)
			d.attack("-2 0")
			d.totals(-2, -2)
			d.endTurns(1)
			d.do(majestic.Struggle, manTie)
			d.attack(manTie)
			d.totals(0, 0)
		})
	}
}

func TestThrownBolasAreShedByATestOfStrength(t *testing.T) {
	d := manStart(t, majestic.Bolas)
	d.attack(manWin+manNoWound, "entangle")
	d.endTurns(1)
	d.do(majestic.Struggle, "-1")
	d.do(majestic.Struggle, "0")
	manWant(d, d.b.HasEffect(majestic.Held), false)
}

func TestTripHindersUntilItsVictimStands(t *testing.T) {
	d := manStart(t, majestic.Sword)
	d.attack(manWin+manFails+manNoWound, "trip")
	d.endTurns(1)
	d.attack("+2 0")
	d.totals(0, 0)
	d.endTurns(1)
	d.attack("0 +2")
	d.totals(0, 0)
	d.endTurns(1)
	d.do(majestic.Stand, "")
	d.attack(manTie)
	d.totals(-1, 0)
	d.endTurns(1)
	d.attack(manTie)
	d.totals(0, 0)
}

func TestDisarmTakesTwoActionsToUndo(t *testing.T) {
	d := manStart(t, majestic.Sword)
	d.attack(manWin+manFails+manNoWound, "disarm")
	d.endTurns(1)
	for range 2 {
		manWant(d, d.b.Armed(), false)
		d.do(majestic.Fetch, "")
	}
	manWant(d, d.b.Weapon(), majestic.Sword)
}

func TestADamagedWeaponDealsLessAndBreaksTheThirdTime(t *testing.T) {
	d := manStart(t, majestic.Sword)
	for _, damage := range []int{2, 1, -1} { // the last is a fist's
		d.attack(manWin+manFails+manNoWound, "damage weapon")
		d.endTurns(1)
		d.attack("+1 0 " + manNoWound)
		d.totals(1, 0, -4+damage+1, 4)
		d.endTurns(1)
	}
	manWant(d, len(d.b.Character().Weapons), 0)
}

func TestChangeRangeMakesTheFoeClose(t *testing.T) {
	for resist, actions := range map[string]int{manTie: 1, manFails: 2} {
		d := manStart(t, majestic.Sword)
		d.attack(manWin+resist+manNoWound, "change range")
		manWant(d, d.rolls[3].Skill, "Dexterity")
		d.endTurns(1)
		for range actions {
			d.refuses(majestic.Attack, "out of melee")
			d.do(majestic.Close, "")
		}
		d.attack(manTie)
	}
}

func TestChangeRangeAllowsAnEscapeInOneAction(t *testing.T) {
	d := manStart(t, majestic.Sword)
	d.attack(manWin+manTie+manNoWound, "change range")
	d.do(majestic.Flee, "")
	manWant(d, d.a.Status(), rules.Escaped)
}

func TestOverextendFallsOnOneRoll(t *testing.T) {
	d := manStart(t, majestic.Sword)
	d.attack(manBadLoss, "overextend", "overextend")
	d.endTurns(1)
	d.attack("0 +2")
	d.totals(0, 0)
	d.endTurns(1)
	d.attack(manTie)
	d.totals(0, 0)
}

func TestRiposteAttacksNowInPlaceOfTheNextTurn(t *testing.T) {
	d := manStart(t, majestic.Sword)
	d.attack(manLoss+"+1 0 -2 0", "riposte")
	manWant(d, manMarked(d.a, majestic.Scratch), 1)
	d.endTurns(1)
	d.refuses(majestic.Attack, "riposte")
	d.endTurns(2)
	d.attack(manTie)
}

func TestAPinnedWeaponIsUselessUntilAStruggleIsWon(t *testing.T) {
	d := manStart(t, majestic.Sword)
	d.attack(manBadLoss, "pin weapon")
	d.do(majestic.Struggle, manFails)
	d.attack(manTie)
	manWant(d, d.rolls[1].Defense, majestic.ByDodge)
	d.endTurns(1)
	d.refuses(majestic.Attack, "pinned")
	d.do(majestic.Struggle, manTie)
	d.attack(manTie)
	manWant(d, d.rolls[0].Weapon, "sword")
}

func TestATakenWeaponIsTheTakersToUse(t *testing.T) {
	d := manStart(t, majestic.Mace, func(_, b *majestic.Character) { b.Weapons = nil })
	d.attack(manLoss+manTie, "take weapon")
	manWant(d, d.a.Armed(), true)
	d.endTurns(2)
	d.attack(manLoss+manFails, "take weapon")
	manWant(d, d.a.Armed(), false)
	d.refuses(majestic.Fetch, "no weapon has been dropped")
	d.endTurns(1)
	d.attack(manTie)
	manWant(d, d.rolls[0].Weapon, "mace")
}

func TestRegainFootingAndSlipFreeEndTheirConditions(t *testing.T) {
	for condition, maneuver := range map[string]string{
		majestic.Prone: "regain footing", majestic.Held: "slip free", majestic.Pinned: "slip free",
	} {
		d := manStart(t, majestic.Sword)
		d.check(d.b.Impose(condition, d.a))
		d.attack("-2 +2", maneuver)
		d.endTurns(1)
		d.attack(manTie)
		d.totals(0, 0)
		manWant(d, len(d.b.Effects()), 0)
	}
}
