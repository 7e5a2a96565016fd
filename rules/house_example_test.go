package rules_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func ExampleHouseAction() {
	shove := rules.HouseAction{
		Name: "shove", Target: rules.TargetFoe, Skill: "Might", Against: "Might",
		Effect: func(u *rules.Use) error { return u.Target.PlaceAspect("Off balance", u.Actor) },
	}
	options := fate.Options{House: fate.House{Rules: []rules.Rule{shove.Rule()}}}
	fight, err := fate.NewFight(dice.Real("+1", "0"), options, fate.Character{Name: "Asha"}, fate.Character{Name: "Borin"})
	if err != nil {
		log.Fatal(err)
	}
	err = fight.Declare("Asha", fate.Action{Verb: fate.Custom, Name: "shove", Target: "Borin"})
	if err := errors.Join(err, fight.Resolve()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(fight.Combatants()[1].HasAspect("Off balance"))
	// Output: true
}

// One hook counts the arrows, and another forbids a shot without one.
func ExampleAction() {
	quiver := rules.Rule{
		Name: "Quiver",
		Allow: func(c *rules.Combatant, a rules.Action) (string, error) {
			if a.Verb == "attack" && a.Ranged && c.Resource("Arrows") == 0 {
				return "no arrows are left", nil
			}
			return "", nil
		},
		Action: func(c *rules.Combatant, a rules.Action) error {
			if a.Verb == "attack" && a.Ranged {
				return c.SetResource("Arrows", c.Resource("Arrows")-1)
			}
			return nil
		},
	}
	options := fate.Options{House: fate.House{Rules: []rules.Rule{quiver}}}
	asha := fate.Character{Name: "Asha", Weapons: []fate.Weapon{fate.Arrow}, Resources: map[string]int{"Arrows": 1}}
	fight, err := fate.NewFight(dice.Real("0", "0"), options, asha, fate.Character{Name: "Borin"})
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(fight.Declare("Asha", fate.Attack.On("Borin")), fight.Resolve()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(fight.Declare("Asha", fate.Attack.On("Borin")))
	// Output: Asha cannot attack Borin: no arrows are left
}

func ExampleCombatant_Ask() {
	whistle := rules.HouseAction{Name: "whistle", Effect: func(u *rules.Use) error {
		beast, err := u.Actor.Ask("Who comes?", "Wolf", "Hawk")
		if err != nil {
			return err
		}
		_, err = fate.FightOf(u.Actor.Fight()).Join(fate.Character{Name: beast, Side: u.Actor.Side()})
		return err
	}}
	options := fate.Options{House: fate.House{Rules: []rules.Rule{whistle.Rule()}}}
	fight, err := fate.NewFight(dice.Real(), options, fate.Character{Name: "Asha"}, fate.Character{Name: "Borin"})
	if err != nil {
		log.Fatal(err)
	}
	fight.SetDecider(rules.Answers("Hawk"))
	if err := errors.Join(fight.Declare("Asha", fate.Action{Verb: fate.Custom, Name: "whistle"}), fight.Resolve()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(fight.Combatants()[0].Allies()[0].Name())
	// Output: Hawk
}

func ExampleDice() {
	d6, _ := dice.Parse("1d6-1d6")
	core, _ := rules.NamedLadder("core") // or "fudge", or a rules.Ladder of your own
	options := fate.Options{House: fate.House{Rules: []rules.Rule{rules.Dice(d6), core.Rule()}}}
	test, err := fate.Try(dice.Real("5", "2"), options, fate.Character{Skills: fate.Skills{"Climb": 1}}, "Climb", 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(test.Roll.Faces, test.Roll.Total, core.Word(test.Roll.Total))
	// Output: [5 2] 4 Great
}
