package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
)

var (
	move   = fate.Action{Verb: fate.Move}
	sprint = fate.Action{Verb: fate.Sprint}
	defend = fate.Action{Verb: fate.Defend}
	climb  = fate.Action{Verb: fate.Test, Skill: "Climb"}
)

// runners have +2 in Melee, +1 in Dodge and 0 in Athletics, Alertness and Climb.
func runners(t *testing.T) *table {
	skills := fate.Skills{"Melee": fate.Good, "Dodge": fate.Fair, "Athletics": fate.Average, "Alertness": fate.Average, "Climb": fate.Average}
	swords := []fate.Weapon{fate.Sword}
	return seat(t, fate.Character{Name: "Ann", Skills: skills, Weapons: swords}, fate.Character{Name: "Bob", Skills: skills, Weapons: swords})
}

func TestARoundHoldsAtMostOneMoveOrSprint(t *testing.T) {
	for _, actions := range [][]fate.Action{
		{move, move}, {move, sprint}, {sprint, sprint}, {sprint.Then(move)}, {move, climb.Then(move)}, {defend, move, move},
	} {
		wantError(t, runners(t).Declare("Ann", actions...), "at most one move or sprint")
	}
}

func TestFullDefenseMayGoWithAMoveAndNothingElse(t *testing.T) {
	tb := runners(t)
	for _, other := range []fate.Action{sprint, climb, defend, fate.Attack.On("Bob"), {Verb: fate.Dodge}} {
		wantError(t, tb.Declare("Ann", defend, other), "but for a move")
	}
	tb.declare("Ann", defend, move)
	tb.attack("Bob", "Ann")
	tb.resolve(0, 0)
	tb.wantMoves("Ann 30 ft")
	tb.wantRolls("Bob: Melee +2", "Ann: Melee +2, extra actions -2, full defense +1")
}

func TestASprinterWhoAttacksCanOnlyDodge(t *testing.T) {
	tb := runners(t)
	tb.declare("Ann", sprint, fate.Attack.On("Bob"))
	tb.attack("Bob", "Ann")
	tb.resolve(2, 3, 0, 1) // the sprint, the two attacks, and her Dodge
	tb.wantMoves("Ann 60 ft")
	tb.wantAttacks("Ann hits Bob, 3 to 2 (exchange)", "Bob hits Ann, 2 to 0 (dodge)")
	wantError(t, tb.Declare("Ann", sprint, fate.Action{Verb: fate.Dodge}), "dodges already")
}

func TestASprintThatSucceedsByTwoEarnsAFollowUp(t *testing.T) {
	tb := runners(t)
	tb.declare("Ann", sprint.Then(climb))
	tb.resolve(2, 0)
	tb.wantRolls("Ann: Athletics +0", "Ann: Climb +0")
	tb.declare("Ann", sprint.Then(climb))
	tb.resolve(1)
	tb.wantLapses("Ann, test Climb against Average: the action before it did not succeed by enough")
}

func TestASprintThatFollowsUpGivesADodgeOnlyIfItIsEarned(t *testing.T) {
	tb := runners(t)
	tb.declare("Ann", climb.Then(sprint))
	tb.attack("Bob", "Ann")
	tb.resolve(2, 0, -1, 0)
	tb.wantAttacks("Bob misses Ann, 1 to 1 (dodge)")
	tb.declare("Ann", climb.Then(sprint))
	tb.attack("Bob", "Ann")
	tb.resolve(1, -1)
	tb.wantAttacks("Bob hits Ann, 1 to -1 (default)")
}
