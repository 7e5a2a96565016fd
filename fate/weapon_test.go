package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
)

func TestEachWeaponHasItsBonusSkillAndReach(t *testing.T) {
	for _, want := range []fate.Weapon{
		{Name: "unarmed", Bonus: 0, Skill: "Brawling"},
		{Name: "knife", Bonus: 1, Skill: "Melee"},
		{Name: "small club", Bonus: 1, Skill: "Melee"},
		{Name: "martial arts", Bonus: 1, Skill: "Martial Arts"},
		{Name: "arrow", Bonus: 1, Skill: "Archery", Ranged: true},
		{Name: "shuriken", Bonus: 1, Skill: "Throwing", Ranged: true},
		{Name: "sword", Bonus: 2, Skill: "Melee"},
		{Name: "mace", Bonus: 2, Skill: "Melee"},
		{Name: "club", Bonus: 2, Skill: "Melee"},
		{Name: "staff", Bonus: 2, Skill: "Melee"},
		{Name: "two-handed sword", Bonus: 3, Skill: "Melee"},
		{Name: "two-handed axe", Bonus: 3, Skill: "Melee"},
		{Name: "pole arm", Bonus: 3, Skill: "Melee"},
	} {
		got, err := fate.House{}.Weapon(want.Name)
		noError(t, err)
		wantSame(t, got, want)
	}
}

func TestOneWithNoWeaponBrawls(t *testing.T) {
	tb := seat(t, ann(wielding()), bob())
	tb.attack("Ann", "Bob")
	tb.resolve(2, 0)
	tb.wantRolls("Ann: Brawling -1", "Bob: Dodge +0")
	tb.wantDamage("Bob: margin +1")
}

func TestAWeaponMayNameAnySkillAndOtherwiseUsesMelee(t *testing.T) {
	whip, rock := fate.Weapon{Name: "whip", Skill: "Whips"}, fate.Weapon{Name: "rock"}
	tb := seat(t, ann(wielding(whip), skilled("Whips", fate.Good)), bob(wielding(rock)))
	tb.step(0, 0)
	tb.wantRolls("Ann: Whips +2", "Bob: Melee +0")
}

func TestNamingAWeaponDoesNotChangeWhatIsInHand(t *testing.T) {
	tb := seat(t, ann(wielding(fate.Sword, fate.Knife)), bob())
	tb.declare("Ann", fate.Action{Verb: fate.Attack, Weapon: "Knife"})
	tb.resolve(1, 0)
	tb.wantDamage("Bob: margin +1, knife +1")
	wantSame(t, tb.who("Ann").Weapon(), fate.Sword)
}

func TestWieldingAWeaponPutsItInHand(t *testing.T) {
	tb := seat(t, ann(wielding(fate.Sword, fate.Knife)), bob())
	noError(t, tb.who("Ann").Wield("knife"))
	tb.step(1, 0)
	tb.wantDamage("Bob: margin +1, knife +1")
}
