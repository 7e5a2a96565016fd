package fate_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
)

func ExampleFight_Resolve() {
	asha := fate.Character{Name: "Asha", Skills: fate.Skills{"Melee": fate.Good}, Weapons: []fate.Weapon{fate.Sword}}
	fight, err := fate.NewFight(dice.Real("0", "0"), fate.Options{}, asha, fate.Character{Name: "Borin"})
	if err != nil {
		log.Fatal(err)
	}
	if err := fight.Declare("Asha", fate.Attack.On("Borin"), fate.Action{Verb: fate.Dodge}); err != nil {
		log.Fatal(err)
	}
	// Borin has declared nothing, so he avoids. With Step, the tactics would choose for him.
	if err := fight.Resolve(); err != nil {
		log.Fatal(err)
	}
	// Good, less 2 for the second action, beats his Mediocre Dodge by 1. The sword makes that 3.
	fmt.Println(fight.Combatants()[1].WorstWound())
	// Output: Hurt
}
