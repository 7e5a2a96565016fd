package encounter_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

const whichDefense = "Orc attacks Jin with sword. Which defense?"

// jinAttacked has Ann asked for Jin's defense.
func jinAttacked(t *testing.T, mode encounter.DiceMode, script ...string) *sitting {
	s := sit(t, tableMajestic, annPlays(mode, "Jin"), script...)
	s.do(encounter.Advance{})
	s.asks(whichDefense)
	return s
}

func TestAQuestionHasAnIDAnAddresseeAndADefault(t *testing.T) {
	q := jinAttacked(t, encounter.DiceRolled).Question()
	same(t, fmt.Sprint(q.ID, " ", q.Topic, " ", q.Who, " ", q.Player, " ", q.Default), "1 defense Jin Ann parry")
}

func TestABadAnswerLeavesTheQuestionWaiting(t *testing.T) {
	s := jinAttacked(t, encounter.DiceRolled)
	_ = s.refuses(encounter.Answer{Question: 1, Choice: "dodeg"}, `did you mean "dodge"`)
	_ = s.refuses(encounter.Answer{Question: 1, Choice: "block"}, "Jin cannot block")
	_ = s.refuses(encounter.Answer{Question: 1, Player: "Bob"}, "is for Ann (Jin), not for Bob")
	s.Question().Choices[0].ID = "a copy"
	same(t, repliedOf[rules.Attacked](s.say("PARRY"))[0].Defense, "parry")
}

func TestAStaleOrRepeatedAnswerIsRefused(t *testing.T) {
	s := jinAttacked(t, encounter.DicePlayers)
	stale := func(id int) {
		t.Helper()
		if err := s.refuses(encounter.Answer{Question: id}, "is not waiting"); !errors.Is(err, encounter.ErrStale) {
			t.Error(err)
		}
	}
	s.say("parry")
	stale(1)
	s.do(encounter.Undo{})
	stale(2)
	s = s.reopened()
	same(t, s.Question().ID, 1)
	same(t, s.say("dodge").Question.ID, 3)
	stale(2)
	s.do(encounter.Cancel{})
	stale(3)
	same(t, s.do(encounter.Step{}).Question.ID, 4)
}

func TestOtherCommandsMustWaitForTheAnswer(t *testing.T) {
	s := jinAttacked(t, encounter.DiceRolled)
	for _, c := range []encounter.Command{encounter.Step{}, encounter.Advance{}, encounter.Join{Entry: []byte(`{"name": "Dan"}`)}, encounter.Treat{Who: "Jin"}} {
		if err := s.refuses(c, "Ann (Jin)"); !errors.Is(err, encounter.ErrWaiting) {
			t.Error(err)
		}
	}
	same(t, len(must(s.Legal("Orc"))), 0)
}

func TestAHandOverOrAStandingAnswerAnswersTheWaitingQuestion(t *testing.T) {
	for want, c := range map[string]encounter.Command{
		"parry at +2 (by the tactics)":    encounter.Assign{Who: "Jin"},
		"dodge at +0 (a standing answer)": encounter.Always{Who: "Jin", Topic: "Defense", Choice: "Dodge"},
		"(by the tactics)":                encounter.Always{Who: "Jin", Topic: "defense", Choice: "default"},
	} {
		reply := jinAttacked(t, encounter.DiceRolled).do(c)
		wantTold(t, reply, want)
		same(t, repliedOf[encounter.Answered](reply)[0].Question, 1)
		same(t, repliedOf[rules.Attacked](reply)[0].Target, "Jin")
	}
}

func TestAStandingAnswerThatIsNotLegalLeavesTheQuestionAsItIs(t *testing.T) {
	s := jinAttacked(t, encounter.DiceRolled)
	same(t, s.do(encounter.Always{Who: "Jin", Topic: "defense", Choice: "block"}).Question.ID, 1)
	same(t, s.look("Jin").Always, map[string]string{"defense": "block"})
	same(t, s.do(encounter.Assign{Who: "Jin", Player: "Bob"}).Question.Player, "Bob")
}

func TestNothingThatWasSettledIsAskedOrToldAgain(t *testing.T) {
	s := jinAttacked(t, encounter.DicePlayers)
	s.do(encounter.Always{Who: "Jin", Topic: "defense", Choice: "dodge"})
	q := s.asks("Jin rolls 4dF for a defense against Orc with Acrobatics.")
	for _, c := range []encounter.Command{
		encounter.Always{Who: "Jin", Topic: "defense", Choice: "parry"},
		encounter.Always{Who: "Jin", Topic: "defense"},
		encounter.SetDice{Dice: encounter.DiceReal}, // Fray has rolled the attack
		encounter.Assign{Who: "Orc", Player: "Bob"},
	} {
		s = s.reopened()
		reply := s.do(c)
		same(t, len(reply.Events), 1)
		same(t, reply.Question, q)
	}
	same(t, repliedOf[rules.Attacked](s.say("0"))[0].Defense, "dodge")
}

func TestCancelTakesBackWhatWasTold(t *testing.T) {
	s := sit(t, tableFate, annPlays(encounter.DiceRolled, "Asha"))
	told := s.do(encounter.Step{})
	same(t, s.View().Round, 1)
	same(t, repliedOf[encounter.Retracted](s.do(encounter.Cancel{}))[0].Events, len(told.Events))
	same(t, s.View().Round, 0)
	same(t, s.do(encounter.Step{}).Text, told.Text)
}

