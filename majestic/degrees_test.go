package majestic_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// earnings plays one opposed roll that has this margin, takes no maneuver, and
// returns what was earned.
func earnings(t *testing.T, attack, defense, margin int) []string {
	t.Helper()
	ann := majestic.Character{Name: "Ann", Skills: majestic.Skills{"Brawling": margin - attack + defense}}
	tb := seatWith(t, majestic.Options{}, ann, fighter("Borin"))
	tb.SetDecider(rules.Answers("pass"))
	totals := []int{attack, defense}
	if margin > 0 {
		totals = append(totals, -4, 4)
	}
	tb.attack("Ann", "Borin", totals...)
	return told(tb.events, func(e majestic.Earned) string {
		return fmt.Sprintf("%s/%s: %s %d", e.Attack, e.Defense, e.Who, e.Maneuvers)
	})
}

// The cell for two failures is missing, since both sides cannot lose.
func TestEachCellOfTheMatrixEarnsWhatItSays(t *testing.T) {
	for _, c := range []struct {
		attack, defense, margin int
		want                    string
	}{
		{4, 4, 1, ""}, {4, 0, 1, "critical/success: Ann 1"}, {4, 0, 2, "critical/failure: Ann 2"}, {4, -4, 1, "critical/fumble: Ann 3"},
		{0, 4, 1, "success/critical: Borin 1"}, {0, 0, 1, ""}, {0, 0, 2, "success/failure: Ann 1"}, {0, -4, -1, "success/fumble: Ann 2"},
		{0, 4, -2, "failure/critical: Borin 2"}, {0, 0, -2, "failure/success: Borin 1"}, {0, -4, -2, ""},
		{-4, 4, 0, "fumble/critical: Borin 3"}, {-4, 0, 0, "fumble/success: Borin 2"}, {-4, 0, 2, ""}, {-4, -4, 0, ""},
	} {
		wantSame(t, strings.Join(earnings(t, c.attack, c.defense, c.margin), "; "), c.want)
	}
}

func TestAWinByFiveIsCriticalUnlessTheDiceFumble(t *testing.T) {
	wantSame(t, earnings(t, 0, 0, 4), []string{"success/failure: Ann 1"})
	wantSame(t, earnings(t, 0, 0, 5), []string{"critical/failure: Ann 2"})
	wantSame(t, earnings(t, 0, 0, -5), []string{"failure/critical: Borin 2"})
	wantSame(t, earnings(t, -4, 0, 5), nil)
}

func TestNoDefenseEarnsNeitherManeuverNorAdvantage(t *testing.T) {
	for _, system := range []majestic.ManeuverSystem{majestic.ManeuversDegrees, majestic.ManeuversBanked} {
		tb := seatWith(t, majestic.Options{Maneuvers: system})
		tb.act("Ann", majestic.Action{Verb: majestic.Attack, Unseen: true}, -4)
		tb.wantManeuvers()
		wantSame(t, tb.who("Borin").AdvantageOver(tb.who("Ann")), 0)
	}
}

func TestAManeuverThatIsNotLegalIsRefusedByItsRule(t *testing.T) {
	for answer, why := range map[string]string{
		"bypass armor": "it needs a critical", "riposte": "it is for the defender", "stun": "it needs a bludgeoning weapon",
	} {
		tb := seatWith(t, majestic.Options{})
		tb.SetDecider(rules.Answers(majestic.ByParry, answer))
		noError(t, tb.SetRoller(realDice(2, 0)))
		wantError(t, tb.Act("Ann", majestic.Attack.On("Borin")), "Ann cannot "+answer+": "+why)
	}
}

func TestAPendingManeuverShowsTheRollsAndTheDiceFallTheSameAgain(t *testing.T) {
	tb := seatWith(t, majestic.Options{}, fighter("Ann", majestic.Club), fighter("Borin"))
	noError(t, tb.SetRoller(realDice(2, 0, 1, 0)))
	tb.SetDecider(rules.Answers())
	pending, ok := errors.AsType[*rules.Pending](tb.Act("Ann", majestic.Attack.On("Borin")))
	if !ok {
		t.Fatal("no question is pending")
	}
	q := pending.Question
	wantSame(t, fmt.Sprintln(q.Topic, q.Default, q.Rolls[0].Total, q.Rolls[1].Total), "maneuver aim 2 0\n")
	tb.SetDecider(rules.Answers("pass"))
	noError(t, tb.Act("Ann", majestic.Attack.On("Borin")))
	tb.wantBoxes("Borin", boxes{1: 1})
}

func houseOfManeuvers(list ...majestic.Maneuver) majestic.Options {
	return majestic.Options{House: majestic.House{Maneuvers: list}}
}

func TestAHouseManeuverMarkedTwiceCanBeTakenTwiceButNotThrice(t *testing.T) {
	lunge := majestic.Maneuver{Name: "lunge", Hit: true, Twice: true, Apply: func(o *majestic.Opening) error { return o.AddDamage(2) }}
	tb := seatWith(t, houseOfManeuvers(lunge), fighter("Ann"), fighter("Borin"))
	tb.SetDecider(rules.Answers("lunge", "lunge", "lunge"))
	noError(t, tb.SetRoller(realDice(4, -4)))
	wantError(t, tb.Act("Ann", majestic.Attack.On("Borin")), "as often as it can be")
	tb.SetDecider(rules.Answers("lunge", "lunge", "pass"))
	tb.attack("Ann", "Borin", 4, -4, 0, 0)
	tb.wantRolls(rules.Damage, "unarmed -1, degree of success +8, lunge +2, lunge +2")
}

func TestAHouseManeuverReplacesOneOfItsNameAndItsErrorNamesIt(t *testing.T) {
	aim := majestic.Maneuver{Name: "Aim", Apply: func(*majestic.Opening) error { return errors.New("boom") }}
	tb := seatWith(t, houseOfManeuvers(aim), fighter("Ann"), fighter("Borin"))
	noError(t, tb.SetRoller(realDice(2, 0)))
	wantError(t, tb.Act("Ann", majestic.Attack.On("Borin")), `rule "aim": boom`)
}

func TestLegalManeuversSaysWhatAnOpeningWouldAllow(t *testing.T) {
	taunt := majestic.Maneuver{Name: "taunt", For: majestic.Either, Apply: func(*majestic.Opening) error { return nil }}
	taunt.Allows = func(o *majestic.Opening) (bool, error) { return o.Foe.Armed(), nil }
	tb := seatWith(t, houseOfManeuvers(taunt), fighter("Ann", majestic.Sword), fighter("Borin"))
	ann, borin := tb.who("Ann"), tb.who("Borin")
	legal := func(o majestic.Opening) string {
		list, err := tb.LegalManeuvers(o)
		noError(t, err)
		return strings.Join(list, ", ")
	}
	wantSame(t, legal(majestic.Opening{Actor: ann, Foe: borin, Attacking: true, Hit: true}), "aim, impale, bleed, bash, trip, change range")
	wantSame(t, legal(majestic.Opening{Actor: ann, Foe: borin, Attacking: true}), "trip, change range")
	wantSame(t, legal(majestic.Opening{Actor: borin, Foe: ann, Ranged: true}), "taunt")
	_, err := tb.LegalManeuvers(majestic.Opening{Actor: ann})
	wantError(t, err, "two of the fight's combatants")
}
