// Campaign takes one character through two Fate fights under a house rule, and
// keeps her as JSON in between.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

var options = fate.Options{House: fate.House{Rules: []rules.Rule{
	rules.Modifier("Fury", func(roll *rules.Roll) int {
		if roll.Kind == rules.Attack && roll.Actor.HasTag("berserk") && roll.Round() <= 2 {
			return 1
		}
		return 0
	}),
}}}

func main() {
	if err := campaign(os.Stdout, dice.Seeded(4)); err != nil {
		log.Fatal(err)
	}
}

func campaign(w io.Writer, roller *dice.Roller) error {
	stored, err := json.Marshal(fate.Character{
		Name: "Asha", Skills: fate.Skills{"Melee": fate.Great}, Tags: []string{"berserk"},
		Weapons: []fate.Weapon{fate.Sword}, Armor: fate.Leather,
	})
	if err != nil {
		return err
	}
	for _, name := range []string{"Brigand", "Sellsword"} {
		var asha fate.Character
		if err := json.Unmarshal(stored, &asha); err != nil {
			return err
		}
		foe := fate.Character{Name: name, Skills: fate.Skills{"Melee": fate.Great}, Weapons: []fate.Weapon{fate.Mace}}
		if asha, err = duel(w, roller, asha, foe); err != nil {
			return err
		}
		if err := asha.Rest(fate.NightsSleep); err != nil {
			return err
		}
		fmt.Fprintln(w, "After a night's sleep:", asha.Wounds.Marked)
		if stored, err = json.Marshal(asha); err != nil {
			return err
		}
	}
	return nil
}

// duel plays a fight by the tactics, and returns the hero with her wounds.
func duel(w io.Writer, roller *dice.Roller, hero, foe fate.Character) (fate.Character, error) {
	fight, err := fate.NewFight(roller, options, hero, foe)
	if err != nil {
		return hero, err
	}
	fight.Listen(func(event rules.Event) {
		if wound, ok := event.(rules.Wounded); ok {
			fmt.Fprintf(w, "  %s is %s (%s)\n", wound.Who, wound.Landed, wound.Cause)
		}
	})
	fmt.Fprintln(w, hero.Name, "meets a", foe.Name)
	outcome, err := fight.Play()
	if err != nil {
		return hero, err
	}
	fmt.Fprintf(w, "%s wins in round %d\n", outcome.Winner, outcome.Rounds)
	return fight.Combatants()[0].Character(), nil
}
