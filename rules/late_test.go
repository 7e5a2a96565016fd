package rules_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestAnAddThatComesTooLateFailsTheCommand(t *testing.T) {
	add := func(h *rules.Hit) error { h.Add("late", 5); return nil }
	for _, late := range []struct {
		attack, want string
		rule         rules.Rule
	}{
		{"-2", "only in a hit or damage hook", rules.Rule{Miss: add}},
		{"+2", "only in a hit or damage hook", rules.Rule{Wounding: add}},
		{"+2", "only in a hit or damage hook", rules.Rule{Wounded: add}},
		{"+2", "roll is settled", rules.Rule{Hit: func(h *rules.Hit) error { h.Attack.Add("late", 5); return nil }}},
	} {
		late.rule.Name = "Late"
		options := fate.Options{House: fate.House{Rules: []rules.Rule{late.rule}}}
		_, err := fate.Strike(dice.Real(late.attack, "0"), options, fate.Character{}, fate.Character{})
		if err == nil || !strings.Contains(err.Error(), late.want) {
			t.Errorf("got %v, want an error that says %q", err, late.want)
		}
	}
}

func TestAHookCanCallForASavingThrowThatIsNoAction(t *testing.T) {
	var saved rules.TestResult
	grit := rules.Rule{Name: "Grit", Wounded: func(h *rules.Hit) (err error) {
		saved, err = fate.Of(h.Target).Test("Resolve", fate.Average)
		return err
	}}
	// Mediocre+1 beats Mediocre+0 by 1, which is Clipped. The save is Mediocre+1.
	options := fate.Options{House: fate.House{Rules: []rules.Rule{grit}}}
	blow, err := fate.Strike(dice.Real("+1", "0", "+1"), options, fate.Character{}, fate.Character{})
	if err != nil {
		t.Fatal(err)
	}
	if blow.Landed != fate.Clipped || !saved.Success || saved.Roll.Total != 0 || len(blow.Target.Wounds.Faded) != 0 {
		t.Errorf("the wound is %q with %v faded, and the save is %+v", blow.Landed, blow.Target.Wounds.Faded, saved)
	}
}
