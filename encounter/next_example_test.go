package encounter_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/encounter"
)

// The party takes its players along to an encounter that lists only the foes.
func ExampleTable_Next() {
	ambush, err := encounter.Parse("ambush.yaml", []byte(
		"{system: fate, combatants: [{name: Asha, side: heroes}, {name: Brigand, side: bandits}]}"))
	if err != nil {
		log.Fatal(err)
	}
	camp, err := encounter.Parse("camp.yaml", []byte(
		"{system: fate, combatants: [{name: Guard, count: 2, side: bandits}]}"))
	if err != nil {
		log.Fatal(err)
	}
	table, err := ambush.NewTable(encounter.TableOptions{Players: map[string]string{"Asha": "ann"}})
	if err != nil {
		log.Fatal(err)
	}
	if table, err = table.Next(camp); err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Group("heroes"), "against", table.Group("bandits"))
	_, err = table.LegalFor("ann", "Asha")
	fmt.Println("ann plays Asha:", err == nil)
	// Output:
	// [Asha] against [Guard 1 Guard 2]
	// ann plays Asha: true
}
