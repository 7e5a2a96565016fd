// Battle has a company of pikes and their captain hold a ford against raiders,
// with a house rule by which the captain steadies Morale.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func main() {
	if err := battle(os.Stdout, dice.Seeded(7)); err != nil {
		log.Fatal(err)
	}
}

// leadership gives +1 to Morale while a leader stands on the unit's side.
var leadership = rules.Modifier("Leadership", func(r *rules.Roll) int {
	leads := func(c *rules.Combatant) bool { return c.HasTag("leader") }
	if r.Kind == rules.Morale && slices.ContainsFunc(r.Actor.Allies(), leads) {
		return 1
	}
	return 0
})

func battle(out io.Writer, roller *dice.Roller) error {
	units := []mass.Unit{
		{Name: "Pikes", Side: "town", Figures: 20, Combat: fate.Fair, Morale: fate.Average, Aspects: []string{"Drilled"}},
		{Name: "Raiders", Side: "horde", Figures: 30, Combat: fate.Fair, Morale: fate.Average, Aspects: []string{"Savage"}},
	}
	captain := fate.Character{
		Name: "Asha", Side: "town", Tags: []string{"leader"},
		Skills: fate.Skills{"Melee": fate.Superb}, Weapons: []fate.Weapon{fate.Sword}, Armor: fate.ChainMail,
	}
	options := mass.Options{BreakAfter: 3, House: mass.House{Rules: []rules.Rule{leadership}}}
	fight, err := mass.NewFight(roller, options, units, captain)
	if err != nil {
		return err
	}
	fight.Listen(func(event rules.Event) { tell(out, event) })
	if _, err := fight.Play(); err != nil {
		return err
	}
	for _, unit := range fight.Units() {
		fmt.Fprintf(out, "%s: %v, Morale %v, Combat %v, Force %d\n", unit.Name(), unit.Status(), unit.Morale(), unit.Combat(), unit.Force())
	}
	return nil
}

func tell(out io.Writer, event rules.Event) {
	switch e := event.(type) {
	case rules.RoundStarted:
		fmt.Fprintln(out, "Round", e.Round)
	case mass.MoraleTested:
		if !e.Acts {
			fmt.Fprintf(out, "  %s falter (%v)\n", e.Who, fate.Rating(e.Total))
		}
	case mass.Stressed:
		fmt.Fprintf(out, "  %s take %d stress from %s\n", e.Who, e.Amount, e.Attacker)
	case mass.ConsequenceTaken:
		fmt.Fprintf(out, "  %s fall to %v %s\n", e.Who, e.Trait, e.Trait.Word(e.Rating))
	case rules.Wounded:
		fmt.Fprintf(out, "  %s is %s (%s)\n", e.Who, e.Landed, e.Cause)
	}
}
