package rules_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// A chill takes 1 from its bearer's attacks.
func ExampleEffect() {
	fight, err := fate.NewFight(dice.Real("0", "0", "0", "0"), fate.Options{},
		fate.Character{Name: "Asha", Skills: fate.Skills{"Melee": fate.Good}, Weapons: []fate.Weapon{fate.Sword}},
		fate.Character{Name: "Borin", Skills: fate.Skills{"Dodge": fate.Fair}})
	if err != nil {
		log.Fatal(err)
	}
	target := fight.Combatants()[0]

	err = target.AddEffect(rules.Effect{Name: "Chilled", Amount: -1, On: rules.Only(rules.Attack), Rounds: 2})
	if err != nil {
		log.Fatal(err)
	}
	fight.Listen(func(event rules.Event) {
		if roll, ok := event.(rules.Rolled); ok && roll.Who == "Asha" {
			fmt.Println(roll.Parts, roll.Total)
		}
	})
	if err := fight.Declare("Asha", fate.Attack.On("Borin")); err != nil {
		log.Fatal(err)
	}
	if err := fight.Resolve(); err != nil {
		log.Fatal(err)
	}
	// Output: [{Melee 2} {Chilled -1}] 1
}
