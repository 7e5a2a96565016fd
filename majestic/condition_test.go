package majestic_test

import (
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestAModifierNamedLikeAConditionIsOnlyAModifier(t *testing.T) {
	tb := seat(t)
	noError(t, tb.who("Ann").AddEffect(rules.Effect{Name: "Prone", Amount: -1}))
	noError(t, tb.who("Ann").AddEffect(rules.Effect{Name: "blinded", Amount: -2}))
	wantSame(t, tb.sheet("Ann").Attacks[0].Total, -3)
	tb.attack("Ann", "Borin", 0, 0)
}

func TestATakenWeaponStaysTakenWhenItsMarkIsRemoved(t *testing.T) {
	tb := seatWith(t, majestic.Options{}, fighter("Ann", majestic.Sword), fighter("Borin"))
	tb.SetDecider(rules.Answers("take weapon"))
	tb.attack("Ann", "Borin", -1, 1, 1, 0) // a failure against a success; Ann then fails to resist
	noError(t, tb.who("Ann").RemoveEffect(majestic.Taken))
	tb.pass("Borin")
	tb.refuse("Ann", "Ann cannot ready sword: a foe has taken it", majestic.Action{Verb: majestic.Ready, Weapon: "sword"})
}

func TestTheTacticsStrikeAFleerInsteadOfBanking(t *testing.T) {
	ann := fighter("Ann")
	ann.Armor = majestic.Plate
	tb := seatWith(t, majestic.Options{Maneuvers: majestic.ManeuversBanked}, ann, fighter("Borin"))
	tb.do("Ann", majestic.Flee)
	tb.play(tb.Step, 3, 0, 0, 0)
	wantSame(t, tb.who("Ann").Status(), rules.Standing)
}

func TestTheSheetHasAParryForEachMeleeWeaponEvenByATrait(t *testing.T) {
	ann := fighter("Ann", majestic.Bow, majestic.Weapon{Name: "log", Skill: "Strength"})
	ann.Strength = 3
	parry := seat(t, ann).sheet("Ann").Defenses[0]
	wantSame(t, rules.Part{Name: parry.Name, Amount: parry.Total}, rules.Part{Name: "parry with log", Amount: 3})
}
