package encounter_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
)

// A campaign carries wounds over three fights, with a day in bed after the
// second. The encounters list only the foes.
func ExampleParty() {
	party := encounter.Party{Fate: []fate.Character{{
		Name: "Asha", Side: "heroes", Skills: fate.Skills{"Melee": fate.Great},
		Weapons: []fate.Weapon{fate.Sword}, Armor: fate.Leather,
	}}}
	for i, chapter := range []struct {
		foe   string
		after encounter.Command
	}{
		{"Brigand", encounter.EndScene{}},
		{"Sellsword", encounter.Rest{Periods: fate.DayInBed}},
		{"Captain", encounter.EndScene{}},
	} {
		foes, err := encounter.Parse("foes.yaml", fmt.Appendf(nil,
			"{system: fate, combatants: [{name: %s, skills: {Melee: Good}, weapon: knife}]}", chapter.foe))
		if err != nil {
			log.Fatal(err)
		}
		enc, err := foes.With(party)
		if err != nil {
			log.Fatal(err)
		}
		table, err := enc.NewTable(encounter.TableOptions{Seed: dice.Seed(7 + i)})
		if err != nil {
			log.Fatal(err)
		}
		for _, command := range []encounter.Command{encounter.Advance{}, chapter.after} {
			if _, err := table.Do(command); err != nil {
				log.Fatal(err)
			}
			if party, err = table.Party("heroes"); err != nil {
				log.Fatal(err)
			}
			fmt.Printf("%s, after %s: %v\n", chapter.foe, command.CommandType(), party.Fate[0].Wounds.Marked)
		}
	}
	// Output:
	// Brigand, after advance: map[Hurt:1]
	// Brigand, after end_scene: map[Hurt:1]
	// Sellsword, after advance: map[Hurt:2]
	// Sellsword, after rest: map[Hurt:1]
	// Captain, after advance: map[Hurt:1]
	// Captain, after end_scene: map[Hurt:1]
}
