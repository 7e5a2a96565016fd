package fate_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
)

// Borin is bleeding, so he runs, and Asha's parting blow misses.
func ExampleTactic() {
	wary := fate.Tactic{Name: "Wary", Choose: func(c *fate.Combatant, planned []fate.Action) ([]fate.Action, error) {
		if c.Bleeding() > 0 {
			return []fate.Action{{Verb: fate.Flee}}, nil
		}
		return planned, nil
	}}
	options := fate.Options{House: fate.House{Tactics: []fate.Tactic{wary}}}
	fight, err := fate.NewFight(dice.Real("-4", "+4"), options, fate.Character{Name: "Asha"}, fate.Character{Name: "Borin"})
	if err != nil {
		log.Fatal(err)
	}
	borin := fight.Combatants()[1]
	if err := borin.Wound(fate.Injured, "a trap"); err != nil {
		log.Fatal(err)
	}
	if err := fight.Step(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(borin.Status())
	// Output: escaped
}
