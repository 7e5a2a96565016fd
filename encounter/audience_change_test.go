package encounter_test

import (
	"testing"

	"github.com/frayrpg/fray/encounter"
)

func TestWhatAPlayerIsShownFollowsChangesOfSidePlayerAndCast(t *testing.T) {
	s := sit(t, "{system: fate, combatants: [{name: A, side: red}, {name: B, side: blue}, {name: C, side: blue, hidden: true, skills: {Melee: 1}}]}",
		encounter.TableOptions{Players: map[string]string{"A": "ann"}})
	s.do(encounter.Declare{Who: "B", Actions: []encounter.Action{{Verb: "flee"}}})
	for _, step := range []struct {
		command        encounter.Command
		orders, skills bool // of B, and of C
	}{
		{encounter.Wound{Who: "B", Wound: "Hurt"}, false, false},
		{encounter.SetSide{Who: "B", Side: "red"}, true, false},
		{encounter.Undo{}, false, false},
		{encounter.Assign{Who: "C", Player: "ann"}, true, true},
		{encounter.Assign{Who: "C"}, false, false},
	} {
		s.do(step.command)
		shown := s.ViewFor("ann").Combatants
		if orders, skills := shown[1].Declared != nil, shown[2].Skills != nil; orders != step.orders || skills != step.skills {
			t.Errorf("after %+v, ann sees B's orders: %v, and C's skills: %v", step.command, orders, skills)
		}
	}
	s.do(encounter.Join{Entry: []byte(`{"name": "D", "side": "blue", "skills": {"Melee": 1}}`)})
	if s.ViewFor("ann").Combatants[3].Skills == nil {
		t.Error("a newcomer who is not hidden has its skills kept from ann")
	}
}
