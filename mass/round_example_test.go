package mass_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
)

func ExampleFight_Resolve() {
	fight, err := mass.NewFight(dice.Seeded(1), mass.Options{}, []mass.Unit{
		{Name: "Pikes", Side: "town", Figures: 30, Combat: fate.Fair, Morale: fate.Fair, Aspects: []string{"Drilled"}},
		{Name: "Raiders", Side: "horde", Figures: 25, Combat: fate.Good, Aspects: []string{"Savage"}},
	}, fate.Character{Name: "Captain", Side: "town"})
	if err != nil {
		log.Fatal(err)
	}
	if err := fight.Declare("Pikes", mass.Attack.On("Raiders")); err != nil {
		log.Fatal(err)
	}
	// The others have declared nothing, so they hold. With Step, the tactics would choose for them.
	if err := fight.Resolve(); err != nil {
		log.Fatal(err)
	}
	fmt.Println("after round", fight.Round(), "there are", len(fight.Undeclared()), "to declare")
	// Output: after round 1 there are 3 to declare
}
