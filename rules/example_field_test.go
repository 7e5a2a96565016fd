package rules_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// A roar drives back every foe within 10 ft.
func ExampleCombatant_MoveAwayFrom() {
	roar := rules.HouseAction{Name: "roar", Effect: func(u *rules.Use) error {
		for _, other := range u.Actor.Near(10) {
			if other.Side() == u.Actor.Side() {
				continue
			}
			if err := other.MoveAwayFrom(u.Actor, 15); err != nil {
				return err
			}
		}
		return nil
	}}
	options := fate.Options{House: fate.House{Rules: []rules.Rule{roar.Rule()}}}
	fight, err := fate.NewFight(dice.Seeded(1), options,
		fate.Character{Name: "Ogre", At: &rules.Point{}},
		fate.Character{Name: "Asha", At: &rules.Point{X: 5, Y: 5}},
		fate.Character{Name: "Borin", At: &rules.Point{X: 30}})
	if err != nil {
		log.Fatal(err)
	}
	if err := fight.Declare("Ogre", fate.Action{Verb: fate.Custom, Name: "roar"}); err != nil {
		log.Fatal(err)
	}
	if err := fight.Resolve(); err != nil {
		log.Fatal(err)
	}
	for _, c := range fight.Combatants() {
		fmt.Println(c.Name(), c.At())
	}
	// Output:
	// Ogre 0,0
	// Asha 20,20
	// Borin 30,0
}
