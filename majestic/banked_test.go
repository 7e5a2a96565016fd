package majestic_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// seatBanked has Ann, with a club, bank a win by 3 against Borin in plate.
// It is then her turn again.
func seatBanked(t *testing.T, treatment majestic.DefenderMargin) *table {
	t.Helper()
	tb := seatWith(t, majestic.Options{Maneuvers: majestic.ManeuversBanked, DefenderMargin: treatment},
		fighter("Ann", majestic.Club), majestic.Character{Name: "Borin", Armor: majestic.Plate}, fighter("Cat"))
	tb.attack("Ann", "Borin", 3, 0)
	tb.pass("Borin", "Cat")
	return tb
}

func (tb *table) wantAdvantage(want int) {
	tb.t.Helper()
	ann, borin := tb.who("Ann"), tb.who("Borin")
	wantSame(tb.t, []int{ann.AdvantageOver(borin), borin.AdvantageOver(ann)}, []int{want, -want})
}

func TestABankedWinDealsNothingAndBelongsToThePair(t *testing.T) {
	tb := seatBanked(t, majestic.MarginSwing)
	tb.wantAdvantage(3)
	tb.wantBoxes("Borin", boxes{})
	wantSame(t, tb.who("Ann").AdvantageOver(tb.who("Cat")), 0)
}

func TestTheTacticsBankUntilTheStrikeWouldHurtAndThenSpendAll(t *testing.T) {
	tb := seatBanked(t, majestic.MarginSwing)
	tb.attack("Ann", "Borin", 2, 0) // 1 + 2 + 3 is less than 4 + 3
	tb.wantAdvantage(5)
	tb.pass("Borin", "Cat")
	tb.attack("Ann", "Borin", 1, 0, 0, 0)
	tb.wantRolls(rules.Damage, "club +1, degree of success +1, advantage +5")
	tb.wantAdvantage(0)
}

func TestADefendersMarginSwingsErodesOrIsIgnored(t *testing.T) {
	for treatment, byMargin := range map[majestic.DefenderMargin]map[int]int{
		majestic.MarginSwing: {0: 3, 2: 1, 4: -1}, majestic.MarginErode: {0: 3, 2: 1, 4: 0}, majestic.MarginIgnore: {0: 3, 2: 3, 4: 3},
	} {
		for margin, want := range byMargin {
			tb := seatBanked(t, treatment)
			tb.attack("Ann", "Borin", 0, margin)
			tb.wantAdvantage(want)
			tb.wantManeuvers()
		}
	}
}

func TestAPointBuysADegreeOrAManeuver(t *testing.T) {
	tb := seatBanked(t, majestic.MarginSwing)
	tb.SetDecider(rules.Answers("strike", "degree", "aim", "pass"))
	tb.attack("Ann", "Borin", 1, 0, 0, 0)
	tb.wantManeuvers("aim")
	tb.wantAdvantage(1)
	wantSame(t, told(tb.events, func(e majestic.AdvantageShifted) string { return fmt.Sprint(e.Why, " ", e.By) }), []string{"struck -1", "aim -1"})
}

func TestAManeuverThatNeedsACriticalCostsThree(t *testing.T) {
	tb := seatBanked(t, majestic.MarginSwing)
	tb.SetDecider(rules.Answers("strike", "degree", "bypass armor"))
	tb.refuse("Ann", "Ann cannot bypass armor: it costs 3 advantage", majestic.Attack.On("Borin"))
	tb.SetDecider(rules.Answers("strike", "bypass armor"))
	tb.attack("Ann", "Borin", 1, 0, 0, 0)
	tb.wantRolls(rules.Threshold, "Fortitude +0")
	tb.wantAdvantage(0)
}

func TestADefenderWhoWinsOrTiesMayBuyManeuvers(t *testing.T) {
	tb := seatBanked(t, majestic.MarginSwing)
	tb.pass("Ann")
	tb.SetDecider(rules.Answers(majestic.ByParry, "overextend", "pass"))
	tb.attack("Borin", "Ann", 0, 0)
	tb.wantManeuvers("overextend")
	tb.wantAdvantage(2)
}

func TestBankingFiresNeitherHitNorMissHooks(t *testing.T) {
	say := func(h *rules.Hit) error { return h.Target.Wound(majestic.Hurt, "") }
	house := majestic.House{Rules: []rules.Rule{{Name: "spite", Hit: say, Miss: say}}}
	tb := seatWith(t, majestic.Options{Maneuvers: majestic.ManeuversBanked, House: house}, fighter("Ann"), fighter("Borin"))
	tb.attack("Ann", "Borin", 1, 0)
	tb.attack("Borin", "Ann", 0, 0)
	tb.wantBoxes("Borin", boxes{})
	tb.wantBoxes("Ann", boxes{1: 1})
}
