package encounter_test

import (
	"fmt"
	"log"
	"os"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
)

func ExampleLoad() {
	enc, err := encounter.Load(os.DirFS("../examples/encounters"), "duel.yaml")
	if err != nil {
		log.Fatal(err)
	}
	fight, err := enc.NewFight(dice.Seeded(7))
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range fight.Combatants() {
		fmt.Printf("%s, with a %s\n", c.Name(), c.WeaponName())
	}
	// Output:
	// Ilse, with a rapier
	// Sir Aldous, with a two-handed sword
}

func ExampleProblems() {
	_, err := encounter.Parse("duel.yaml", []byte(`system: fate
combatants:
  - {name: Asha, wepon: sword}
  - {name: Borin, weapon: swrod}`))
	fmt.Println(err)
	// Output:
	// duel.yaml:3:18: unknown key "wepon"; did you mean "weapon"?
	// duel.yaml:4:27: unknown weapon "swrod"; did you mean "sword"?
}
