package encounter_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// bleedingBorin has Borin bleed, and nobody attack in the coming round.
func bleedingBorin(t *testing.T) *sitting {
	s := sit(t, tableFate, encounter.TableOptions{Seed: 3})
	s.do(encounter.Wound{Who: "Borin", Wound: "Injured"}, encounter.Declare{Who: "Asha"}, encounter.Declare{Who: "Borin"})
	same(t, s.look("Borin").Bleeding, 1)
	return s
}

func TestUndoAcrossARoundsEndThenRedoMarksBleedingOnceAndKeepsTheDice(t *testing.T) {
	s, straight := bleedingBorin(t), bleedingBorin(t)
	straight.do(encounter.Resolve{})
	s.do(encounter.Resolve{})
	wantTold(t, s.do(encounter.Undo{}), "Undone: round 1")
	same(t, s.look("Borin").Track[0].Marked, 0)
	same(t, len(s.View().Undeclared), 0)
	s = s.reopened()
	wantTold(t, s.do(encounter.Redo{}), "Redone: round 1")
	same(t, s.look("Borin").Track[0].Marked, 1)
	same(t, tableJSON(s.do(encounter.Advance{})), tableJSON(straight.do(encounter.Advance{})))
}

func TestACommandThatIsUndoneAndGivenAgainIsToldAlike(t *testing.T) {
	s := sit(t, tableFate, encounter.TableOptions{})
	for _, c := range []encounter.Command{
		encounter.Wound{Who: "Borin", Wound: "Injured"}, encounter.Step{}, encounter.EndScene{}, encounter.Step{}, encounter.Advance{},
	} {
		first := s.do(c).Text
		s.do(encounter.Undo{})
		same(t, s.reopened().do(c).Text, first)
		same(t, s.do(c).Text, first)
	}
}

func TestABurdenThatHasBeenToldIsNotRepeated(t *testing.T) {
	s := bleedingBorin(t)
	s.do(encounter.Resolve{}, encounter.Declare{Who: "Asha"}, encounter.Declare{Who: "Borin"})
	if text := s.reopened().do(encounter.Resolve{}).Text; !strings.HasSuffix(text, "Borin bleeds: Scratched 2/4\n") {
		t.Error(text)
	}
}

func TestEveryCommandIsOneStepBackAndForth(t *testing.T) {
	s := sit(t, tableFate, encounter.TableOptions{}, `rules.modifier("Fury", function() return 1 end)`)
	look := func() string {
		v := s.View()
		v.CanUndo, v.CanRedo, v.Revision = false, false, 0
		return tableJSON(v) + tableJSON(s.Scripts())
	}
	views := []string{look()}
	for _, c := range []encounter.Command{
		encounter.Assign{Who: "Asha", Player: "Ann"}, encounter.SetDice{Dice: encounter.DicePlayers},
		encounter.Join{Entry: json.RawMessage(`{"name": "Cole", "side": "blue"}`)}, encounter.Assign{Who: "Cole", Player: "Bob"},
		encounter.Declare{Who: "Cole"}, encounter.Step{}, encounter.Answer{Question: 1, Choice: "+1"},
		encounter.SwitchRule{Name: "Fury"}, encounter.Always{Who: "Asha", Topic: "invoke", Choice: "pass"},
		encounter.LoadRules{Name: "house.lua", Source: "-- none"}, encounter.SetSide{Who: "Asha", Side: "blue"},
	} {
		if s.do(c).Text == "" {
			t.Errorf("%+v has no text", c)
		}
		views = append(views, look())
	}
	for _, want := range slices.Backward(views[:len(views)-1]) {
		s = s.reopened()
		s.do(encounter.Undo{})
		same(t, look(), want)
	}
	same(t, s.View().CanUndo, false)
	for _, want := range views[1:] {
		s = s.reopened()
		s.do(encounter.Redo{})
		same(t, look(), want)
	}
}

func TestHistoryIsBoundedAndANewCommandEndsRedo(t *testing.T) {
	s := sit(t, tableFate, encounter.TableOptions{History: 2})
	for n := range 5 {
		s.do(encounter.SetVar{Name: "n", Value: rules.Number(float64(n))})
	}
	s = s.reopened()
	s.do(encounter.Undo{}, encounter.Undo{})
	same(t, s.View().Vars["n"], rules.Number(2))
	_ = s.refuses(encounter.Undo{}, "nothing to undo")
	_ = s.refuses(encounter.Heal{Who: "Nobody", Wound: "Hurt"}, "Nobody")
	same(t, s.View().CanRedo, true)
	s.do(encounter.EndScene{})
	same(t, s.View().CanRedo, false)
}

func TestSwitchingOffADeclaredPowerSaysWhoMustDeclareAgain(t *testing.T) {
	s := sit(t, `{system: fate, combatants: [{name: Asha, powers: [Spark]}, {name: Borin}]}`, annPlays(encounter.DiceReal, "Asha"),
		`rules.power{name = "Spark", skill = "Sorcery", delivery = "aimed"}`)
	s.do(encounter.Declare{Who: "Asha", Actions: []encounter.Action{{Verb: "use", Power: "Spark"}}}, encounter.Resolve{})
	_ = s.refuses(encounter.SwitchRule{Name: "Spark"}, "cancel it first")
	wantTold(t, s.do(encounter.Cancel{}, encounter.SwitchRule{Name: "Spark"}), "Asha must declare again")
	s.do(encounter.Undo{})
	same(t, s.look("Asha").Declared[0].Power, "Spark")
}
