package fate_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestAStrikeGivesTheWoundWhereItLandedAndTheTargetAfterwards(t *testing.T) {
	target := bob(wounded(slots{0, 0, 3}))
	blow, err := fate.Strike(realDice(1, 3), fate.Options{}, ann(), target)
	noError(t, err)
	wantSame(t, []string{blow.Wound, blow.Landed}, []string{fate.Hurt, fate.Injured})
	wantSame(t, slotsOf(blow.Target.Wounds), slots{0, 0, 3, 1}) // nobody bleeds
	wantSame(t, slotsOf(target.Wounds), slots{0, 0, 3})
}

func TestATargetThatStrikesBackMayWoundTheAttacker(t *testing.T) {
	blow, err := fate.Strike(realDice(0, 2), fate.Options{}, ann(), bob(), just(fate.Attack))
	noError(t, err)
	wantSame(t, blow.Wound, "")
	wantSame(t, blow.Margin, -2)
	wantSame(t, slotsOf(blow.Attacker.Wounds), slots{0, 0, 1})
}

func TestAStrikeTakesAnyTwoCharactersAndKeepsTheirNamesAndSides(t *testing.T) {
	for _, pair := range [][2]fate.Character{
		{person("", ""), person("", "")}, {ann(), amy()}, {ann(), ann()}, {person("Target", ""), person("", "")},
	} {
		blow, err := fate.Strike(realDice(1, 0), fate.Options{}, pair[0], pair[1])
		noError(t, err)
		wantSame(t, blow.Wound, fate.Hurt)
		wantSame(t, blow.Attacker, pair[0])
		wantSame(t, []string{blow.Target.Name, blow.Target.Side}, []string{pair[1].Name, pair[1].Side})
	}
}

func TestAStrikeLeavesBothInTheirSituations(t *testing.T) {
	blow, err := fate.Strike(realDice(0, 0), fate.Options{}, ann(situated("flanked")), bob(situated("pit")))
	noError(t, err)
	wantSame(t, [][]string{blow.Attacker.Situations, blow.Target.Situations}, [][]string{{"flanked"}, {"pit"}})
}

func TestAStrikeNeedsDiceAndATargetThatStands(t *testing.T) {
	_, err := fate.Strike(realDice(1), fate.Options{}, ann(), bob())
	wantSame(t, errors.Is(err, dice.ErrOutOfDice), true)
	_, err = fate.Strike(realDice(), fate.Options{}, ann(), bob(fallen))
	wantError(t, err, "Ann cannot attack Bob: Bob is out of the fight")
}

func TestATestSucceedsWhenItsTotalReachesTheDifficulty(t *testing.T) {
	for total, margin := range map[int]int{-1: -1, 0: 0, 3: 3} {
		result, err := fate.Try(realDice(total), fate.Options{}, fate.Character{Skills: fate.Skills{"Lore": fate.Good}}, "Lore", fate.Good)
		noError(t, err)
		wantSame(t, result.Margin, margin)
		wantSame(t, result.Success, margin >= 0)
	}
}

func TestATryExplainsItsRoll(t *testing.T) {
	result, err := fate.Try(dice.Real("+ - 0 +"), fate.Options{}, ann(wearing(fate.Leather), bleeding), "swim", fate.Average)
	noError(t, err)
	wantSame(t, result.Roll.Faces, []int{1, -1, 0, 1})
	wantSame(t, listParts(result.Roll.Parts), "Swim -1, leather -1, Injured -1")
	wantSame(t, result.Roll.Total, -2)
}

func TestATryNeedsASkillAndADifficultyWithinTheLimit(t *testing.T) {
	_, err := fate.Try(realDice(0), fate.Options{}, ann(), "", fate.Average)
	wantError(t, err, "Ann cannot test a skill")
	_, err = fate.Try(realDice(0), fate.Options{}, ann(), "Lore", huge)
	wantError(t, err, "the difficulty", "beyond the limit")
}

func TestAStrikeKeepsTheEffectsThatItDoesNotUseUp(t *testing.T) {
	kept := []rules.Effect{
		{Name: "blessed", Amount: 1}, {Name: "cursed", Amount: -1, Until: rules.UntilRemoved},
		{Name: "keen", Amount: 1, Until: rules.Rounds, Rounds: 2},
	}
	given := append([]rules.Effect{
		{Name: "aimed", Amount: 1, Until: rules.NextRoll}, {Name: "braced", Amount: 1, Until: rules.NextAction},
	}, kept...)
	blow, err := fate.Strike(dice.Seeded(1), fate.Options{}, fate.Character{Effects: given}, fate.Character{Effects: kept, Unaware: true})
	noError(t, err)
	wantSame(t, blow.Attacker.Effects, kept)
	wantSame(t, blow.Target.Effects, kept)
}
