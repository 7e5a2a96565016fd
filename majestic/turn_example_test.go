package majestic_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func ExampleFight_Legal() {
	fight, err := majestic.NewFight(dice.Seeded(1), majestic.Options{}, majestic.Character{Name: "Asha"}, majestic.Character{Name: "Orc"})
	if err != nil {
		log.Fatal(err)
	}
	if err := fight.Start(); err != nil {
		log.Fatal(err)
	}
	choices, err := fight.Legal("Asha") // empty unless it is her turn
	if err != nil {
		log.Fatal(err)
	}
	err = fight.Act("Asha", majestic.Action{Verb: majestic.Move}, majestic.Attack.On("Orc"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(choices[0])
	fmt.Println("Now it is the turn of", fight.Current().Name())
	// Output:
	// attack Orc
	// Now it is the turn of Orc
}

// A decider that has Asha dodge, though her parry is better.
func Example_defense() {
	asha := majestic.Character{Name: "Asha", Skills: majestic.Skills{"Sword": 2}, Weapons: []majestic.Weapon{majestic.Sword}}
	fight, err := majestic.NewFight(dice.Real("0", "0"), majestic.Options{}, majestic.Character{Name: "Orc"}, asha)
	if err != nil {
		log.Fatal(err)
	}
	fight.SetDecider(func(q *rules.Question) (string, error) {
		if q.Topic == majestic.TopicDefense && q.Who == "Asha" {
			return majestic.ByDodge, nil
		}
		return q.Default, nil
	})
	fight.Listen(func(event rules.Event) {
		if attack, ok := event.(rules.Attacked); ok {
			fmt.Println(attack.Target, attack.Defense, attack.Hit)
		}
	})
	if err := fight.Step(); err != nil {
		log.Fatal(err)
	}
	// Output: Asha dodge false
}
