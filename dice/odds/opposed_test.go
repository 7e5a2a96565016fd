package odds_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
)

// The margin is 8dF+1. Of the 6,561 falls of 8dF, 1,107 total 0 and 1,016 total -1.
func ExampleOf_opposed() {
	contest, err := dice.Parse("4dF+3 vs 4dF+2")
	if err != nil {
		log.Fatal(err)
	}
	d, err := odds.Of(contest, odds.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("win", d.Win, "tie", d.Tie, "lose", d.Lose)
	// Output: win 142/243 tie 1016/6561 lose 1711/6561
}

func TestTheChancesOfAnOpposedRoll(t *testing.T) {
	for text, want := range map[string]string{
		"d6 vs d6":   "5/12 1/6 5/12",
		"d4 vs d2+1": "3/8 1/4 3/8",
		"2*d2 vs 3":  "1/2 0/1 1/2",
		"d6 vs 0":    "1/1 0/1 0/1",
		"d6 vs 7":    "0/1 0/1 1/1",
		"d2! vs 1":   "1/4 1/2 0/1", // two 2s, a chance of 1/4, are past the depth
		"d6 - d6":    "<nil> <nil> <nil>",
	} {
		e, err := dice.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		d, err := odds.Of(e, odds.Options{Depth: 1})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(d.Win, d.Tie, d.Lose); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
