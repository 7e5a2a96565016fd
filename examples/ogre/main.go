// Ogre plays a party against two orcs and an ogre under the Majestic rules. The
// party gangs up on the ogre, and Borin sunders its armor when he can.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

var cast = []majestic.Character{{
	Name: "Asha", Side: "party", Strength: 1, Dexterity: 2, Constitution: 1, Skills: majestic.Skills{"Bow": 2, "Acrobatics": 2},
	Weapons: []majestic.Weapon{majestic.Bow}, Armor: majestic.Leather,
}, {
	Name: "Borin", Side: "party", Strength: 2, Dexterity: 1, Constitution: 2, Skills: majestic.Skills{"Axe": 3},
	Weapons: []majestic.Weapon{majestic.GreatAxe}, Armor: majestic.Mail,
}, orc("Gnash"), orc("Snag"), {
	Name: "Ogre", Side: "raiders", Strength: 2, Dexterity: -1, Constitution: 2, Scale: 2, Skills: majestic.Skills{"Club": 2},
	Weapons: []majestic.Weapon{majestic.GreatClub}, Armor: majestic.HeavyLeather,
}}

func orc(name string) majestic.Character {
	return majestic.Character{
		Name: name, Side: "raiders", Strength: 1, Skills: majestic.Skills{"Spear": 1},
		Weapons: []majestic.Weapon{majestic.Spear}, Armor: majestic.Leather, Shield: majestic.MediumShield,
	}
}

func main() {
	if err := play(os.Stdout, dice.Seeded(1)); err != nil {
		log.Fatal(err)
	}
}

func play(out io.Writer, roller *dice.Roller) error {
	house := majestic.House{Tactics: []majestic.Tactic{{Name: "ogre first", Choose: ogreFirst}}}
	fight, err := majestic.NewFight(roller, majestic.Options{House: house}, cast...)
	if err != nil {
		return err
	}
	fight.SetDecider(sunderTheOgre)
	fight.Listen(func(event rules.Event) {
		switch e := event.(type) {
		case majestic.Maneuvered:
			fmt.Fprintf(out, "%s against %s: %s\n", e.Who, e.Foe, e.Maneuver)
		case rules.Wounded:
			fmt.Fprintf(out, "  %s: %s (%s)\n", e.Who, e.Landed, e.Cause)
		}
	})
	outcome, err := fight.Play()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Won by the %s in round %d\n", outcome.Winner, outcome.Rounds)
	return err
}

// ogreFirst turns the party's attacks on the ogre. When it cannot be attacked,
// the plan stands.
func ogreFirst(c *majestic.Combatant, planned majestic.Action) (majestic.Action, error) {
	if planned.Verb == majestic.Attack && c.Side() == "party" {
		planned.Target = "Ogre"
	}
	return planned, nil
}

func sunderTheOgre(q *rules.Question) (string, error) {
	isSunder := func(c rules.Choice) bool { return c.ID == "sunder" }
	if slices.ContainsFunc(q.Choices, isSunder) && q.Other.Name() == "Ogre" && majestic.Of(q.Other).Armor().Bonus > 0 {
		return "sunder", nil
	}
	return q.Default, nil
}
