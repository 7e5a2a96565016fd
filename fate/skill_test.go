package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
)

func TestASkillThatIsLackingIsMediocre(t *testing.T) {
	wantSame(t, ann().Skills.Rating("Swim"), fate.Mediocre)
	wantSame(t, seat(t, ann()).who("Ann").Rating("Swim"), fate.Mediocre)
}

func TestASkillIsFoundInAnyCase(t *testing.T) {
	c := ann(skilled("martial_arts", fate.Great), wielding(fate.MartialArts))
	wantSame(t, c.Skills.Rating("MARTIAL ARTS"), fate.Great)
	tb := seat(t, c, bob())
	tb.attack("Ann", "Bob")
	tb.resolve(0, 0)
	tb.wantRolls("Ann: Martial Arts +3", "Bob: Dodge +0")
}

func TestASkillGivenTwiceIsRefused(t *testing.T) {
	_, err := seat(t).Join(ann(skilled("melee", fate.Good)))
	wantError(t, err, "Ann", "given twice")
}

func TestATestThatTheGMCallsForUsesUpAClipped(t *testing.T) {
	tb := seat(t, ann(clipped))
	noError(t, tb.SetRoller(realDice(0, 0)))
	for _, want := range []int{-1, 0} {
		result, err := tb.who("Ann").Test("Lore", fate.Average)
		noError(t, err)
		wantSame(t, result.Margin, want)
	}
}
