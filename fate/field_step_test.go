package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestAStepDirectedAtTheTargetDoesAsWellAsAFreeOne(t *testing.T) {
	tb := seat(t, ann(placed(0, 0), wielding(fate.Arrow, fate.Knife)), bob(placed(10, 0)))
	tb.declare("Ann", fate.Action{Verb: fate.Attack, Target: "Bob", Weapon: "knife", Feet: 5})
	tb.declare("Bob", moveAway("Ann"))
	tb.resolve(1, 0)
	tb.wantPlaces("Bob 40,0", "Ann 5,0")
	tb.wantAttacks(annHitsBob)
}

func TestAnAttackThatComesFirstTakesTheRoundsOneStep(t *testing.T) {
	options := withSpell(rules.Power{Skill: "Magic", Delivery: rules.Aimed, Range: 20, First: true})
	tb := seatWith(t, options, ann(placed(0, 0), caster), bob(placed(25, 0)), ben(placed(15, 0)))
	tb.declare("Ann", castOn("Bob"), fate.Attack.On("Ben"))
	tb.declare("Bob", moveAway("Ann"))
	tb.resolve(0, 0)
	tb.wantPlaces("Ann 5,0", "Bob 55,0")
	tb.wantLapses("Ann, attack Ben: Ben is 10 ft away, beyond a reach of 5 ft")
}
