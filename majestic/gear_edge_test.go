package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestSunderingStopsAtNoArmor(t *testing.T) {
	for bonus, want := range map[int]int{-1: -1, 0: 0, 1: 0, 2: 1} {
		tb := seat(t, majestic.Character{Name: "Ann", Armor: majestic.Armor{Bonus: bonus}})
		tb.impose("Ann", majestic.Sundered)
		wantSame(t, tb.who("Ann").Armor().Bonus, want)
		wantSame(t, tb.who("Ann").HasEffect(majestic.Sundered), bonus > 0)
	}
}

func TestACountThatTheGMSetsCannotTurnGearInsideOut(t *testing.T) {
	ann := seat(t, majestic.Character{Name: "Ann", Armor: majestic.Leather, Weapons: []majestic.Weapon{majestic.Sword}}).who("Ann")
	noError(t, ann.AddEffect(rules.Effect{Name: majestic.Sundered, Amount: 3, On: rules.Only()}))
	noError(t, ann.AddEffect(rules.Effect{Name: majestic.Dented, Amount: -1, On: rules.Only(), Weapon: "sword"}))
	wantSame(t, ann.Armor().Bonus, 0)
	wantSame(t, ann.Weapon().Dents, 0)
}

func TestArmorWithABonusIsCalledArmorUnlessItHasAName(t *testing.T) {
	for bonus, want := range map[int]string{-1: "armor", 0: "", 1: "armor"} {
		tb := seat(t, majestic.Character{Name: "Ann", Armor: majestic.Armor{Bonus: bonus}})
		wantSame(t, tb.who("Ann").Armor().Name, want)
	}
}

func TestDentsOutlastTheSceneAndADroppedWeaponDoesNot(t *testing.T) {
	tb := seat(t)
	tb.impose("Ann", majestic.Dented, majestic.Dropped)
	noError(t, tb.EndScene())
	wantSame(t, tb.who("Ann").HasEffect(majestic.Dented), true)
	wantSame(t, tb.who("Ann").HasEffect(majestic.Dropped), false)
}

func TestAWeaponCannotHaveFewerThanNoDents(t *testing.T) {
	wantError(t, majestic.Weapon{Name: "sword", Dents: -1}.Check(), "0 to 2 dents")
}

func TestChangingWeaponsDropsNone(t *testing.T) {
	tb := seat(t, fighter("Ann", majestic.Sword, majestic.Dagger), fighter("Borin"))
	tb.act("Ann", majestic.Action{Verb: majestic.Ready, Weapon: "dagger"})
	wantSame(t, tb.who("Ann").HasEffect(majestic.Dropped), false)
}

func TestAConditionCountsTheActionsThatAreLeftToClearIt(t *testing.T) {
	tb := seat(t)
	tb.impose("Ann", majestic.Dropped, majestic.Away)
	tb.do("Ann", majestic.Fetch)
	for _, condition := range []string{majestic.Dropped, majestic.Away} {
		x, _ := tb.who("Ann").Effect(condition)
		wantSame(t, x.Amount, 1)
	}
}

func TestStrengthCannotBeListedAsASkill(t *testing.T) {
	_, err := majestic.NewFight(dice.Real(), majestic.Options{}, majestic.Character{Name: "Ann", Skills: majestic.Skills{"strength": 1}})
	wantError(t, err, "Strength is a trait")
}

func TestDeadHasOneBox(t *testing.T) {
	tb := seat(t)
	tb.wound("Ann", majestic.Dead, majestic.Dead)
	tb.wantBoxes("Ann", boxes{0, 0, 0, 0, 1})
}
