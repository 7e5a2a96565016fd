package majestic_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

var (
	manAsha = majestic.Character{
		Name: "Asha", Dexterity: 1, Skills: majestic.Skills{"Sword": 2},
		Weapons: []majestic.Weapon{majestic.Sword}, Shield: majestic.MediumShield,
	}
	manOrc = majestic.Character{
		Name: "Orc", Constitution: 1, Skills: majestic.Skills{"Club": 1},
		Weapons: []majestic.Weapon{majestic.Mace}, Armor: majestic.Leather,
	}
)

func ExampleStrike() {
	// The dice are the attack, the defense, the damage and the threshold.
	blow, err := majestic.Strike(dice.Real("0", "+1", "+1", "0"), majestic.Options{}, manAsha, manOrc)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(blow.Hit, blow.Margin, blow.Landed)
	// Output: true 1 Hurt
}

func ExampleFight_Act() {
	fight, err := majestic.NewFight(dice.Real("-2", "0"), majestic.Options{}, manAsha, manOrc)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fight.Act("Asha", majestic.Attack.On("Orc")))
	fmt.Println(fight.Act("Asha", majestic.Attack.On("Orc")))
	fmt.Println(fight.Act("Asha", majestic.Action{Verb: majestic.Move}))
	fmt.Println(fight.Current().Name(), "is next")
	// Output:
	// <nil>
	// Asha cannot attack Orc: a turn has at most one attack
	// <nil>
	// Orc is next
}

// Defenses and maneuvers are questions for the fight's decider.
func ExampleFight_questions() {
	fight, err := majestic.NewFight(dice.Real("0", "0", "+1", "0", "-3", "0"), majestic.Options{}, manAsha, manOrc)
	if err != nil {
		log.Fatal(err)
	}
	fight.SetDecider(func(q *rules.Question) (string, error) {
		fmt.Printf("%s (%s)\n", q.Prompt, q.Default)
		if q.Topic == "maneuver" {
			return "trip", nil
		}
		return q.Default, nil
	})
	if err := fight.Act("Asha", majestic.Attack.On("Orc")); err != nil {
		log.Fatal(err)
	}
	fmt.Println("prone:", fight.Combatants()[1].HasEffect(majestic.Prone))
	// Output:
	// Asha attacks Orc with sword. Which defense? (parry)
	// Asha may take a maneuver against Orc, with 1 to take. Which? (impale)
	// prone: true
}

func ExampleManeuver() {
	slam := majestic.Maneuver{
		Name: "shield slam", Text: "resist Strength, or fall prone", For: majestic.Either, Melee: true,
		Needs: "it needs a shield",
		Allows: func(o *majestic.Opening) (bool, error) {
			_, shielded := o.Actor.Shield()
			return shielded, nil
		},
		Apply: func(o *majestic.Opening) error {
			if resisted, err := o.Resisted("Strength"); resisted || err != nil {
				return err
			}
			return o.Foe.Impose(majestic.Prone, o.Actor)
		},
	}
	options := majestic.Options{House: majestic.House{Maneuvers: []majestic.Maneuver{slam}}}
	fight, err := majestic.NewFight(dice.Real("0", "0", "+2", "0", "-3", "0"), options, manAsha, manOrc)
	if err != nil {
		log.Fatal(err)
	}
	asha, orc := fight.Combatants()[0], fight.Combatants()[1]
	fmt.Println(fight.LegalManeuvers(majestic.Opening{Actor: asha, Foe: orc, Attacking: true}))

	fight.SetDecider(rules.Answers("parry", "shield slam"))
	fmt.Println(fight.Act("Asha", majestic.Attack.On("Orc")), orc.HasEffect(majestic.Prone))
	// Output:
	// [trip disarm damage weapon change range shield slam] <nil>
	// <nil> true
}
