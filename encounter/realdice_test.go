package encounter_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestRealDiceAreTakenAsFacesOrAsATotal(t *testing.T) {
	for typed, faces := range map[string][]int{"+ - 0 +": {1, -1, 0, 1}, "+-0+": {1, -1, 0, 1}, "+−0+": {1, -1, 0, 1}, "+1": nil, " 1 ": nil} {
		s := sit(t, tableFate, encounter.TableOptions{Dice: encounter.DiceReal})
		s.do(encounter.Test{Who: "Borin", Skill: "Melee"})
		q := s.asks("Borin rolls 4dF for a test with Melee.")
		same(t, *q.Dice, encounter.DiceWanted{Count: 4})
		_ = s.refuses(encounter.Answer{Question: q.ID, Choice: "+ + +"}, "shows 3 dice")
		_ = s.refuses(encounter.Answer{Question: q.ID, Choice: "5"}, "totals -4 to +4")
		roll := repliedOf[rules.Rolled](s.say(typed))[0]
		same(t, roll.Faces, faces)
		same(t, roll.Total, 1+2)
	}
}

func TestFrayRollsForThoseWhoseRealDiceAreNotWanted(t *testing.T) {
	s := sit(t, tableFate, annPlays(encounter.DicePlayers, "Borin"))
	seeded := dice.Seeded(1)
	faces := func(reply encounter.Reply) []int { return repliedOf[rules.Rolled](reply)[0].Faces }
	same(t, faces(s.do(encounter.Test{Who: "Asha", Skill: "Melee"})), seeded.Fudge().Faces())
	s.do(encounter.Test{Who: "Borin", Skill: "Melee"})
	s.say("0") // which draws nothing
	s.do(encounter.Test{Who: "Borin", Skill: "Melee"})
	same(t, faces(s.say("default")), seeded.Fudge().Faces())
	s.do(encounter.Test{Who: "Borin", Skill: "Melee"})
	same(t, faces(s.do(encounter.Always{Who: "Borin", Topic: "dice", Choice: "default"})), seeded.Fudge().Faces())
}

func TestARerollIsAskedForAgain(t *testing.T) {
	s := sit(t, tableFate, annPlays(encounter.DiceReal, "Asha"))
	s.do(encounter.Test{Who: "Asha", Skill: "Melee"})
	s.say("-4", "reroll:Bold")
	s.asks("Asha rolls 4dF for a test with Melee, again.")
	same(t, repliedOf[rules.Invoked](s.say("+2"))[0].Roll.Total, 2+2)
}

func TestAModifierGivenAtARerollSaysThatItWaitsForTheNextRoll(t *testing.T) {
	s := sit(t, tableFate, annPlays(encounter.DiceReal, "Asha"))
	s.do(encounter.Test{Who: "Asha", Skill: "Melee"})
	s.say("-4", "reroll:Bold")
	wantTold(t, s.do(encounter.Modify{Who: "Asha", Name: "aim", Amount: 1}), "not on this reroll")
	same(t, repliedOf[rules.Invoked](s.say("+2", "pass"))[0].Roll.Total, 2+2)
	s.do(encounter.Test{Who: "Asha", Skill: "Melee"})
	same(t, repliedOf[rules.Rolled](s.say("0"))[0].Total, 2+1)
}

func TestAModifierIsToldOfByItsRollAndNotAsALostEffect(t *testing.T) {
	for _, hook := range []string{"", "math.random(6)", `r.actor:add_effect{name = "seen"}`, `r.actor:add_effect{name = "seen"} math.random(6)`} {
		s := sit(t, tableFate, annPlays(encounter.DiceReal), `rules.on("rolled", function(r) `+hook+` end)`)
		s.do(encounter.Test{Who: "Borin", Skill: "Melee"})
		text := s.do(encounter.Modify{Who: "Borin", Name: "aim", Amount: 1}).Text
		for s.Question() != nil {
			text += s.say("1").Text
		}
		if strings.Contains(text, "loses") || !strings.Contains(text, "Melee +2, aim +1") {
			t.Errorf("with the hook %q:\n%s", hook, text)
		}
	}
}

func TestDiceThatFrayRolledKeepTheirFacesUnderOtherRules(t *testing.T) {
	const omen = `rules.on("round_start", "Omen", function() math.random(6) end)`
	for _, mode := range []encounter.DiceMode{encounter.DiceRolled, encounter.DiceReal} {
		s := sit(t, tableFate, annPlays(mode, "Asha"), omen)
		s.do(encounter.Step{})
		for s.Question().Dice != nil {
			s.say("default")
		}
		shown := s.Question()
		s = s.reopened()
		same(t, s.do(encounter.SwitchRule{Name: "Omen"}).Question.Rolls, shown.Rolls)

		// The next throw is the seed's fourth, and repeats none that was shown.
		seeded := dice.Seeded(1)
		_, _, _ = seeded.Die(6), seeded.Fudge(), seeded.Fudge()
		s.do(encounter.SetDice{Dice: encounter.DiceRolled})
		same(t, repliedOf[rules.Invoked](s.say("reroll:Bold"))[0].Roll.Faces, seeded.Fudge().Faces())
	}
}

func TestAHouseRulesDiceAreAskedForAndItTellsNothingBefore(t *testing.T) {
	inGo := encounter.Loader{Fate: fate.House{Rules: []rules.Rule{{Name: "Omen", RoundStart: func(f *rules.Fight) error {
		return f.Say("omen " + rules.Number(float64(f.Roller().Die(6))).String())
	}}}}}
	o := encounter.TableOptions{Dice: encounter.DiceReal}
	for _, s := range []*sitting{
		{t: t, Table: must(must(inGo.Parse("e.yaml", []byte(tableFate))).NewTable(o))},
		sit(t, tableFate, o, `rules.on("round_start", "Omen", function(f) f:say("omen " .. math.random(6)) end)`),
	} {
		same(t, len(repliedOf[rules.Note](s.do(encounter.Step{}))), 0)
		q := s.asks("The GM rolls 1d6 (Omen).")
		same(t, *q.Dice, encounter.DiceWanted{Count: 1, Sides: 6, Rule: "Omen"})
		_ = s.refuses(encounter.Answer{Question: q.ID, Choice: "7"}, "shows 1 to 6")
		same(t, repliedOf[rules.Note](s.say("5"))[0].Text, "omen 5")
	}
}

func TestNewcomersJoinOnlyOnceAllHaveRolledInitiative(t *testing.T) {
	s := sit(t, `{system: majestic, options: {initiative: rolled}, combatants: [{name: A}, {name: B}]}`, annPlays(encounter.DiceReal, "A"))
	s.do(encounter.Advance{})
	s.say("+1", "-1")
	s.do(encounter.Join{Entry: json.RawMessage(`{"name": "Orc", "count": 2}`)})
	joined := repliedOf[rules.Joined](s.say("0"))
	s = s.reopened()
	s.asks("Orc 2 rolls 4dF for initiative.")
	same(t, len(s.View().Combatants), 2)
	same(t, len(append(joined, repliedOf[rules.Joined](s.say("-2"))...)), 1) // the first came with its question
	same(t, s.View().Order, []string{"A", "Orc 1", "B", "Orc 2"})
	s.do(encounter.Undo{})
	s.asks("Orc 2 rolls 4dF for initiative.")
	s.do(encounter.Cancel{})
	same(t, s.View().Order, []string{"A", "B"})
}
