package fate_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func ExampleFight_field() {
	asha := fate.Character{Name: "Asha", At: &rules.Point{X: 0}, Weapons: []fate.Weapon{fate.Arrow}}
	borin := fate.Character{Name: "Borin", At: &rules.Point{X: 90}, Weapons: []fate.Weapon{fate.Sword}}
	fight, err := fate.NewFight(dice.Real("1", "0", "0", "0", "0"), fate.Options{}, asha, borin)
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		if err := fight.Step(); err != nil {
			log.Fatal(err)
		}
		fmt.Println(fight.Combatants()[1].At())
	}
	// Output:
	// 30,0
	// 5,0
}
