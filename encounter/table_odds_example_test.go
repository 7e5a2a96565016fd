package encounter_test

import (
	"context"
	"fmt"
	"log"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// lastExchange returns a table with one round to play, in which any hit fells. It has
// taken these rolls, of Asha's and then of Borin's.
func lastExchange(rolls ...string) *encounter.Table {
	enc := must(encounter.Parse("duel.yaml", []byte(oneExchange)))
	table := must(enc.NewTable(encounter.TableOptions{Dice: encounter.DiceReal, Players: map[string]string{"Asha": "ann"}}))
	for i, roll := range rolls {
		if i == 0 {
			must(table.Do(encounter.Step{}))
		}
		must(table.Do(encounter.Answer{Question: table.Question().ID, Choice: roll}))
	}
	return table
}

func ExampleTable_Odds() {
	table := lastExchange("+1") // Borin has yet to roll
	odds, err := table.Odds(context.Background(), encounter.OddsOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("red wins %.0f in 81\n", 81*odds.Win["red"])
	// Output: red wins 50 in 81
}

func ExampleTable_Simulate() {
	report, err := lastExchange("+1").Simulate(context.Background(), encounter.SimOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("red wins about %.1f\n", report.Win["red"])
	// Output: red wins about 0.6
}

func ExampleTable_Forecast() {
	forecast, err := lastExchange("+1").Forecast(context.Background(), encounter.SimOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f, exact: %v\n", forecast.Win["red"], forecast.Exact)
	// Output: 0.617, exact: true
}

func ExampleTable_Branch() {
	table := lastExchange("0", "+1") // Asha is asked whether to invoke
	fight, err := table.Branch(1, nil)
	if err != nil {
		log.Fatal(err)
	}
	outcome, _ := fight.Outcome()
	fmt.Println(outcome.Winner, "would win; the table still waits:", table.Question() != nil)
	// Output: blue would win; the table still waits: true
}

func ExampleTable_Hint() {
	table := lastExchange("0", "+1") // Asha is asked whether to invoke
	hint, err := table.Hint(context.Background(), "Asha", encounter.HintOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range hint.Choices[:3] {
		fmt.Printf("%.3f %s\n", c.Win, c.Choice)
	}
	// Output:
	// 1.000 boost:Bold
	// 0.185 reroll:Bold
	// 0.000 pass
}

func ExampleFightHint() {
	hint, err := encounter.FightHint(context.Background(), lastExchange().Fight(), "Asha", encounter.HintOptions{})
	if err != nil {
		log.Fatal(err)
	}
	best := hint.Choices[0]
	fmt.Printf("%s: %.3f\n", best.Phrase(rules.Ladder{}), best.Win)
	// Output: attack Borin: 0.415
}
