package dice_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/frayrpg/fray/dice"
)

func ExampleSeeded() {
	throw := dice.Seeded(0).Fudge()
	fmt.Println(throw, "makes", throw.Total())
	// Output: + + 0 + makes 3
}

func ExampleReal() {
	table := dice.Real("+-0+", "-2", "17")
	fmt.Println(table.Fudge().Total(), table.Fudge().Total(), table.Die(20), table.Err())
	// Output: 1 -2 17 <nil>
}

func ExampleParse() {
	attack, err := dice.Parse("4dF + Good + 1 [flanking]")
	if err != nil {
		log.Fatal(err)
	}
	result, err := attack.Roll(dice.Seeded(42))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result)
	// Output: 4dF (- 0 + 0) + Good (+2) + 1 [flanking] = 3
}

func ExampleParseError_Caret() {
	_, err := dice.Parse("4dF+Grate")
	if mistake, ok := errors.AsType[*dice.ParseError](err); ok {
		fmt.Println(mistake.Caret(), mistake.Message)
	}
	// Output:
	// 4dF+Grate
	//     ^ unknown ladder word "Grate"; did you mean "Great"?
}

func ExampleRoller_Rewind() {
	roller := dice.Seeded(1)
	mark := roller.Mark()
	fmt.Println(roller.Fudge())
	roller.Rewind(mark)
	fmt.Println(roller.Fudge())
	// Output:
	// - + - +
	// - + - +
}
