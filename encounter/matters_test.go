package encounter_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

var whenItMatters = encounter.Always{Who: "Asha", Topic: "invoke", Choice: "matters"}

func actionsOf(who string, actions ...encounter.Action) encounter.Order {
	return encounter.Order{Who: who, Actions: actions}
}

// worthToAsha rates what a reply tells: the hits, wounds and stress that she deals, less those she takes.
func worthToAsha(reply encounter.Reply) (worth int) {
	harm := func(victim string, n int) {
		if victim == "Asha" {
			n = -n
		}
		worth += n
	}
	for _, event := range reply.Events {
		switch e := event.(type) {
		case rules.Attacked:
			if e.Hit {
				harm(e.Target, 1)
			}
		case rules.Damaged:
			harm(e.Target, 1+slices.Index([]string{fate.Scratched, fate.Clipped, fate.Hurt, fate.Injured, fate.TakenOut}, e.Wound))
		case mass.Stressed:
			harm(e.Who, e.Slot)
		case mass.ConsequenceTaken:
			harm(e.Who, 100)
		}
	}
	return worth
}

// bestForAsha tries every answer to each question, with the worst and the best dice for a reroll.
func bestForAsha(s *sitting) int {
	answers := []string{"-4", "+4"}
	if q := s.Question(); q.Dice == nil {
		answers = nil
		for _, c := range q.Choices {
			answers = append(answers, c.ID)
		}
	}
	var worths []int
	for _, answer := range answers {
		if reply := s.say(answer); reply.Question == nil {
			worths = append(worths, worthToAsha(reply))
		} else {
			worths = append(worths, bestForAsha(s))
		}
		s.do(encounter.Undo{})
	}
	return slices.Max(worths)
}

func TestMattersAsksExactlyWhenSomeWayOfInvokingEndsBetter(t *testing.T) {
	chance, seen := rand.New(rand.NewPCG(1, 17)), map[string]int{}
	pick := func(from ...string) string { return from[chance.IntN(len(from))] }
	throw := func() string { return strconv.Itoa(chance.IntN(9) - 4) }
	for i := range 75 {
		means := pick("aspects: [Bold], fate_points: 1", "aspects: [Bold], fate_points: 2", "aspects: [Bold, Sly], fate_points: 2", "fate_points: 1")
		text := fmt.Sprintf(`{system: fate, combatants: [{name: Asha, skills: {Melee: %d, Dodge: 1}, weapon: sword, %s},
  {name: Borin, skills: {Melee: %d, Dodge: 1}, weapon: knife, armor: %s}]}`, chance.IntN(8)-2, means, chance.IntN(8)-2, pick("leather", "chain mail"))
		verbs, morale := [][2]string{{"attack", "attack"}, {"attack", "avoid"}, {"avoid", "attack"}}[chance.IntN(3)], []string(nil)
		if i%3 == 0 {
			text = fmt.Sprintf(`{system: mass, units: [{name: Asha, figures: 10, combat: %d, morale: 2, %s},
  {name: Borin, figures: 10, combat: %d, morale: 2, aspects: [Wild], fate_points: 0}]}`, chance.IntN(12)-2, means, chance.IntN(12)-2)
			verbs, morale = [][2]string{{"attack", "hold"}, {"hold", "attack"}}[chance.IntN(2)], []string{"+4", "pass", "+4"}
		}
		s := sit(t, text, annPlays(encounter.DiceReal, "Asha"))
		if morale != nil {
			s.do(encounter.Always{Who: "Asha", Topic: "consequence", Choice: "default"})
		} else if chance.IntN(4) == 0 {
			s.do(encounter.SetAspect{Name: "Smoke", By: "Asha"})
		}
		s.do(actionsOf("Asha", encounter.Action{Verb: verbs[0]}), actionsOf("Borin", encounter.Action{Verb: verbs[1]}), encounter.Resolve{})
		s.say(append(morale, throw(), throw())...)
		q, best, passing := s.Question(), bestForAsha(s), worthToAsha(s.say("pass"))
		s.do(encounter.Undo{})
		reply := s.do(whenItMatters)
		if asked := reply.Question != nil; asked != (best > passing) || !asked && worthToAsha(reply) != passing {
			t.Errorf("%s\n%v, %s: asked is %v, though passing is worth %d and the best %d", text, verbs, q.Prompt, asked, passing, best)
		}
		seen[fmt.Sprint(morale == nil, reply.Question == nil)]++
	}
	if len(seen) != 4 {
		t.Errorf("want both systems to ask and to pass, got %v", seen)
	}
}

