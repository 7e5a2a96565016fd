package encounter_test

import (
	"context"
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// A balance study asks what armor is worth to one of two equals.
func ExampleCompare() {
	armors := []string{"none", "leather", "chain mail"}
	var fights []*rules.Fight
	for _, armor := range armors {
		enc, err := encounter.Parse("duel.yaml", fmt.Appendf(nil, `
system: fate
combatants:
  - {name: Asha, skills: {Melee: Good, Armor Use: Good}, weapon: sword, armor: %s}
  - {name: Borin, skills: {Melee: Good}, weapon: sword}`, armor))
		if err != nil {
			log.Fatal(err)
		}
		fight, err := enc.NewFight(dice.Seeded(0))
		if err != nil {
			log.Fatal(err)
		}
		fights = append(fights, fight)
	}
	study, err := encounter.Compare(context.Background(), fights, encounter.SimOptions{Trials: 2000, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("With no armor, Asha wins %.0f%%\n", 100*study.Reports[0].Win["Asha"])
	for i, difference := range study.Differences {
		gain := difference.Win["Asha"]
		fmt.Printf("%s adds %.0f points (%.0f to %.0f)\n", armors[i+1], 100*gain.Change, 100*gain.Low, 100*gain.High)
	}
	// Output:
	// With no armor, Asha wins 50%
	// leather adds 3 points (2 to 3)
	// chain mail adds 19 points (17 to 21)
}
