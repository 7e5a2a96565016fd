package encounter_test

import (
	"fmt"
	"log"
	"os"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua"
)

func ExampleLoad() {
	enc, err := encounter.Load(os.DirFS("../examples/encounters"), "duel.yaml")
	if err != nil {
		log.Fatal(err)
	}
	fight, err := enc.NewFight(dice.Seeded(7))
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range fight.Combatants() {
		fmt.Printf("%s, with a %s\n", c.Name(), c.WeaponName())
	}
	// Output:
	// Ilse, with a rapier
	// Sir Aldous, with a two-handed sword
}

// A host adds house rules in Go, and lets files and game masters add theirs in Lua.
func ExampleLoader() {
	loader := encounter.Loader{
		Fate:     fate.House{Weapons: []fate.Weapon{{Name: "pike", Bonus: 3}}},
		Language: encounter.Using(lua.Load),
		Rules:    []encounter.Script{{Name: "fog.lua", Source: `rules.situation("in fog", -1)`}},
	}
	enc, err := loader.Parse("watch.yaml", []byte(`
system: fate
combatants:
  - {name: Guard, weapon: pike}
  - {name: Thief, situations: [in fog]}`))
	if err != nil {
		log.Fatal(err)
	}
	fight, err := enc.NewFight(dice.Seeded(7))
	if err != nil {
		log.Fatal(err)
	}
	guard, thief := fight.Combatants()[0], fight.Combatants()[1]
	fmt.Println(fate.Of(guard).Weapon().Bonus, thief.HasSituation("in fog"), enc.Scripts()[0].Name)
	// Output: 3 true fog.lua
}

func ExampleProblems() {
	_, err := encounter.Parse("duel.yaml", []byte(`system: fate
combatants:
  - {name: Asha, wepon: sword}
  - {name: Borin, weapon: swrod}`))
	fmt.Println(err)
	// Output:
	// duel.yaml:3:18: unknown key "wepon"; did you mean "weapon"?
	// duel.yaml:4:27: unknown weapon "swrod"; did you mean "sword"?
}
