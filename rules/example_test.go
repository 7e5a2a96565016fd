package rules_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func ExampleModifier() {
	nightEyes := rules.Modifier("Night eyes", func(r *rules.Roll) int {
		if r.Skill == "Alertness" && r.Actor.HasTag("elf") {
			return 1
		}
		return 0
	})
	options := fate.Options{House: fate.House{Rules: []rules.Rule{nightEyes}}}
	asha := fate.Character{Skills: fate.Skills{"Alertness": fate.Good}, Tags: []string{"elf"}}

	test, err := fate.Try(dice.Real("+ 0 0 0"), options, asha, "Alertness", fate.Great)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(test.Roll.Faces, test.Roll.Parts, test.Roll.Total, test.Success)
	// Output: [1 0 0 0] [{Alertness 2} {Night eyes 1}] 4 true
}

// A ward takes 2 from the first damage that its bearer suffers in a fight.
func ExampleRule() {
	ward := rules.Rule{Name: "Ward", Damage: func(h *rules.Hit) (int, error) {
		vars := h.Target.Vars()
		if !h.Target.HasTag("warded") || vars.Get("ward spent").IsSet() {
			return h.Amount(), nil
		}
		return h.Amount() - 2, vars.Set("ward spent", rules.Bool(true))
	}}
	options := fate.Options{House: fate.House{Rules: []rules.Rule{ward}}}
	fight, err := fate.NewFight(dice.Real("+3", "0", "+3", "0"), options,
		fate.Character{Name: "Borin"}, fate.Character{Name: "Asha", Tags: []string{"warded"}})
	if err != nil {
		log.Fatal(err)
	}
	fight.Listen(func(event rules.Event) {
		if damage, ok := event.(rules.Damaged); ok {
			fmt.Println(damage.Parts, damage.Wound)
		}
	})
	for range 2 {
		if err := errors.Join(fight.Declare("Borin", fate.Attack.On("Asha")), fight.Resolve()); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// [{margin 3} {Ward -2}] Clipped
	// [{margin 4}] Hurt
}

func ExamplePower() {
	frost := rules.Power{
		Name: "Frost Dart", Cost: map[string]int{"Essence": 1},
		Skill: "Sorcery", Delivery: rules.Aimed, Bonus: 1,
		Effect: func(u *rules.Use) error {
			return u.Target.AddEffect(rules.Effect{Name: "Chilled", Amount: -1, Rounds: 2})
		},
	}
	options := fate.Options{House: fate.House{Powers: []rules.Power{frost}}}
	fight, err := fate.NewFight(dice.Real("0", "0"), options, fate.Character{
		Name: "Asha", Skills: fate.Skills{"Sorcery": fate.Good},
		Powers: []string{"Frost Dart"}, Resources: map[string]int{"Essence": 3},
	}, fate.Character{Name: "Borin"})
	if err != nil {
		log.Fatal(err)
	}
	cast := fate.Action{Verb: fate.Use, Power: "Frost Dart", Target: "Borin"}
	if err := errors.Join(fight.Declare("Asha", cast), fight.Resolve()); err != nil {
		log.Fatal(err)
	}
	asha, borin := fight.Combatants()[0], fight.Combatants()[1]
	fmt.Println(asha.Resources(), borin.Wounds().Record().Marked, borin.HasEffect("Chilled"))
	// Output: map[Essence:2] map[Hurt:1] true
}

// A test stops at a question, and goes on once the player has answered.
func ExampleAnswers() {
	fight, err := fate.NewFight(dice.Real("- 0 0 0"), fate.Options{}, fate.Character{
		Name: "Jin", Skills: fate.Skills{"Climb": fate.Good}, Aspects: []string{"Temple trained"}, FatePoints: 1,
	})
	if err != nil {
		log.Fatal(err)
	}
	jin := fight.Combatants()[0]

	fight.SetDecider(rules.Answers())
	_, err = jin.Test("Climb", fate.Great)
	if pending, ok := errors.AsType[*rules.Pending](err); ok {
		fmt.Println(pending.Question.Prompt)
		for _, choice := range pending.Question.Choices {
			fmt.Println("-", choice.ID)
		}
	}

	fight.SetDecider(rules.Answers("boost:Temple trained"))
	test, err := jin.Test("Climb", fate.Great)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(test.Roll.Total, test.Success)
	// Output:
	// Jin has +1 on Climb, and needs +3. Invoke?
	// - pass
	// - boost:Temple trained
	// - reroll:Temple trained
	// - point
	// 3 true
}
