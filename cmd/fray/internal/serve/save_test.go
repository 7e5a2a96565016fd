package serve

import (
	"fmt"
	"testing"
)

func TestALateAnswerToAnEarlierFightIsStale(t *testing.T) {
	c := serving(t, Command{})
	c.do(startingDuel)
	open := `{"type":"open","save":` + jsonString(c.do(`{"type":"save"}`).Save) + `}`
	asked := c.do(`{"type":"step"}`).Question.ID
	waiting, first := jsonString(c.do(`{"type":"save"}`).Save), asked
	for _, again := range []string{open, startingDuel, open} {
		c.do("%s", again)
		late := fmt.Sprintf(`{"type":"answer","question":%d}`, asked)
		asked = c.do(`{"type":"test","who":"Asha","skill":"Melee"}`).Question.ID
		c.refused(codeStale, late)
	}
	c.do(`{"type":"open","save":%s}`, waiting)
	c.do(`{"type":"answer","question":%d}`, first)
}

func TestOpenUnderOtherRulesRepliesWithTheNewQuestion(t *testing.T) {
	c := serving(t, Command{})
	c.do(startingDuel)
	c.do(`{"type":"load_rules","name":"fury.lua","source":"rules.modifier('Fury', function() return 9 end)"}`)
	old := c.do(`{"type":"step"}`).Question
	opened := c.do(`{"type":"open","without":["fury.lua"],"save":%s}`, jsonString(c.do(`{"type":"save"}`).Save))
	if q := opened.Question; q == nil || opened.Events[0].Type != "retract" || q.ID == old.ID || q.Rolls[0].Total != old.Rolls[0].Total-9 {
		t.Errorf("got %s", opened.line)
	}
}
