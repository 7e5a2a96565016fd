package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func heal(u *rules.Use) error { return u.Target.Treat() }

func TestAPowerForAnAllyIsPaidForAndWorksIfItReachesItsDifficulty(t *testing.T) {
	for total, stillBleeding := range map[int]int{1: 1, 2: 0} {
		tb := seatWith(t, withSpell(rules.Power{Skill: "Magic", Difficulty: 2, Effect: heal}), ann(caster), amy(bleeding), bob())
		tb.declare("Ann", castOn("Amy"))
		tb.resolve(total)
		tb.wantSlots("Amy", slots{stillBleeding, 0, 0, 1})
		wantSame(t, tb.who("Ann").Resource("Essence"), 1)
	}
}

func TestAPowerWithNoSkillAndNoTargetWorksOnItsUserWithNoRoll(t *testing.T) {
	tb := seatWith(t, withSpell(rules.Power{Effect: heal}), ann(caster, bleeding), bob())
	tb.declare("Ann", castOn(""))
	tb.resolve()
	wantSame(t, tb.who("Ann").Bleeding(), 0)
}

func TestAnAimedPowerIsARangedAttack(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Aimed), ann(caster), bob(situated("pit")))
	tb.declare("Ann", castOn("Bob"))
	tb.step(0, 0, 0)
	tb.wantRolls("Ann: Magic +0, pit +2", "Bob: Dodge +0", "Bob: Melee +0")
}

func TestAnAttackingPowerMustReachBothAverageAndItsDifficulty(t *testing.T) {
	for _, delivery := range []rules.Delivery{rules.Aimed, rules.Area, rules.Mental} {
		for difficulty, least := range map[int]int{-2: 0, 2: 2} {
			spell := withSpell(rules.Power{Skill: "Magic", Delivery: delivery, Difficulty: difficulty, Targets: 2})
			tb := seatWith(t, spell, ann(caster), bob(), ben())
			tb.declare("Ann", castOn("Bob", "Ben"))
			tb.resolve(least-1, -3, least, least-1)
			tb.wantDamage("Ben: margin +1")
		}
	}
}

func TestAnAreaPowerIsOneActionAndOneCostWithARollForEachTarget(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Area), ann(caster), amy(), bob())
	tb.declare("Ann", castOn("Bob", "Amy"))
	tb.resolve(0, 1, 2, 0)
	tb.wantAttacks("Ann misses Bob, 0 to 1 (resolve)", "Ann hits Amy, 2 to 0 (resolve)")
	wantSame(t, tb.who("Ann").Resource("Essence"), 1)
}

func TestArmorCountsAgainstAPowerOnlyIfThePowerSaysSo(t *testing.T) {
	for counts, want := range map[bool]slots{false: {0, 0, 1}, true: {}} {
		spell := withSpell(rules.Power{Skill: "Magic", Delivery: rules.Aimed, Bonus: 1, Armor: counts})
		tb := seatWith(t, spell, ann(caster), bob(wearing(fate.LightPlate)))
		tb.declare("Ann", castOn("Bob"))
		tb.declare("Bob", just(fate.Other))
		tb.resolve(2) // 4 is Hurt; less 3 it is Clipped, which a slot takes
		tb.wantSlots("Bob", want)
	}
}

func TestAHarmlessPowerHasOnlyItsEffectAndOnlyOnAHit(t *testing.T) {
	daze := func(u *rules.Use) error { return u.Target.AddEffect(rules.Effect{Name: "dazed", Amount: -u.Margin}) }
	spell := withSpell(rules.Power{Skill: "Magic", Delivery: rules.Mental, Targets: 2, Harmless: true, Effect: daze})
	tb := seatWith(t, spell, ann(caster), bob(), ben())
	tb.declare("Ann", castOn("Bob", "Ben"))
	tb.resolve(3, 1, 0, 0)
	tb.wantDamage()
	wantSame(t, tb.who("Bob").Effects(), []rules.Effect{{Name: "dazed", Amount: -2}})
	wantSame(t, tb.who("Ben").Effects(), nil)
}

func TestARidingPowerIsTestedFirstAndThenJoinsAnExchange(t *testing.T) {
	spell := withSpell(rules.Power{Skill: "Magic", Delivery: rules.Riding, Bonus: 3})
	tb := seatWith(t, spell, ann(caster), bob(wearing(fate.Leather)))
	tb.declare("Ann", castOn("Bob"))
	tb.step(0, 1, 0)
	tb.wantRolls("Ann: Magic +0", "Ann: Melee +0", "Bob: Melee +0")
	tb.wantDamage("Bob: margin +1, sword +2, Spell +3, leather -1")
}

func TestIfARidingPowerFailsAnOrdinaryBlowFallsOnTheFirstTarget(t *testing.T) {
	spell := withSpell(rules.Power{Skill: "Magic", Delivery: rules.Riding, Bonus: 3, Targets: 2})
	tb := seatWith(t, spell, ann(caster), bob(), ben())
	tb.declare("Ann", castOn("Ben", "Bob"))
	tb.resolve(-1, 1, 0)
	tb.wantDamage("Ben: margin +1, sword +2")
	wantSame(t, tb.who("Ann").Resource("Essence"), 1)
}

func TestARidingPowerLapsesIfARangedWeaponIsNowInHand(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Riding), ann(caster, wielding(fate.Sword, fate.Arrow)), bob())
	tb.declare("Ann", castOn("Bob"))
	noError(t, tb.who("Ann").Wield("arrow"))
	tb.resolve()
	tb.wantLapses("Ann, use Spell on Bob: it rides on a melee attack, and arrow is ranged")
}

func TestAPowerWhoseCostIsGoneLapses(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Aimed), ann(caster), bob())
	tb.declare("Ann", castOn("Bob"))
	noError(t, tb.who("Ann").Spend("Essence", 2))
	tb.resolve()
	tb.wantLapses("Ann, use Spell on Bob: it costs 2 Essence, and 1 is left")
}

func TestAPowerGoesOnAtTheTargetsThatAreLeftAndIsNotPaidForIfNoneIs(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Area), ann(caster), amy(caster), bob(), ben())
	tb.declare("Ann", castOn("Bob", "Ben"))
	tb.declare("Amy", castOn("Bob"))
	tb.declare("Bob", just(fate.Surrender))
	tb.resolve(1, 0)
	tb.wantLapses("Ann, use Spell on Bob: Bob is out of the fight", "Amy, use Spell on Bob: Bob is out of the fight")
	tb.wantAttacks("Ann hits Ben, 1 to 0 (resolve)")
	wantSame(t, tb.who("Amy").Resource("Essence"), 3)
}

func TestAnEffectThatFailsTakesTheWholeRoundBack(t *testing.T) {
	spell := withSpell(rules.Power{Skill: "Magic", Delivery: rules.Aimed, Effect: func(u *rules.Use) error { return u.Harm(huge) }})
	tb := seatWith(t, spell, ann(caster), bob())
	tb.declare("Ann", castOn("Bob"))
	noError(t, tb.SetRoller(realDice(3, 0)))
	wantError(t, tb.Resolve(), `rule "Spell"`, "beyond the limit")
	tb.wantSlots("Bob", slots{})
	wantSame(t, tb.who("Ann").Resource("Essence"), 3)
}
