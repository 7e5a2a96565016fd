package fate_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestOneWhoDeclaresNothingAvoids(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.attack("Ann", "Bob")
	tb.resolve(0, 1)
	tb.wantAttacks("Ann misses Bob, 0 to 1 (dodge)")
}

func TestAWoundDoesNotHinderTheRollsOfItsOwnRound(t *testing.T) {
	tb := seat(t, ann(wielding(fate.Arrow)), bob())
	tb.step(2, 0, 0, 0)
	tb.wantSlots("Bob", slots{0, 0, 1})
	tb.wantRolls("Ann: Archery +0", "Bob: Dodge +0", "Bob: Melee +0", "Ann: Dodge +0")
}

func TestWoundsAreMarkedInTheOrderOfTheAttackers(t *testing.T) {
	tb := seat(t, ann(), amy(), bob())
	tb.attack("Bob", "Ann", "Amy", "Bob", "Ann", "Bob")
	tb.resolve(0, 1, 0) // Bob's hit is decided before Amy's
	tb.wantDamage("Bob: margin +1, sword +2", "Ann: margin +1, sword +2")
}

func TestTheFightEndsWhenOneSideStands(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.step(4, -1)
	tb.wantOutcome("red", rules.LastSideStanding, 1)
	for _, err := range []error{tb.Resolve(), tb.Step(), tb.Declare("Ann"), tb.Withdraw("Ann")} {
		wantSame(t, errors.Is(err, rules.ErrOver), true)
	}
}

func TestTheFightGoesOnWhileTwoOfThreeSidesStand(t *testing.T) {
	tb := seat(t, ann(), bob(), person("Cy", ""))
	tb.cut(4)
	wantSame(t, tb.who("Bob").Status(), rules.Down)
	wantSame(t, tb.Over(), false)
}

func TestFoesWhoTakeEachOtherOutDraw(t *testing.T) {
	tb := seat(t, ann(wielding(fate.Arrow)), bob())
	tb.step(4, -2, 4, -1)
	tb.wantOutcome("", rules.NobodyStands, 1)
}

func TestAVictorWhoBleedsOutInTheSameRoundOnlyDraws(t *testing.T) {
	tb := seat(t, ann(wounded(slots{4, 3, 3, 2}), skilled("Melee", fate.Legendary)), bob())
	tb.step(4, -1) // 6 - 6 + 4 against -1, and the sword: 7
	tb.wantOutcome("", rules.NobodyStands, 1)
}

func TestEachActionAfterTheFirstCostsTwoOnEveryRoll(t *testing.T) {
	tb := seat(t, ann(), bob(), ben())
	tb.declare("Ann", testLore, fate.Attack.On("Bob"), just(fate.Dodge))
	tb.attack("Ben", "Ann")
	tb.resolve(0, 0, 0, 0, 0)
	tb.wantRolls("Ann: Lore +0, extra actions -4", "Ann: Melee +0, extra actions -4", "Bob: Dodge +0",
		"Ben: Melee +0", "Ann: Dodge +0, extra actions -4")
}

func TestSurrenderComesBeforeTheRollsAndAnAttackOnOneWhoYieldsLapses(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.declare("Bob", just(fate.Surrender))
	tb.step()
	tb.wantLapses("Ann, attack Bob: Bob is out of the fight")
	wantSame(t, tb.who("Bob").Status(), rules.Surrendered)
	tb.wantOutcome("red", rules.LastSideStanding, 1)
}

func TestAOneRoundEffectLastsAsLongOnTheFirstInTheOrderAsOnTheLast(t *testing.T) {
	bless := func(u *rules.Use) error {
		return u.Target.AddEffect(rules.Effect{Name: "blessed", Amount: 1, Rounds: 1})
	}
	tb := seatWith(t, withSpell(rules.Power{Targets: 2, Effect: bless}), ann(), bob(), person("Abe", "red", caster), amy())
	tb.declare("Abe", castOn("Ann", "Amy"))
	for _, bonus := range []string{"", ", blessed +1", ""} {
		tb.declare("Ann", testLore)
		tb.declare("Amy", testLore)
		tb.resolve(0, 0)
		tb.wantRolls("Ann: Lore +0"+bonus, "Amy: Lore +0"+bonus)
	}
}

func TestARoundThatRunsOutOfDiceChangesNothing(t *testing.T) {
	tb := seat(t, ann(clipped), bob())
	tb.attack("Ann", "Bob")
	noError(t, tb.SetRoller(realDice(4)))
	wantSame(t, errors.Is(tb.Resolve(), dice.ErrOutOfDice), true)
	wantSame(t, tb.Round(), 0)
	wantSame(t, len(tb.events), 0)
	tb.resolve(4, 0)
	tb.wantAttacks("Ann hits Bob, 3 to 0 (dodge)")
}