func TestTheViewShowsWhatHasBeenToldWhileAQuestionWaits(t *testing.T) {
	s := sit(t, tableFate, annPlays(encounter.DiceRolled, "Asha"), `rules.on("round_start", function(f) f:combatant("Borin"):wound("Hurt") end)`)
	wantTold(t, s.do(encounter.Step{}), "Hurt")
	s.say("boost:Bold")
	same(t, s.reopened().look("Borin").Penalty, -1)
	same(t, s.look("Asha").FatePoints, 1)
	same(t, must(s.Fight().Combatant("Borin")).Penalty(), 0)
}

func TestAScriptPrintsOnceHoweverOftenItsCommandIsRun(t *testing.T) {
	s := sit(t, tableFate, annPlays(encounter.DiceReal, "Asha"), `rules.on("round_start", function() print("hello") end)`)
	s.do(encounter.Step{})
	s.say("0", "0")
	s.View()
	same(t, len(*s.printed), 0)
	s.say("pass")
	s.do(encounter.Undo{}, encounter.Redo{})
	same(t, *s.printed, []string{"hello"})
}

func TestARuleThatFailsAfterAnAnswerCanBeSwitchedOffOrReloaded(t *testing.T) {
	const faulty = `rules.on("turn_start", function(c) c.vars.seen = true end)
		rules.on("miss", "Taunt", function(hit) return hit.nonsense end)`
	for _, mend := range []encounter.Command{
		encounter.SwitchRule{Name: "Taunt"}, encounter.SwitchRule{Name: "house.lua"}, encounter.LoadRules{Name: "house.lua", Source: "-- mended"},
	} {
		s := jinAttacked(t, encounter.DiceReal, faulty)
		s.say("parry", "-4")
		id := s.Question().ID
		_ = s.refuses(encounter.Answer{Question: id, Choice: "+4"}, "switch the rule off")
		same(t, s.do(mend).Question.ID, id)
		same(t, repliedOf[rules.Attacked](s.say("+4"))[0].Hit, false)
		same(t, s.look("Orc").Vars["seen"], rules.Bool(true))
	}
}

func TestAnswersThatStillFitOutlastAChangeOfRules(t *testing.T) {
	s := sit(t, tableFate, annPlays(encounter.DiceReal, "Asha"))
	told := s.do(encounter.Step{}).Events
	told = append(told, s.say("+1").Events[1:]...)
	told = append(told, s.say("0").Events[1:]...)
	s.asks("Asha has +3 against Borin's +2, and needs +3. Invoke?")

	reply := s.do(encounter.LoadRules{Name: "luck.lua", Source: `rules.modifier("Luck", function(roll)
		if roll.actor.name == "Asha" then return math.random(6) end end)`})
	same(t, repliedOf[encounter.Retracted](reply)[0].Events, len(told))
	s.asks("Asha rolls 1d6 (Luck).")
	wantTold(t, s.say("2"), "[dice +1] Melee +2, Luck +2")
	s.asks("Asha has +5 against Borin's +2, and needs +3. Invoke?")
}

func TestAModifierGivenWhileAQuestionWaitsFallsOnNoRollThatWasShown(t *testing.T) {
	s := jinAttacked(t, encounter.DiceReal)
	s.do(encounter.Modify{Who: "Jin", Name: "mud", Amount: -1})
	same(t, s.Question().Choices[0].Text, "parry at +1")
	s.say("parry", "+4")
	_ = s.refuses(encounter.Modify{Who: "Jim", Name: "sun", Amount: -2}, `did you mean "Jin"`)

	reply := s.do(encounter.Modify{Who: "Jin", Name: "glare", Amount: -2}, encounter.Modify{Who: "Orc", Name: "rage", Amount: 3})
	same(t, len(repliedOf[encounter.Retracted](reply)), 0)
	same(t, reply.Question.Rolls[0].Total, 2-1-2)
	s = s.reopened()
	reply = s.say("0")
	same(t, strings.HasPrefix(reply.Text, "  Jin parries"), true)
	same(t, repliedOf[rules.Attacked](reply)[0].DefenseTotal, -1)
	same(t, repliedOf[rules.Attacked](reply)[0].Total, 4+1+1)
	same(t, reply.Question.Rolls[0].Kind, rules.Damage)
	same(t, reply.Question.Rolls[0].Parts[len(reply.Question.Rolls[0].Parts)-1], rules.Part{Name: "rage", Amount: 3})

	s.do(encounter.Cancel{})
	same(t, s.look("Orc").Effects[0].Name, "rage")
}

func TestAMoraleRollIsShownBeforeItsInvocationIsAskedFor(t *testing.T) {
	s := sit(t, `{system: mass, units: [{name: Pikes, side: a, figures: 10, morale: Fair, aspects: [Steady]}, {name: Mob, side: b, figures: 10}]}`,
		annPlays(encounter.DicePlayers, "Pikes"))
	s.do(encounter.Step{})
	wantTold(t, s.say("+ + 0 0"), "Pikes tests Morale [+ + 0 0]")
	wantTold(t, s.say("pass"), "Pikes ends the Morale test at Great (+3): steady")
}

func TestAQuestionsTextIsSafeAndSaysHowToAnswer(t *testing.T) {
	q := encounter.Question{ID: 4, Who: "Jin", Player: "ann", Prompt: "Which\x1b?", Default: "b", Choices: []rules.Choice{
		{ID: "a", Text: "one\ntwo"}, {ID: "b", Text: "three"},
	}}
	same(t, q.String(), "Question 4, for ann (Jin): Which\\x1b?\n  a: one\\ntwo\n  b: three (default)")
	q = encounter.Question{ID: 5, Prompt: "The GM rolls 1d6.", Dice: &encounter.DiceWanted{Count: 1, Sides: 6}}
	same(t, q.String(), "Question 5, for the GM: The GM rolls 1d6.\n  give the number, or \"default\" to have it rolled")
}
