package fate_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func ExampleStrike() {
	asha := fate.Character{Skills: fate.Skills{"Melee": fate.Good}, Weapons: []fate.Weapon{fate.Sword}}
	guard := fate.Character{Skills: fate.Skills{"Dodge": fate.Fair}, Armor: fate.Leather}

	blow, err := fate.Strike(dice.Real("+ + 0 -", "0 0 0 0"), fate.Options{}, asha, guard)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(blow.Hit, blow.Margin, blow.Wound)
	// Output: true 3 Hurt
}

func ExampleTry() {
	knight := fate.Character{Skills: fate.Skills{"Swim": fate.Good, "Armor Use": fate.Good}, Armor: fate.ChainMail}

	test, err := fate.Try(dice.Real("+1"), fate.Options{}, knight, "Swim", fate.Fair)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(test.Roll.Parts, fate.Rating(test.Roll.Total), test.Success)
	// Output: [{Swim 2} {chain mail -1}] Good true
}

func ExampleFight_Declare() {
	asha := fate.Character{Name: "Asha", Skills: fate.Skills{"Melee": fate.Great}, Weapons: []fate.Weapon{fate.Sword}}
	borin := fate.Character{Name: "Borin", Skills: fate.Skills{"Melee": fate.Fair}, Weapons: []fate.Weapon{fate.Mace}}
	fight, err := fate.NewFight(dice.Real("+1", "-1"), fate.Options{}, asha, borin)
	if err != nil {
		log.Fatal(err)
	}
	fight.Listen(func(event rules.Event) {
		switch e := event.(type) {
		case rules.Rolled:
			fmt.Println(e.Who, "rolls", e.Natural, e.Parts, fate.Rating(e.Total))
		case rules.Wounded:
			fmt.Println(e.Who, "is", e.Landed, "by", e.Cause)
		}
	})

	if err := fight.Declare("Asha", fate.Attack.On("Borin")); err != nil {
		log.Fatal(err)
	}
	if err := fight.Declare("Borin", fate.Action{Verb: fate.Defend}); err != nil {
		log.Fatal(err)
	}
	if err := fight.Resolve(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(fight.Declare("Borin", fate.Action{Verb: fate.Move, Feet: 40}))
	// Output:
	// Asha rolls 1 [{Melee 3}] Superb
	// Borin rolls -1 [{Melee 1} {full defense 1}] Fair
	// Borin is Injured by sword
	// Borin is Scratched by bleeding
	// Borin cannot move: a move covers up to 30 ft, not 40
}

func ExampleCharacter_Rest() {
	jin := fate.Character{Name: "Jin"}
	jin.Wounds.Marked = map[string]int{fate.Scratched: 3, fate.Clipped: 1, fate.Hurt: 2}

	if err := jin.Rest(fate.DayInBed); err != nil {
		log.Fatal(err)
	}
	fmt.Println(jin.Wounds.Marked)
	// Output: map[Clipped:1 Hurt:1]
}
