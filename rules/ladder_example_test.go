package rules_test

import (
	"fmt"
	"log"

	"github.com/frayrpg/fray/rules"
)

func ExampleLadder() {
	ladder := rules.Ladder{From: -2, Words: []string{"Awful", "Weak", "Plain", "Strong"}}
	rating, err := ladder.Parse("Weak")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rating, ladder.Word(rating+1), ladder.Word(3))
	// Output: -1 Plain Strong+2
}
