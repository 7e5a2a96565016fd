package rules_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// A system can ask this before it looks for each of its conditions by name.
func ExampleState_HasEffects() {
	fight, err := fate.NewFight(dice.Seeded(1), fate.Options{},
		fate.Character{Name: "Asha", Effects: []rules.Effect{{Name: "Blessed", Amount: 1}}}, fate.Character{Name: "Borin"})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range fight.Fight.Combatants() {
		fmt.Println(c.Name(), rules.StateOf(c).HasEffects())
	}
	// Output:
	// Asha true
	// Borin false
}
