package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func spellbook() majestic.House {
	return majestic.House{Powers: []rules.Power{
		{Name: "bolt", Skill: "Magic", Delivery: rules.Aimed, Bonus: 2, Cost: map[string]int{"mana": 2}},
		{Name: "hail", Skill: "Magic", Delivery: rules.Area, Armor: true, Difficulty: 2},
		{Name: "flame", Skill: "Magic", Delivery: rules.Riding, Bonus: 2, Difficulty: 1},
		{Name: "mend", Delivery: rules.Ally, Effect: func(u *rules.Use) error { return u.Target.Heal(majestic.Hurt) }},
		{Name: "topple", Skill: "Magic", Delivery: rules.Mental, Harmless: true, Effect: func(u *rules.Use) error {
			return majestic.Of(u.Target).Impose(majestic.Prone, nil)
		}},
	}}
}

// seatMage has Ann, with every power and 3 mana, face Borin in mail and Cat.
func seatMage(t *testing.T) *table {
	t.Helper()
	ann := majestic.Character{
		Name: "Ann", Strength: 1, Weapons: []majestic.Weapon{majestic.Club},
		Powers: []string{"bolt", "hail", "flame", "mend", "topple"}, Resources: map[string]int{"mana": 3},
	}
	return seatInHouse(t, spellbook(), ann, majestic.Character{Name: "Borin", Weapons: []majestic.Weapon{majestic.Sword}, Armor: majestic.Mail}, fighter("Cat"))
}

func casting(power, target string, also ...string) majestic.Action {
	return majestic.Action{Verb: majestic.Use, Power: power, Target: target, Also: also}
}

func TestASpellIsAMissileThatLeavesOutStrengthAndArmor(t *testing.T) {
	tb := seatMage(t)
	tb.act("Ann", casting("bolt", "Borin"), 1, 0, 0, 0)
	tb.wantAttacks("hits Borin, 1 to 0 (dodge)")
	tb.wantRolls(rules.Damage, "bolt +2, degree of success +1")
	tb.wantRolls(rules.Threshold, "Fortitude +0")
}

func TestASpellIsTheTurnsAttackAndIsPaidForThoughItMisses(t *testing.T) {
	tb := seatMage(t)
	tb.act("Ann", casting("bolt", "Borin"), 0, 0)
	tb.refuse("Ann", "Ann cannot attack Cat: a turn has at most one attack", majestic.Attack.On("Cat"))
	tb.pass("Ann", "Borin", "Cat")
	tb.refuse("Ann", "Ann cannot use bolt: it costs 2 mana, and 1 is left", casting("bolt", "Borin"))
}

func TestAnAreaSpellAttacksEachTargetAndMustReachItsDifficulty(t *testing.T) {
	tb := seatMage(t)
	tb.act("Ann", casting("hail", "Borin", "Cat"), 2, 0, 0, 0, 1, 0)
	tb.wantAttacks("hits Borin, 2 to 0 (dodge)", "misses Cat, 1 to 0 (dodge)")
	tb.wantRolls(rules.Threshold, "Fortitude +0, mail +3")
}

func TestARidingPowerIsTestedFirstAndTheBlowFallsEitherWay(t *testing.T) {
	for test, want := range []string{"club +1, degree of success +1, Strength +1", "club +1, flame +2, degree of success +1, Strength +1"} {
		tb := seatMage(t)
		tb.act("Ann", casting("flame", "Borin"), test, 1, 0, 0, 0)
		tb.wantAttacks("hits Borin, 1 to 0 (parry)")
		tb.wantRolls(rules.Damage, want)
	}
}

func TestAPowerForAlliesIsAnActionButNoAttack(t *testing.T) {
	tb := seatMage(t)
	tb.wound("Ann", majestic.Hurt)
	tb.act("Ann", casting("mend", ""))
	tb.act("Ann", majestic.Attack.On("Cat"), 0, 0)
	tb.wantAttacks("misses Cat, 0 to 0 (dodge)")
	wantSame(t, tb.turn(), "Borin")
}

func TestAHarmlessPowerRollsNoDamage(t *testing.T) {
	tb := seatMage(t)
	tb.act("Ann", casting("topple", "Cat"), 1, 0)
	wantSame(t, tb.who("Cat").HasEffect(majestic.Prone), true)
}

func TestAPowerIsRefusedTheWrongTargetsOrAWeapon(t *testing.T) {
	tb := seatMage(t)
	tb.refuse("Ann", "Ann cannot use mend: Cat is not an ally", casting("mend", "Cat"))
	tb.refuse("Ann", "Ann cannot use bolt: 2 targets are named, and it reaches at most 1", casting("bolt", "Cat", "Borin"))
	tb.refuse("Ann", "Ann cannot use bolt on Cat with club: only a power that rides on a melee attack takes a weapon",
		majestic.Action{Verb: majestic.Use, Power: "bolt", Target: "Cat", Weapon: "club"})
}
