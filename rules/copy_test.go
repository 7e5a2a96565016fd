package rules_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

func TestADisposableCloneIsAsNewAfterAFailureAndACopy(t *testing.T) {
	betray := rules.Rule{Name: "Betray", RoundEnd: func(f *rules.Fight) error {
		c := f.Combatants()[0]
		return errors.Join(c.SetSide("rebels"), c.Vars().Set("turned", rules.Bool(true)), c.Wound(fate.TakenOut, ""), errors.New("oops"))
	}}
	opening, err := fate.NewFight(dice.Seeded(1), fate.Options{House: fate.House{Rules: []rules.Rule{betray}}},
		fate.Character{Name: "Asha"}, fate.Character{Name: "Borin"})
	if err != nil {
		t.Fatal(err)
	}
	e := rules.EngineOf(opening.Fight.Clone())
	combat.Internals(e.Fight).Disposable()
	for range 2 {
		if err := e.Step(); err == nil || e.Combatants()[0].Side() != "rebels" {
			t.Fatalf("the step should fail and leave its changes; got %v", err)
		}
		combat.Internals(e.Fight).CopyFrom(opening.Fight)
		if diff := cmp.Diff(opening.Summaries(), e.Summaries()); diff != "" || e.Begun() {
			t.Errorf("begun: %v\n%s", e.Begun(), diff)
		}
		if foe := e.Combatants()[1].Opponent().Name(); foe != "Asha" {
			t.Errorf("Borin faces %q", foe)
		}
	}
}
