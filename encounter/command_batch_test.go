package encounter_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

func TestABatchIsItsCommandsAsOneStepOrNothing(t *testing.T) {
	commands := []encounter.Command{
		encounter.Wound{Who: "Borin", Wound: "Hurt"}, encounter.Assign{Who: "Asha", Player: "Ann"},
		encounter.Join{Entry: []byte(`{"name": "Cole", "side": "blue"}`)}, encounter.Assign{Who: "Cole", Player: "Bob"},
		encounter.SwitchRule{Name: "Fury"}, encounter.SetVar{Who: "Cole", Name: "x", Value: rules.Number(1)},
		encounter.SetDice{Dice: encounter.DicePlayers}, orderOf("Asha", encounter.Action{Verb: "attack"}), encounter.Step{},
		encounter.Answer{Question: 1, Choice: "+1"}, encounter.Modify{Who: "Borin", Name: "mud", Amount: -1},
		encounter.LoadRules{Name: "more.lua", Source: `rules.modifier("Luck", function() return 1 end)`},
		encounter.Always{Who: "Asha", Topic: "invoke", Choice: "pass"}, encounter.Assign{Who: "Cole"}, encounter.Assign{Who: "Asha"},
		encounter.Step{},
	}
	look := func(s *sitting) string {
		v := s.View()
		v.CanUndo, v.CanRedo, v.Revision = false, false, 0
		return tableJSON(v) + tableJSON(s.Scripts())
	}
	start := func() *sitting {
		return sit(t, tableFate, encounter.TableOptions{Seed: 1}, `rules.modifier("Fury", function() return 1 end)`)
	}
	single := start()
	views, events := []string{look(single)}, [][]rules.Event{}
	for _, c := range commands {
		events = append(events, single.do(c).Events)
		views = append(views, look(single))
	}
	for from := range commands {
		for _, to := range []int{min(from+3, len(commands)), len(commands)} {
			s := start()
			s.do(commands[:from]...)
			_ = s.refuses(batch(append(commands[from:to:to], encounter.Assign{Who: "Nobody"})...), "of the batch: unknown combatant")
			var want []rules.Event
			for _, some := range events[from:to] {
				want = append(want, some...)
			}
			same(t, tableJSON(s.do(batch(commands[from:to]...)).Events), tableJSON(want))
			same(t, look(s), views[to])
			for _, s := range []*sitting{s.reopened(), s} {
				s.do(encounter.Undo{})
				same(t, look(s), views[from])
				s.do(encounter.Redo{})
				same(t, look(s), views[to])
			}
		}
	}
}

func TestABatchHoldsSomeCommandAndNoUndoOrBatch(t *testing.T) {
	s := annAndBob(t, encounter.PlayerRights{})
	_ = s.refuses(encounter.Batch{Commands: []encounter.Command{}}, `"commands" is missing`)
	_ = s.refuses(batch(nil), "no command was given")
	for _, c := range []encounter.Command{encounter.Undo{}, &encounter.Redo{}, batch(encounter.Step{})} {
		_ = s.refuses(batch(encounter.Step{}, c), "a batch cannot hold")
	}
}

func TestAPlayersBatchCannotTryTheDiceAndTakeThemBack(t *testing.T) {
	attack := orderOf("Asha", encounter.Action{Verb: "attack"})
	round := []encounter.Command{attack, encounter.Resolve{}}
	for _, mayUndo := range []bool{false, true} {
		s := annAndBob(t, encounter.PlayerRights{Resolve: true, Undo: mayUndo})
		s.do(encounter.Assign{Who: "Borin"})
		_, err := s.send("Ann", batch(append(round, encounter.Withdraw{Who: "Asha"})...))
		same(t, errors.Is(err, encounter.ErrForbidden), !mayUndo)
		s.gets("Ann", batch(append(round, encounter.Advance{})...), nil)
	}
}

func TestABatchThatStopsAtAnothersQuestionDoesNotTellIt(t *testing.T) {
	s := annAndBob(t, encounter.PlayerRights{Resolve: true, Undo: true},
		`rules.on("round_start", "Plot", function(fight) fight.combatants[2]:ask("Betray Asha?", {"yes", "no"}) end)`)
	s.do(orderOf("Asha"), orderOf("Borin"))
	_, err := s.send("Ann", batch(encounter.Resolve{}, orderOf("Asha")))
	if !errors.Is(err, encounter.ErrWaiting) || strings.Contains(err.Error(), "Betray") {
		t.Errorf("got %v", err)
	}
}

func TestAnAdvanceDoesNotTakeBackABatchThatEndsTheFightOrStopsAtAQuestion(t *testing.T) {
	round := func(a encounter.Action) encounter.Batch {
		return batch(orderOf("Asha", a), encounter.Resolve{}, encounter.Advance{})
	}
	s := annAndBob(t, encounter.PlayerRights{Resolve: true})
	s.do(orderOf("Borin"))
	s.gets("Ann", round(encounter.Action{Verb: "surrender"}), nil)
	same(t, s.View().Over, true)
	s.gets("Ann", batch(encounter.Advance{}), rules.ErrOver)

	s = annAndBob(t, encounter.PlayerRights{Resolve: true})
	s.do(orderOf("Borin"), encounter.SetDice{Dice: encounter.DiceReal})
	s.gets("Ann", round(encounter.Action{Verb: "attack"}), nil)
	same(t, s.Question() != nil, true)
	s.gets("Ann", batch(encounter.Advance{}), encounter.ErrWaiting)
}

func TestARefusedBatchTellsNothingOfAnotherSidesOrders(t *testing.T) {
	refusals := map[string]bool{}
	for _, verb := range []string{"attack", "avoid", "surrender"} {
		s := annAndBob(t, encounter.PlayerRights{Resolve: true})
		s.do(orderOf("Borin", encounter.Action{Verb: verb}))
		_, err := s.send("Ann", batch(orderOf("Asha"), encounter.Resolve{}, orderOf("Asha", encounter.Action{Verb: "attack"}), encounter.Step{}))
		if !errors.Is(err, encounter.ErrForbidden) {
			t.Fatalf("against %s: got %v", verb, err)
		}
		refusals[err.Error()] = true
	}
	same(t, len(refusals), 1)
}
