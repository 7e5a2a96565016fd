package fate_test

import (
	"fmt"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestAreaAndMentalAttacksAreMetByResolveBeforeAllElse(t *testing.T) {
	for _, delivery := range []rules.Delivery{rules.Area, rules.Mental} {
		tb := seatWith(t, spellBy(delivery), ann(caster), bob(surprised(fate.Average), shielded, skilled("Resolve", fate.Good)))
		tb.declare("Ann", castOn("Bob"))
		tb.declare("Bob", just(fate.Defend))
		tb.resolve(3, 0)
		tb.wantAttacks("Ann hits Bob, 3 to 2 (resolve)")
	}
}

func TestTheUnawareDefendWithAlertnessIfItReachesTheDifficulty(t *testing.T) {
	for alertness, want := range map[int]string{
		1: "Ann hits Bob, 2 to -1 (default)",
		2: "Ann misses Bob, 2 to 2 (alertness)",
	} {
		tb := seat(t, ann(), bob(surprised(fate.Good)))
		tb.attack("Ann", "Bob")
		tb.resolve(2, alertness)
		tb.wantAttacks(want)
	}
}

func TestBeingUnawareComesBeforeSprintingAndFullDefense(t *testing.T) {
	tb := seat(t, ann(), amy(), bob(surprised(fate.Average)), ben(surprised(fate.Average)))
	tb.attack("Ann", "Bob", "Amy", "Ben")
	tb.declare("Bob", just(fate.Sprint))
	tb.declare("Ben", just(fate.Defend))
	tb.resolve(0, 1, 0, 1, -1)
	tb.wantAttacks("Ann hits Bob, 1 to 0 (alertness)", "Amy hits Ben, 1 to -1 (default)")
}

func TestBeingUnawareLastsOneRound(t *testing.T) {
	tb := seat(t, ann(), bob(surprised(fate.Average)))
	tb.resolve()
	tb.attack("Ann", "Bob")
	tb.resolve(0, 0)
	tb.wantAttacks("Ann misses Bob, 0 to 0 (dodge)")
	noError(t, tb.who("Bob").Surprise(fate.Fair))
	tb.attack("Ann", "Bob")
	tb.resolve(0, 0)
	tb.wantAttacks("Ann hits Bob, 0 to -1 (default)")
}

func TestTheUnawareMayStillAttackWhereverTheyComeInTheOrder(t *testing.T) {
	tb := seat(t, ann(), bob(surprised(fate.Average)))
	tb.step(1, -2, 3) // Ann, Bob's Alertness, Bob
	tb.wantAttacks("Ann hits Bob, 1 to -1 (default)", "Bob hits Ann, 3 to 1 (exchange)")

	tb = seat(t, bob(surprised(fate.Average)), ann())
	tb.step(3, 1, -2)
	tb.wantAttacks("Bob hits Ann, 3 to 1 (exchange)", "Ann hits Bob, 1 to -1 (default)")
}

func TestASprinterDodges(t *testing.T) {
	tb := seat(t, ann(), bob(shielded))
	tb.attack("Ann", "Bob")
	tb.declare("Bob", just(fate.Sprint))
	tb.resolve(0, 0, 0)
	tb.wantRolls("Bob: Athletics +0", "Ann: Melee +0", "Bob: Dodge +0")
}

func TestFullDefenseRollsTheWeaponInMeleeAndDodgeAtRangeAgainstEveryAttacker(t *testing.T) {
	tb := seat(t, ann(), amy(wielding(fate.Arrow)), bob())
	tb.attack("Ann", "Bob", "Amy", "Bob")
	tb.declare("Bob", just(fate.Defend))
	tb.resolve(0, 0, 0, 0)
	tb.wantRolls("Ann: Melee +0", "Bob: Melee +0, full defense +1", "Amy: Archery +0", "Bob: Dodge +0, full defense +1")
}

func TestFullDefenseWithARangedWeaponRollsDodgeAndAShieldAddsOne(t *testing.T) {
	tb := seat(t, ann(), bob(wielding(fate.Sword, fate.Arrow), shielded))
	tb.attack("Ann", "Bob")
	tb.declare("Bob", fate.Action{Verb: fate.Defend, Weapon: "arrow"})
	tb.resolve(0, 0)
	tb.wantRolls("Ann: Melee +0", "Bob: Dodge +0, full defense +1, shield +1")
}

func TestWinningAFullDefenseDealsNothing(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.attack("Ann", "Bob")
	tb.declare("Bob", just(fate.Defend))
	tb.resolve(-4, 4)
	tb.wantAttacks("Ann misses Bob, -4 to 5 (full defense)")
	tb.wantSlots("Ann", slots{})
}

func TestAnExchangeIsOneRollEachAndEitherMayHit(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.attack("Ann", "Bob", "Bob", "Ann")
	tb.resolve(0, 2)
	tb.wantAttacks("Ann misses Bob, 0 to 2 (exchange)", "Bob hits Ann, 2 to 0 (exchange)")
}

func TestAnExchangeComesBeforeADeclaredDodge(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.attack("Ann", "Bob")
	tb.declare("Bob", just(fate.Dodge), fate.Attack.On("Ann"))
	tb.resolve(0, 0)
	tb.wantRolls("Ann: Melee +0", "Bob: Melee +0, extra actions -2")
}

func TestASecondAttackInAnExchangeMeetsTheSameRollWhichHitsOnce(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.declare("Ann", fate.Attack.On("Bob"), fate.Attack.On("Bob"))
	tb.attack("Bob", "Ann")
	tb.resolve(2, 1, 0)
	tb.wantAttacks("Ann misses Bob, 0 to 1 (exchange)", "Bob hits Ann, 1 to 0 (exchange)", "Ann misses Bob, -2 to 1 (exchange)")
}

func TestTwoAttacksEachWayMakeTwoExchanges(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.declare("Ann", fate.Attack.On("Bob"), fate.Attack.On("Bob"))
	tb.declare("Bob", fate.Attack.On("Ann"), fate.Attack.On("Ann"))
	tb.resolve(3, 2, 2, 4)
	tb.wantDamage("Bob: margin +1, sword +2", "Ann: margin +2, sword +2")
}

func TestFoesWhoAttackEachOtherAtRangeDodgeAtNoCost(t *testing.T) {
	for roll, weapon := range map[string]fate.Weapon{"Bob: Melee +0": fate.Sword, "Bob: Archery +0": fate.Arrow} {
		tb := seat(t, ann(wielding(fate.Arrow)), bob(wielding(weapon)))
		tb.step(0, 0, 0, 0)
		tb.wantRolls("Ann: Archery +0", "Bob: Dodge +0", roll, "Ann: Dodge +0")
	}
}

func TestOneWhoAvoidsFleesOrOnlyMovesDodges(t *testing.T) {
	for _, verb := range []fate.Verb{fate.Avoid, fate.Flee, fate.Move, fate.Dodge} {
		tb := seat(t, ann(), bob(skilled("Dodge", fate.Good)))
		tb.attack("Ann", "Bob")
		tb.declare("Bob", just(verb))
		tb.resolve(1, 0)
		tb.wantAttacks("Ann misses Bob, 1 to 2 (dodge)")
	}
}

func TestOneExtraDodgeCoversTheRound(t *testing.T) {
	tb := seat(t, ann(), amy(), bob())
	tb.attack("Ann", "Bob", "Amy", "Bob")
	tb.declare("Bob", just(fate.Other), just(fate.Dodge))
	tb.resolve(0, 2, 0, 3)
	tb.wantAttacks("Ann misses Bob, 0 to 0 (dodge)", "Amy misses Bob, 0 to 1 (dodge)")
}

func TestOneWhoFightsSomeoneElseHasTheDefault(t *testing.T) {
	tb := seat(t, ann(), amy(), bob())
	tb.step(0, 0, 0)
	tb.wantAttacks("Ann misses Bob, 0 to 0 (exchange)", "Bob misses Ann, 0 to 0 (exchange)", "Amy hits Bob, 0 to -1 (default)")
}

func TestTheBusyHaveAMediocreDefenseWithNoRollAndNoModifier(t *testing.T) {
	for _, actions := range [][]fate.Action{{just(fate.Other)}, {just(fate.Move), just(fate.Other)}, {castOn("Bob")}} {
		tb := seatWith(t, withSpell(rules.Power{}), ann(), bob(caster, wearing(fate.LightPlate), wounded(slots{0, 1, 3})))
		tb.attack("Ann", "Bob")
		tb.declare("Bob", actions...)
		tb.resolve(0)
		tb.wantAttacks("Ann hits Bob, 0 to -1 (default)")
	}
}

func TestClippedFallsOnADefenseThatTheFirstActionGrants(t *testing.T) {
	other, dodge, shoot := just(fate.Other), just(fate.Dodge), fate.Attack.On("Ann")
	for _, round := range []struct {
		actions []fate.Action
		rolls   int
		want    string
	}{
		{nil, 2, "-1 (dodge)"},
		{[]fate.Action{just(fate.Move)}, 2, "-1 (dodge)"},
		{[]fate.Action{just(fate.Sprint)}, 3, "-1 (dodge)"},
		{[]fate.Action{just(fate.Defend)}, 2, "0 (full defense)"},
		{[]fate.Action{dodge, other}, 2, "-3 (dodge)"},
		{[]fate.Action{other, dodge}, 2, "-2 (dodge)"},
		{[]fate.Action{shoot, other}, 4, "-3 (dodge)"},
		{[]fate.Action{other, shoot}, 4, "-2 (dodge)"},
	} {
		tb := seat(t, ann(), bob(clipped, wielding(fate.Arrow)))
		tb.attack("Ann", "Bob")
		tb.declare("Bob", round.actions...)
		tb.resolve(make([]int, round.rolls)...)
		defenses := told(tb.events, func(e rules.Attacked) string { return fmt.Sprintf("%d (%s)", e.DefenseTotal, e.Defense) })
		wantSame(t, defenses[0], round.want)
	}
}

func TestClippedFallsOnNeitherResolveNorAlertness(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Mental), ann(caster), amy(), bob(clipped, surprised(fate.Average)))
	tb.declare("Ann", castOn("Bob"))
	tb.attack("Amy", "Bob")
	tb.resolve(0, 0, 0, 0)
	tb.wantRolls("Ann: Magic +0", "Bob: Resolve +0", "Amy: Melee +0", "Bob: Alertness +0")
}

