package encounter_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// furious has Asha asked whether to invoke, with +9 from the rule Fury.
func furious(t *testing.T) *sitting {
	s := sit(t, tableFate, annPlays(encounter.DiceReal, "Asha"),
		`rules.modifier("Fury", function(roll) if roll.actor.name == "Asha" then return 9 end end)`)
	s.do(encounter.Step{})
	s.say("0", "0")
	s.asks("Asha has +11 against Borin's +2, and needs +3. Invoke?")
	return s
}

func (s *sitting) reopenedWithout(rule string) *sitting {
	twin := *s
	twin.loader.Without = []string{rule}
	return twin.reopened()
}

func TestOpeningUnderTheSameRulesHasNothingToTell(t *testing.T) {
	s := furious(t)
	twin := s.reopened()
	_, ok := twin.Opening()
	same(t, ok, false)
	same(t, twin.Question().ID, s.Question().ID)
}

func TestOpeningUnderOtherRulesAsksAnewAtOnce(t *testing.T) {
	old := furious(t)
	s := old.reopenedWithout("Fury")
	q := s.asks("Asha has +2 against Borin's +2, and needs +3. Invoke?")
	if err := s.refuses(encounter.Answer{Question: old.Question().ID}, "is not waiting"); !errors.Is(err, encounter.ErrStale) {
		t.Error(err)
	}
	opening, _ := s.Opening()
	same(t, opening.Question, q)
	same(t, len(repliedOf[encounter.Retracted](opening)), 1)
	wantTold(t, opening, "[dice +0] Melee +2 = Good")
	answered := s.say("pass")
	same(t, len(repliedOf[encounter.Retracted](answered)), 0)

	unasked := old.reopenedWithout("Fury").say("pass")
	same(t, unasked.Text, opening.Text+answered.Text)
	same(t, unasked.Events, append(opening.Events, answered.Events...))
}

func TestUndoToAQuestionOfASaveAsksItUnderThePresentRules(t *testing.T) {
	s := furious(t)
	s.say("pass")
	s = s.reopenedWithout("Fury")
	same(t, len(repliedOf[encounter.Retracted](s.do(encounter.Undo{}))), 1)
	s.asks("Asha has +2 against Borin's +2, and needs +3. Invoke?")
}

func TestACommandThatNoLongerAsksPlaysOnWhenOpenedAndCanBeUndone(t *testing.T) {
	s := sit(t, tableFate, annPlays(encounter.DiceReal), `rules.on("round_end", "Omen", function() math.random(6) end)`)
	s.do(encounter.Step{})
	s.say("+4", "0")
	s.asks("The GM rolls 1d6 (Omen).")
	s = s.reopenedWithout("Omen")
	same(t, s.Question(), nil)
	same(t, s.Fight().Round(), 1)
	wantTold(t, s.do(encounter.Undo{}), "no longer comes up")
	same(t, s.Fight().Round(), 0)
	s.do(encounter.Undo{})
	s.asks("Borin rolls 4dF for an attack on Asha with Melee.")
}

func TestOpeningWithoutADeclaredPowerLeavesItsPersonToDeclareAgain(t *testing.T) {
	s := sit(t, strings.Replace(tableFate, "fate_points: 2", "fate_points: 2, powers: [Dart], resources: {essence: 3}", 1),
		annPlays(encounter.DiceReal, "Asha"), machineRules)
	s.do(encounter.Declare{Who: "Asha", Actions: []encounter.Action{{Verb: "use", Power: "Dart", Target: "Borin"}}}, encounter.Resolve{})
	s.say("default")
	_ = s.refuses(encounter.SwitchRule{Name: "house.lua"}, "Asha must declare again")

	s = s.reopenedWithout("house.lua")
	opening, _ := s.Opening()
	wantTold(t, opening, "Asha must declare again")
	same(t, len(repliedOf[encounter.Retracted](opening)), 1)
	same(t, len(repliedOf[rules.Rolled](opening)), 0)
	same(t, strings.Contains(s.Warnings().Error(), "Asha must declare again"), true)
	same(t, s.View().Waiting, []string{"Asha"})
	for range 2 { // nor does the history lead back into the round
		wantTold(t, s.do(encounter.Undo{}), "Asha must declare again")
		same(t, s.View().Waiting, []string{"Asha"})
	}
}

func TestAQuestionAskedOnOpeningTakesNoIDOfTheTableItSucceeds(t *testing.T) {
	old := furious(t)
	s := old.reopenedWithout("Fury")
	late := old.say("boost:Bold").Question.ID
	s.Replace(old.Table)
	opening, _ := s.Opening()
	same(t, opening.Question.ID, late+1)
	same(t, s.Question().ID, late+1)
}
