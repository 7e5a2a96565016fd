package fate_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
)

func TestADeclarationReplacesTheLastAndLastsOneRound(t *testing.T) {
	tb := seat(t, ann(), bob())
	tb.declare("Ann", just(fate.Flee))
	tb.declare("Ann", just(fate.Attack))
	wantSame(t, declaredBy(tb.who("Ann")), []fate.Action{fate.Attack.On("Bob")})
	tb.resolve(0, 0)
	wantSame(t, declaredBy(tb.who("Ann")), nil)
	tb.resolve()
	tb.wantDeclared("Ann[avoid]", "Bob[avoid]")
}

func TestThoseWhoStandAreUndeclaredUntilTheyDeclareAndAgainIfTheyWithdraw(t *testing.T) {
	tb := seat(t, ann(), amy(fallen), bob())
	tb.declare("Ann")
	tb.declare("Bob")
	noError(t, tb.Withdraw("Bob"))
	if waiting := tb.Undeclared(); len(waiting) != 1 || waiting[0].Name() != "Bob" {
		t.Errorf("%d are undeclared, want only Bob", len(waiting))
	}
	tb.step(0, 0)
	tb.wantDeclared("Ann[avoid]", "Bob[attack Ann]")
}

func TestDeclaringForAStrangerSuggestsTheLikelyName(t *testing.T) {
	wantError(t, seat(t, ann(), bob()).Declare("Anne"), `"Anne"`, `"Ann"`)
}

func TestAnActionReadsAsAnOrderAndSurvivesJSON(t *testing.T) {
	for want, action := range map[string]fate.Action{
		"attack Bob with knife, moving 5 ft":           {Verb: fate.Attack, Target: "Bob", Weapon: "knife", Feet: 5},
		"sprint 45 ft":                                 {Verb: fate.Sprint, Feet: 45},
		"use Spell on Bob, Ben":                        castOn("Bob", "Ben"),
		"give first aid to Amy, then move":             fate.FirstAid.On("Amy").Then(just(fate.Move)),
		"test Lore against Good to place Cowed on Bob": {Verb: fate.Test, Skill: "Lore", Difficulty: fate.Good, Aspect: "Cowed", Target: "Bob"},
	} {
		wantSame(t, action.String(), want)
		wantSame(t, throughJSON(t, action), action)
	}
}

func declaredBy(c *fate.Combatant) []fate.Action {
	actions, _ := fate.FightOf(c.Fight()).Declared(c.Name())
	return actions
}

func TestAskingWhatAStrangerDeclaredIsAnError(t *testing.T) {
	_, err := seat(t, ann(), bob()).Declared("Anne")
	wantError(t, err, `unknown combatant "Anne"; did you mean "Ann"?`)
}