func TestOneWhoCastsAtItsAttackerIsBusy(t *testing.T) {
	for delivery, want := range map[rules.Delivery]string{rules.Aimed: "dodge", rules.Mental: "resolve"} {
		house := fate.House{Powers: []rules.Power{{Name: "Dart", Skill: "Lore", Delivery: delivery}}}
		tb := seatWith(t, fate.Options{House: house}, fate.Character{Name: "Ann", Powers: []string{"Dart"}}, fate.Character{Name: "Bob"})
		tb.declare("Ann", fate.Action{Verb: fate.Use, Power: "Dart"})
		tb.attack("Bob", "Ann")
		tb.resolve(0, 0, 1)
		tb.wantAttacks("Ann misses Bob, -1 to -1 ("+want+")", "Bob hits Ann, 0 to -1 (default)")
	}
}

func TestAnUnseenAttackIsMetByAlertnessAgainstItsDifficulty(t *testing.T) {
	for alertness, want := range map[int]string{2: "Ann misses Bob, 2 to 2 (alertness)", 1: "Ann hits Bob, 2 to -1 (default)"} {
		tb := runners(t)
		tb.declare("Ann", fate.Action{Verb: fate.Attack, Unseen: true, Difficulty: fate.Good})
		tb.attack("Bob", "Ann")
		tb.resolve(0, alertness, 1)
		tb.wantAttacks(want, "Bob hits Ann, 3 to 2 (exchange)")
	}
}

func TestAnUnseenAttackIsNoPartOfItsTargetsExchange(t *testing.T) {
	tb := runners(t)
	tb.attack("Ann", "Bob")
	tb.declare("Bob", fate.Action{Verb: fate.Attack, Unseen: true})
	tb.resolve(1, 0, -1)
	tb.wantAttacks("Ann hits Bob, 3 to 2 (exchange)", "Bob hits Ann, 2 to -1 (default)")
}

func TestOfSurpriseAndAnUnseenAttackTheHarderCounts(t *testing.T) {
	for _, pair := range [][2]fate.Rating{{fate.Good, fate.Average}, {fate.Average, fate.Good}} {
		tb := runners(t)
		noError(t, tb.who("Bob").Surprise(pair[0]))
		tb.declare("Ann", fate.Action{Verb: fate.Attack, Unseen: true, Difficulty: pair[1]})
		tb.resolve(-1, 1)
		tb.wantAttacks("Ann hits Bob, 1 to -1 (default)")
	}
}
