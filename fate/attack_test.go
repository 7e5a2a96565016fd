package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestAnAttackHitsWhenItReachesAverageAndBeatsTheDefense(t *testing.T) {
	for _, roll := range []struct {
		attack, defense int
		ties            fate.Ties
		hit             bool
	}{
		{1, 0, fate.TiesMiss, true}, {0, -1, fate.TiesMiss, true}, {1, 2, fate.TiesMiss, false},
		{-1, -4, fate.TiesMiss, false}, {2, 2, fate.TiesMiss, false},
		{2, 2, fate.TiesHit, true}, {0, 0, fate.TiesHit, true}, {-1, -1, fate.TiesHit, false}, {1, 2, fate.TiesHit, false},
	} {
		blow, err := fate.Strike(realDice(roll.attack, roll.defense), fate.Options{Ties: roll.ties}, ann(), bob())
		noError(t, err)
		if blow.Hit != roll.hit || blow.Margin != roll.attack-roll.defense {
			t.Errorf("%+v: got hit %t by %d", roll, blow.Hit, blow.Margin)
		}
	}
}

func TestAnAttackThatWinsBelowAverageSaysWhatItNeeded(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.step(-1, -3)
	wantSame(t, told(tb.events, func(e rules.Attacked) string {
		if e.Needed == nil {
			return "beaten"
		}
		return fate.Rating(*e.Needed).String()
	}), []string{"Average", "beaten"})
}

func TestTheResultIsMarginPlusWeaponLessArmor(t *testing.T) {
	tb := seat(t, ann(wielding(fate.PoleArm)), bob(wearing(fate.Leather)))
	tb.step(3, 1)
	tb.wantDamage("Bob: margin +2, pole arm +3, leather -1")
	tb.wantSlots("Bob", slots{0, 0, 1})
}

func TestAHitIsNeverLessThanScratched(t *testing.T) {
	tb := seat(t, ann(wielding(fate.Knife)), bob(wearing(fate.LightPlate)))
	tb.step(1, 0) // 1 + 1 - 3
	tb.wantSlots("Bob", slots{1})
}

func TestATiedExchangeHitsNeitherWay(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.step(1, 1)
	tb.wantAttacks("Ann misses Bob, 1 to 1 (exchange)", "Bob misses Ann, 1 to 1 (exchange)")
}

func TestWhenTiesHitATiedExchangeHitsBothWays(t *testing.T) {
	tb := seatWith(t, fate.Options{Ties: fate.TiesHit}, ann(), bob())
	tb.step(1, 1)
	tb.wantDamage("Bob: margin +0, sword +2", "Ann: margin +0, sword +2")
}

func TestSituationsAddUpOnAttacksAgainstTheOneInThem(t *testing.T) {
	tb := seat(t, ann(), bob(situated("surrounded", "pit")))
	tb.step(0, 0)
	tb.wantRolls("Ann: Melee +0, surrounded +2, pit +2", "Bob: Melee +0")
}

func TestASituationDoesNotHelpADefense(t *testing.T) {
	tb := seat(t, ann(situated("pit")), bob(situated("flanked", "low ground")))
	tb.attack("Ann", "Bob")
	tb.resolve(0, 0)
	tb.wantRolls("Ann: Melee +0, flanked +1, low ground +1", "Bob: Dodge +0")
}
