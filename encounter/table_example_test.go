package encounter_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/encounter"
)

// A chat bot keeps nothing between messages but the save. It turns each message
// into a command, and posts the narration and any question.
func ExampleTable() {
	enc, err := encounter.Parse("duel.yaml", []byte(`
system: majestic
options: {initiative: static, maneuvers: none}
combatants:
  - {name: Orc, side: raiders, dexterity: 1, skills: {Club: 1}, weapon: mace}
  - {name: Jin, side: travelers, skills: {Sword: 2}, weapon: sword}
`))
	if err != nil {
		log.Fatal(err)
	}
	table, err := enc.NewTable(encounter.TableOptions{
		Seed: 7, Dice: encounter.DicePlayers, Players: map[string]string{"Jin": "ann"},
	})
	if err != nil {
		log.Fatal(err)
	}
	save, err := table.Save()
	if err != nil {
		log.Fatal(err)
	}

	for _, message := range []encounter.Command{
		encounter.Advance{},
		encounter.Answer{Question: 1, Choice: "parry", Player: "ann"},
		encounter.Answer{Question: 1, Choice: "parry", Player: "ann"}, // sent twice
		encounter.Answer{Question: 2, Choice: "0 0 - 0", Player: "ann"},
		encounter.Undo{},
	} {
		table, err := encounter.Open(save)
		if err != nil {
			log.Fatal(err)
		}
		for _, warning := range table.Warnings() {
			fmt.Println(warning)
		}
		reply, refusal := table.Do(message)
		if refusal != nil {
			fmt.Println("Sorry:", refusal)
			continue
		}
		fmt.Print(reply.Text)
		if q := reply.Question; q != nil {
			fmt.Println(q)
		}
		if save, err = table.Save(); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// The fight begins
	//   raiders    Orc  mace
	//   travelers  Jin  sword
	//
	// Round 1
	//   Order of turns: Orc +1, Jin +0
	// - Orc's turn
	// Question 1, for ann (Jin): Orc attacks Jin with mace. Which defense?
	//   parry: parry at +2 (default)
	//   dodge: dodge at +0
	//   * Jin: parry at +2
	//   Orc attacks Jin       [- + 0 0] Club +1, Dexterity +1 = +2
	// Question 2, for ann (Jin): Jin rolls 4dF for a defense against Orc with Sword.
	//   give the faces (+, 0 or -) or their total, or "default" to have them rolled
	// Sorry: stale answer: question 1 is not waiting; 2 is, for ann (Jin)
	//   Jin parries           [0 0 - 0] Sword +2 = +1
	//   Orc hits Jin with mace: +2 against +1 (parry)
	//   Orc rolls damage      [- + + -] mace +2, degree of success +1 = +3
	// Question 3, for ann (Jin): Jin rolls 4dF for threshold against Orc with Fortitude.
	//   give the faces (+, 0 or -) or their total, or "default" to have them rolled
	//   * Undone: Jin's answer: rolls 0 0 - 0
	// Question 2, for ann (Jin): Jin rolls 4dF for a defense against Orc with Sword.
	//   give the faces (+, 0 or -) or their total, or "default" to have them rolled
}
