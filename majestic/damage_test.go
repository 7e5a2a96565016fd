package majestic_test

import (
	"strconv"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestDamageAndThresholdAddWhatTheRulesList(t *testing.T) {
	tb := seat(t, majestic.Character{Name: "Ogre", Strength: 4, Scale: 2, Weapons: []majestic.Weapon{majestic.Club}},
		majestic.Character{Name: "Borin", Constitution: 2, Scale: -1, Armor: majestic.Mail})
	tb.attack("Ogre", "Borin", 2, -1, -1, 2)
	tb.wantRolls(rules.Damage, "club +1, degree of success +3, Strength +4, Scale +2")
	tb.wantRolls(rules.Threshold, "Fortitude +2, mail +3, Scale -1")
	tb.wantBoxes("Borin", boxes{1: 1}) // 9 against 6
}

func TestACrossbowLeavesStrengthOutAndABowDoesNot(t *testing.T) {
	for want, weapon := range map[string]majestic.Weapon{
		"crossbow +3, degree of success +1": majestic.Crossbow, "bow +2, degree of success +1, Strength +2": majestic.Bow,
	} {
		tb := seat(t, majestic.Character{Name: "Ann", Strength: 2, Weapons: []majestic.Weapon{weapon}}, fighter("Borin"))
		tb.attack("Ann", "Borin", 1, 0, 0, 0)
		tb.wantRolls(rules.Damage, want)
	}
}

func TestTheDamageOverTheThresholdNamesTheWound(t *testing.T) {
	for over, want := range []boxes{{}, {1}, {1}, {1: 1}, {1: 1}, {2: 1}, {2: 1}, {3: 1}, {3: 1}, {4: 1}, {4: 1}} {
		tb := seat(t, fighter("Ann", majestic.Weapon{Name: "rod", Damage: over - 1}), fighter("Borin"))
		tb.attack("Ann", "Borin", 1, 0, 0, 0)
		tb.wantBoxes("Borin", want)
		wantSame(t, tb.who("Borin").Standing(), over < 7)
	}
}

func TestAWoundWhoseRowIsFullGoesToTheNextWorse(t *testing.T) {
	tb := seat(t)
	for _, want := range []boxes{{1}, {2}, {3}, {3, 1}, {3, 2}, {3, 2, 1}, {3, 2, 1, 1}, {3, 2, 1, 1, 1}} {
		tb.wound("Borin", majestic.Scratch)
		tb.wantBoxes("Borin", want)
	}
}

func TestPenaltiesAreTheWorstOrEveryBox(t *testing.T) {
	for counting, want := range map[majestic.Penalties]int{majestic.PenaltiesWorst: -2, majestic.PenaltiesCumulative: -4} {
		tb := seatWith(t, majestic.Options{Penalties: counting})
		tb.wound("Ann", majestic.Scratch, majestic.Hurt, majestic.Hurt, majestic.VeryHurt)
		wantSame(t, tb.who("Ann").Penalty(), want)
	}
}

func TestWoundsHinderAllFourRollsOfAnAttack(t *testing.T) {
	tb := seat(t)
	tb.wound("Ann", majestic.Hurt)
	tb.wound("Borin", majestic.VeryHurt)
	tb.attack("Ann", "Borin", 0, 0, -4, 4)
	tb.wantAttacks("hits Borin, -1 to -2 (parry)")
	tb.wantRolls(rules.Damage, "sword +3, degree of success +1, Hurt -1")
	tb.wantRolls(rules.Threshold, "Fortitude +0, Very hurt -2")
}

func TestTheGMsHealingLiftsAPenaltyAndRaisesTheFallen(t *testing.T) {
	tb := seat(t, trio()...)
	tb.wound("B", majestic.Hurt, majestic.Incapacitated)
	tb.play(tb.Start)
	b := tb.who("B")
	noError(t, b.Heal(majestic.Incapacitated))
	noError(t, b.Heal("hurt"))
	wantSame(t, b.Penalty(), 0)
	wantError(t, b.Heal(majestic.Hurt), "no Hurt slot is marked")
	tb.pass("A", "B", "C")
}

func TestACharacterMayHaveATrackOfItsOwn(t *testing.T) {
	mook := majestic.Character{Name: "Mook", Track: track.Must(track.Row{Name: "Out", From: 1, Slots: 1, Out: true})}
	tb := seat(t, fighter("Ann"), mook)
	tb.attack("Ann", "Mook", 2, 0, 0, 0)
	wantSame(t, tb.who("Mook").Status(), rules.Down)
}

func TestNumbersAtTheLimitStillResolve(t *testing.T) {
	const most = rules.MaxNumber
	giant := majestic.Character{Name: "Giant", Strength: most, Dexterity: most, Scale: most, Skills: majestic.Skills{"Brawling": most}}
	tb := seat(t, giant, majestic.Character{Name: "Gnat", Dexterity: -most, Scale: -most})
	tb.attack("Giant", "Gnat", 0, 0, 0, 0)
	wantSame(t, told(tb.events, func(e rules.Damaged) string { return strconv.Itoa(e.Amount) }), []string{"5999999"})
}
