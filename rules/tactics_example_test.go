package rules_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func ExampleTargets() {
	dart := rules.Power{Name: "Frost Dart", Delivery: rules.Aimed, Skill: "Sorcery"}
	fight, err := fate.NewFight(dice.Seeded(1), fate.Options{House: fate.House{Powers: []rules.Power{dart}}},
		fate.Character{Name: "Maren", Targets: rules.TargetsWeakest, Uses: []string{"Frost Dart"}},
		fate.Character{Name: "Grub", Side: "orcs"},
		fate.Character{Name: "Snag", Side: "orcs", Wounds: track.Record{Marked: map[string]int{"Hurt": 1}}})
	if err != nil {
		log.Fatal(err)
	}
	fight.Listen(func(event rules.Event) {
		if declared, ok := event.(fate.Declared); ok && declared.Who == "Maren" {
			fmt.Println(declared.Actions)
		}
	})
	if err := fight.Step(); err != nil {
		log.Fatal(err)
	}
	// Output: [use Frost Dart on Snag]
}
