package narrate_test

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/narrate"
)

func Example() {
	asha := fate.Character{Name: "Asha", Skills: fate.Skills{"Melee": fate.Great}, Weapons: []fate.Weapon{fate.Sword}}
	borin := fate.Character{Name: "Borin", Skills: fate.Skills{"Melee": fate.Fair}, Weapons: []fate.Weapon{fate.Mace}}
	fight, err := fate.NewFight(dice.Real("+ 0 0 0", "0 0 + -"), fate.Options{}, asha, borin)
	if err != nil {
		log.Fatal(err)
	}

	narrator := narrate.New(os.Stdout, narrate.Markdown, fight.Fight)
	fight.Listen(narrator.Event)
	if err := errors.Join(fight.Step(), narrator.Flush()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// **The fight begins**
	// - **Asha**: sword
	// - **Borin**: mace
	//
	// **Round 1**
	// - Asha attacks Borin: [+ 0 0 0] Melee +3 = **Superb (+4)**
	// - Borin attacks Asha: [0 0 + -] Melee +1 = **Fair (+1)**
	// - Asha hits Borin with sword: +4 against +1 (exchange)
	// - Borin takes 5 from Asha (margin +3, sword +2): Injured 1/2; now -1 to rolls, bleeding
	// - Borin bleeds: Scratched 1/4
}

func ExampleFormat_Escape() {
	fmt.Printf("%+q\n", narrate.Markdown.Escape("*Orc* calls @everyone"))
	fmt.Println(narrate.Plain.Escape("Orc\x1b[2J"))
	// Output:
	// "\u200b\\*Orc\\* calls @\u200beveryone"
	// Orc\x1b[2J
}
