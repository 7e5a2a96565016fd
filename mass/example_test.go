package mass_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func Example() {
	// Two Morale tests, and then the two rolls of the one attack.
	fight, err := mass.NewFight(dice.Real("0", "-1", "+2", "-1"), mass.Options{}, []mass.Unit{
		{Name: "Pikes", Figures: 30, Combat: fate.Fair, Morale: fate.Fair, Aspects: []string{"Drilled"}},
		{Name: "Raiders", Figures: 25, Combat: fate.Good, Morale: fate.Average, Aspects: []string{"Savage"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fight.Listen(func(event rules.Event) {
		switch e := event.(type) {
		case mass.MoraleTested:
			fmt.Println(e.Who, "may act:", e.Acts)
		case mass.Stressed:
			fmt.Println(e.Who, "mark slot", e.Slot)
		}
	})
	if err := fight.Step(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Pikes may act: true
	// Raiders may act: false
	// Raiders mark slot 3
}

func ExampleCombatant_TakeConsequence() {
	fight, err := mass.NewFight(dice.Seeded(1), mass.Options{}, []mass.Unit{{Name: "Ogres", Figures: 8, Size: 3}})
	if err != nil {
		log.Fatal(err)
	}
	fight.SetDecider(func(q *rules.Question) (string, error) {
		for _, choice := range q.Choices {
			fmt.Printf("%s: %s\n", choice.ID, choice.Text)
		}
		return "combat", nil
	})
	ogres := fight.Units()[0]
	if err := ogres.TakeConsequence(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("For the next battle: %+v\n", ogres.Unit().Consequences)
	// Output:
	// force: Force, from 2 to 1
	// combat: Combat, from Average to Mediocre
	// morale: Morale, from Average to Mediocre
	// For the next battle: {Force:0 Combat:1 Morale:0}
}