func TestMattersAsksWhenMoreHangsOnARollThanItsOwnOutcome(t *testing.T) {
	const duel = `{system: fate, combatants: [{name: Asha, skills: {Melee: 2, Dodge: 2, Climb: 2}, weapon: sword, fate_points: 1},
  {name: Borin, skills: {Melee: 2, Dodge: 2}, weapon: sword}]}`
	avoid, attack, climb := encounter.Action{Verb: "avoid"}, encounter.Action{Verb: "attack"}, encounter.Action{Verb: "test", Skill: "Climb"}
	chained := climb
	chained.Chain = []encounter.Action{climb}
	type actions = []encounter.Action
	for name, c := range map[string]struct {
		asha, borin actions
		dice        []string
		script      []string
		asks        bool
	}{
		"a test that succeeds":           {actions{climb}, actions{avoid}, []string{"-1"}, nil, false},
		"one short of a follow-up":       {actions{chained}, actions{avoid}, []string{"-1"}, nil, true},
		"a dodge that holds":             {actions{avoid}, actions{attack}, []string{"0", "+2"}, nil, false},
		"a rule that reads a miss":       {actions{avoid}, actions{attack}, []string{"0", "+2"}, []string{`rules.on("miss", "Jeer", function(h) end)`}, true},
		"a hit that takes out":           {actions{attack}, actions{avoid}, []string{"+4", "-4"}, nil, false},
		"a rule that reads a hit":        {actions{attack}, actions{avoid}, []string{"+4", "-4"}, []string{`rules.on("hit", "Cheer", function(h) end)`}, true},
		"a roll that meets another blow": {actions{attack}, actions{attack, attack}, []string{"+4", "-4"}, nil, true},
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, duel, annPlays(encounter.DiceReal, "Asha"), c.script...)
			s.do(whenItMatters, actionsOf("Asha", c.asha...), actionsOf("Borin", c.borin...), encounter.Resolve{})
			s = s.reopened()
			if q := s.say(c.dice...).Question; (q != nil && q.Topic == "invoke") != c.asks {
				t.Errorf("the question is %v", q)
			}
		})
	}
}

func TestMattersAsksOfMoraleOnlyIfABetterRowCanBeReached(t *testing.T) {
	// A bare fate point gives +1. Average acts, and the table ends at Abysmal, which is -4.
	for dice, asks := range map[string]bool{"+2": false, "+1": true, "-2": true, "-3": false} {
		s := sit(t, `{system: mass, units: [{name: Asha, figures: 10, combat: 0, morale: -2, fate_points: 1},
  {name: Borin, figures: 10, combat: 0, morale: 0}]}`, annPlays(encounter.DiceReal, "Asha"))
		s.do(whenItMatters, encounter.Step{})
		if q := s.say(dice).Question; (q.Topic == "invoke") != asks {
			t.Errorf("with %s, the question is %v", dice, q)
		}
	}
}

func TestATablesStandingAnswersHoldForWhoeverAPersonComesToPlay(t *testing.T) {
	o := annPlays(encounter.DiceReal, "Asha")
	o.Always = map[string]string{"Invoke": "Matters"}
	s := sit(t, tableFate, o)
	same(t, s.View().CanUndo, false)
	isAsked := func(s *sitting, who string) bool { // after a roll that no invocation could save
		s.do(must(encounter.UnmarshalCommand([]byte(`{"type": "test", "who": "` + who + `", "skill": "Climb", "difficulty": 9}`))))
		asked := s.say("0").Question != nil
		if asked {
			s.say("pass")
		}
		return asked
	}
	s.do(encounter.Join{Entry: []byte(`{"name": "Cole", "side": "red", "fate_points": 1}`)}, encounter.Assign{Who: "Cole", Player: "Bob"})
	same(t, []bool{isAsked(s, "Asha"), isAsked(s, "Cole")}, []bool{false, false})

	s.do(encounter.Always{Who: "Asha", Topic: "invoke"})
	next := &sitting{t: t, Table: must(s.Next(must(parse(innyard))))}
	for _, s := range []*sitting{s.reopened(), next, s} {
		same(t, []bool{isAsked(s, "Asha"), isAsked(s, "Cole")}, []bool{true, false})
	}
	var shown []string
	for _, c := range s.View().Combatants {
		shown = append(shown, fmt.Sprint(c.Always))
	}
	same(t, shown, []string{"map[]", "map[]", "map[invoke:matters]"})
}

func TestATablesStandingAnswersAreCheckedUnlessTheyAreAnotherSystems(t *testing.T) {
	start := func(text, topic, choice string) error {
		_, err := must(parse(text)).NewTable(encounter.TableOptions{Always: map[string]string{topic: choice}})
		return err
	}
	failsWith(t, start(tableFate, "invok", "matters"), `did you mean "invoke"`)
	failsWith(t, start(tableFate, "invoke", "maters"), `did you mean "matters"`)
	same(t, start(tableMajestic, "invoke", "matters"), nil)
}
