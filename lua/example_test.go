package lua_test

import (
	"fmt"
	"log"
	"os"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua"
)

func Example() {
	house, err := lua.Load("house.lua", `
		rules.modifier("Fury", function(roll)
			if roll.actor:has_tag("furious") then return 1 end
		end)`)
	if err != nil {
		log.Fatal(err)
	}
	asha := fate.Character{Name: "Asha", Skills: fate.Skills{"Might": fate.Good}, Tags: []string{"furious"}}
	test, err := fate.Try(dice.Real("0"), fate.Options{House: house.Fate()}, asha, "Might", fate.Great)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(test.Roll.Parts, test.Success)
	// Output: [{Might 2} {Fury 1}] true
}

func ExampleLoadFS() {
	asha := fate.Character{Name: "Asha", Skills: fate.Skills{"Melee": fate.Good}, Weapons: []fate.Weapon{fate.Sword}}
	borin := fate.Character{Name: "Borin"}

	house, err := lua.LoadFS(os.DirFS("testdata/rules"), "fury.lua", "ward.lua")
	if err != nil {
		log.Fatal(err)
	}
	blow, err := fate.Strike(dice.Real("0", "0"), fate.Options{House: house.Fate()}, asha, borin)
	if err != nil {
		log.Fatal(err)
	}
	// Fury makes the margin 4. The sword adds 2, which would leave Borin Injured
	// if the ward did not take 2 off.
	fmt.Println(blow.Margin, blow.Wound)
	// Output: 4 Hurt
}

func ExampleHost() {
	host := lua.Host{
		Funcs: map[string]any{"weather": func() string { return "fog" }},
		Print: func(line string) { fmt.Println("script:", line) },
	}
	house, err := host.Load("house.lua", `rules.on("round_start", function(fight) print(fight.round, weather()) end)`)
	if err != nil {
		log.Fatal(err)
	}
	fight, err := fate.NewFight(dice.Seeded(1), fate.Options{House: house.Fate()}, fate.Character{Name: "Asha"}, fate.Character{Name: "Borin"})
	if err != nil {
		log.Fatal(err)
	}
	if err := fight.Step(); err != nil {
		log.Fatal(err)
	}
	// Output: script: 1	fog
}

func ExampleCheck() {
	report := lua.Check("house.lua", `rules.on("damage", function(hit) return hit.amuont - 1 end)`)
	fmt.Println(report.Err())
	// Output: house.lua:1: a hit has no "amuont"; did you mean "amount"?
}

func ExampleScenario() {
	scenario := lua.Scenario{Host: lua.Host{Print: func(line string) { fmt.Println(line) }}}
	err := scenario.Run("parley.lua", `
		local house = rules.parse[[
			rules.tactic("Meek", function(c) if c.name == "Borin" then return "surrender" end end)
		]]
		local fight = fate.new_fight(dice.seeded(1), {house = house}, {name = "Asha"}, {name = "Borin"})
		print(fight:play().winner)`)
	if err != nil {
		log.Fatal(err)
	}
	// Output: Asha
}
