package encounter_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestTheFirstStepOfAMajesticFightPlaysNobodysTurn(t *testing.T) {
	s := sit(t, tableMajestic, annPlays(encounter.DiceRolled, "Orc"))
	same(t, len(repliedOf[majestic.Acted](s.do(encounter.Step{}))), 0)
	same(t, s.View().Waiting, []string{"Orc"})
	same(t, repliedOf[majestic.Acted](s.do(encounter.Step{}))[0].Who, "Orc")
}

func TestNobodyActsBeforeInitiativeIsRolled(t *testing.T) {
	s := sit(t, strings.Replace(tableMajestic, "static", "rolled", 1), annPlays(encounter.DiceReal, "Jin"))
	attack := encounter.Act{Who: "Jin", Actions: []encounter.Action{{Verb: "attack"}}}
	_ = s.refuses(attack, "initiative has yet to be rolled")
	s.do(encounter.Step{})
	s.say("-4", "+4")
	same(t, s.View().Waiting, []string{"Jin"})
	_ = s.refuses(encounter.Act{Who: "Jin", Actions: []encounter.Action{{Verb: "attack"}, {Verb: "attack"}}}, "at most one attack")
	same(t, s.do(attack).Question.Topic, encounter.TopicDice)
}

func TestAMajesticDifficultyIsANumberAndNoLadderWord(t *testing.T) {
	test := func(who, difficulty string) encounter.Command {
		return must(encounter.UnmarshalCommand([]byte(`{"type":"test","who":"` + who + `","skill":"Climb","difficulty":` + difficulty + `}`)))
	}
	s := sit(t, tableMajestic, annPlays(encounter.DiceReal))
	for _, word := range []string{`"Good"`, `"average"`, `"Legendary+1"`} {
		_ = s.refuses(test("Jin", word), "a Majestic difficulty is a number")
	}
	for _, c := range []encounter.Command{test("Jin", "2"), test("Jin", `"+2"`), encounter.Test{Who: "Jin", Skill: "Climb", Difficulty: 2}} {
		s.do(c)
		s = s.reopened()
		same(t, repliedOf[rules.Tested](s.say("0"))[0].Difficulty, 2)
	}
	inFate := sit(t, tableFate, encounter.TableOptions{})
	same(t, repliedOf[rules.Tested](inFate.do(test("Borin", `"Good"`)))[0].Difficulty, 2)
}
