package majestic_test

import (
	"slices"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// seatClubs has Ann and Borin, with clubs and no armor, bank as options say. The
// tactics then strike from a win by 2.
func seatClubs(t *testing.T, options majestic.Options) *table {
	t.Helper()
	options.Maneuvers = majestic.ManeuversBanked
	return seatWith(t, options, fighter("Ann", majestic.Club), fighter("Borin", majestic.Club))
}

func TestTheTacticsBankOneShortOfAHurtAndStrikeWithASinglePoint(t *testing.T) {
	tb := seatClubs(t, majestic.Options{})
	tb.attack("Ann", "Borin", 1, 0)
	tb.wantAdvantage(1)
	tb.pass("Borin")
	tb.attack("Ann", "Borin", 1, 0, 0, 0)
	tb.wantRolls(rules.Damage, "club +1, degree of success +1, advantage +1")
	tb.wantAdvantage(0)
}

func TestTheFoesAdvantageTakesNothingFromAStrike(t *testing.T) {
	tb := seatClubs(t, majestic.Options{})
	tb.attack("Ann", "Borin", 0, 1)
	tb.pass("Borin")
	tb.attack("Ann", "Borin", 2, 0, 0, 0)
	tb.wantBoxes("Borin", boxes{0, 1})
	tb.wantAdvantage(-1)
}

func TestErodingNeverChangesWhatTheDefenderHolds(t *testing.T) {
	tb := seatClubs(t, majestic.Options{DefenderMargin: majestic.MarginErode})
	tb.attack("Ann", "Borin", 0, 2)
	tb.wantAdvantage(0)
	tb.attack("Borin", "Ann", 1, 0)
	tb.attack("Ann", "Borin", 0, 2)
	tb.wantAdvantage(-1)
}

func TestAnEvenPairHoldsNoAdvantage(t *testing.T) {
	tb := seatClubs(t, majestic.Options{})
	tb.attack("Ann", "Borin", 1, 0)
	tb.attack("Borin", "Ann", 0, 0)
	tb.attack("Ann", "Borin", 0, 1)
	for _, c := range tb.Combatants() {
		wantSame(t, c.HasEffect(majestic.Advantage), false)
		wantSame(t, c.AdvantageOver(nil), 0)
	}
}

func TestASpellThatWinsButFallsShortMovesNoAdvantage(t *testing.T) {
	ann := majestic.Character{Name: "Ann", Powers: []string{"hail"}}
	tb := seatWith(t, majestic.Options{Maneuvers: majestic.ManeuversBanked, House: spellbook()}, ann, fighter("Borin"))
	tb.act("Ann", casting("hail", "Borin"), 1, 0)
	tb.wantAdvantage(0)
}

func TestOneDegreeIsOfferedApartFromAllOnlyFromTwoPoints(t *testing.T) {
	for held, offered := range map[int]bool{1: false, 2: true} {
		tb := seatClubs(t, majestic.Options{})
		tb.attack("Ann", "Borin", 0, held)
		var choices []rules.Choice
		tb.SetDecider(func(q *rules.Question) (string, error) {
			if q.Topic == majestic.TopicManeuver {
				choices = q.Choices
			}
			return q.Default, nil
		})
		tb.attack("Borin", "Ann", 2, 0, 0, 0)
		wantSame(t, slices.ContainsFunc(choices, func(c rules.Choice) bool { return c.ID == "degree" }), offered)
		wantSame(t, slices.Contains(choices, rules.Choice{ID: "aim", Text: "aim: +1 damage (costs 1)"}), true)
	}
}
