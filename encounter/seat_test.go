package encounter_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
)

const seatBanked = `{system: majestic, options: {initiative: static, maneuvers: banked}, combatants: [
  {name: Orc, side: raiders, dexterity: 1, skills: {Sword: 1}, weapon: sword},
  {name: Jin, side: travelers, skills: {Sword: 2}, weapon: sword}]}`

// People play everyone and try each choice in turn, so the topics come from what
// the systems ask, and not from a list.
func TestWhateverIsAskedCanBeGivenAStandingAnswer(t *testing.T) {
	asked, listed := map[string]bool{}, map[string]bool{}
	play := func(t *testing.T, enc *encounter.Encounter, seed dice.Seed) {
		cast := must(enc.NewTable(encounter.TableOptions{})).View().Combatants
		o := annPlays(encounter.DiceReal)
		for _, c := range cast {
			o.Players[c.Name] = "Ann"
		}
		o.Seed = seed
		s, idle := &sitting{Table: must(enc.NewTable(o)), t: t}, &sitting{Table: must(enc.NewTable(o)), t: t}
		view := s.View()
		for _, topic := range view.Topics {
			listed[view.System+" "+topic] = true
		}
		for turn := 0; turn < 150 && !s.Fight().Over(); turn++ {
			q := s.Question()
			if q == nil {
				s.do(encounter.Step{})
				continue
			}
			asked[view.System+" "+q.Topic] = true
			if q.Topic == encounter.TopicDice {
				s.do(encounter.SetDice{})
			}
			choices := []string{encounter.DefaultChoice}
			for _, c := range q.Choices {
				choices = append(choices, c.ID)
			}
			for _, choice := range choices {
				idle.do(encounter.Always{Who: cast[0].Name, Topic: q.Topic, Choice: choice})
			}
			if q.Topic != encounter.TopicDice {
				s.say(choices[turn%len(choices)])
			}
		}
	}
	eachExampleAtATable(t, play)
	play(t, must(encounter.Parse("e.yaml", []byte(seatBanked))), 1)
	same(t, slices.Sorted(maps.Keys(asked)), slices.Sorted(maps.Keys(listed)))
}

func TestAStandingAnswerBanksEveryWin(t *testing.T) {
	s := sit(t, seatBanked, annPlays(encounter.DiceReal, "Orc"))
	s.do(encounter.Always{Who: "Orc", Topic: "bank", Choice: "bank"})
	s.do(encounter.Act{Who: "Orc", Actions: []encounter.Action{{Verb: "attack"}}})
	wantTold(t, s.say("+4", "-4"), "banks 8 advantage")
	same(t, s.Question(), nil)
}
