package encounter_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/majestic"
)

const tiedTrio = `{system: majestic, combatants: [
  {name: Ada, side: red, dexterity: 1, initiative: 0}, {name: Bo, side: blue}, {name: Cy, side: blue}]}`

func orderTo(who, verb, target string) encounter.Act {
	return encounter.Act{Who: who, Actions: []encounter.Action{{Verb: verb, Target: target}}}
}

func (s *sitting) wantTurns(current string, order ...string) {
	s.t.Helper()
	if v := s.View(); v.Current != current || !slices.Equal(v.Order, order) {
		s.t.Fatalf("it is %s's turn in %v, want %s's in %v", v.Current, v.Order, current, order)
	}
}

func TestSavesAndUndoKeepDelaysAndSetInitiative(t *testing.T) {
	s := sit(t, tiedTrio, annPlays(0, "Ada", "Bo", "Cy"))
	wantTold(t, s.do(encounter.Step{}, orderTo("Ada", "delay", "Bo")), "Ada delays until after Bo")
	wantTold(t, s.do(encounter.SetInitiative{Who: "Cy", Value: 2}), "Order of turns: Cy +2, Ada +0, Bo +0")
	s = s.reopened()
	s.wantTurns("Bo", "Bo", "Ada", "Cy") // Ada is not parted from Bo
	wantTold(t, s.do(orderTo("Bo", "delay", "")), "Bo delays until the round's end")
	s = s.reopened()
	s.wantTurns("Cy", "Cy", "Bo", "Ada")
	wantTold(t, s.do(orderTo("Cy", "pass", "")), "Bo's turn")
	_ = s.refuses(orderTo("Bo", "delay", ""), "only once")
	s.do(orderTo("Bo", "pass", ""), orderTo("Ada", "pass", ""))
	s.wantTurns("Cy", "Cy", "Ada", "Bo")
	s.do(slices.Repeat([]encounter.Command{encounter.Undo{}}, 6)...)
	s.wantTurns("Ada", "Ada", "Bo", "Cy")
	s.do(orderTo("Ada", "delay", ""))
}

func TestExactOddsSeeDelaysAndSetInitiative(t *testing.T) {
	o := annPlays(0, "Asha")
	wins := func(s *sitting) float64 { return s.odds().Win["red"] }
	first := wins(sit(t, glassMajestic, o))
	second := wins(sit(t, strings.Replace(glassMajestic, "side: blue", "side: blue, initiative: 1", 1), o))
	if first <= second {
		t.Fatalf("Asha wins %v going first, and %v going second", first, second)
	}

	s := sit(t, glassMajestic, o)
	s.do(encounter.Step{})
	for choice := range s.hinted("Asha") {
		if strings.HasPrefix(choice, "delay") {
			t.Errorf("a hint has %q", choice)
		}
	}
	s.do(orderTo("Asha", "delay", ""))
	near(t, "after a delay", wins(s), second)

	for _, rule := range []string{"rolled", "each-round"} {
		s = sit(t, strings.Replace(glassMajestic, "max_rounds", "initiative: "+rule+", max_rounds", 1), o)
		s.do(encounter.SetInitiative{Who: "Borin", Value: 1})
		near(t, rule, wins(s.reopened()), (31*first+50*second)/81) // Asha needs +1 or more: 31 ways
	}
}

func TestAPlayerIsToldTheTieBreaksUnlessSomeoneIsHidden(t *testing.T) {
	const ties = "Dexterity breaks the tie: Ada, Bo The encounter's order breaks the tie: Bo, Cy"
	for _, hidden := range []string{"false", "true"} {
		s := sit(t, strings.Replace(tiedTrio, "name: Cy", "name: Cy, hidden: "+hidden, 1), annPlays(0, "Ada"))
		replies := must(s.Send(t.Context(), encounter.Request{Command: encounter.Step{}}))
		wantTold(t, replies.For(""), ties)
		seen := replies.For("Ann")
		told := repliedOf[majestic.Ordered](seen)[0].Ties != nil
		if told != (hidden == "false") || told != strings.Contains(seen.Text, "breaks the tie") {
			t.Errorf("with hidden: %s, Ann reads\n%s", hidden, seen.Text)
		}
	}
}

func TestOnlyMajesticHasInitiativeToSet(t *testing.T) {
	for text, has := range map[string]bool{tableFate: false, briefBattle: false, tiedTrio: true} {
		s := sit(t, text, encounter.TableOptions{})
		if slices.Contains(s.System().Commands, "set_initiative") != has {
			t.Errorf("the commands of %s are %v", text, s.System().Commands)
		}
		if !has {
			_ = s.refuses(encounter.SetInitiative{Who: "Asha"}, "only a Majestic fight has initiative")
		}
	}
}
