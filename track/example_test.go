package track_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/frayrpg/fray/track"
)

var brawl = track.Must(
	track.Row{Name: "Bruised", From: 1, Slots: 1, Rank: 1},
	track.Row{Name: "Battered", From: 3, Slots: 2, Rank: 2, Penalty: -1},
	track.Row{Name: "Floored", From: 6, Slots: 1, Rank: 4, Out: true},
)

func Example() {
	wounds := brawl.Unhurt()
	for _, damage := range []int{2, 0, 1, 4, 3} {
		if row, ok := brawl.Band(damage); ok {
			at := wounds.Mark(row)
			fmt.Println(brawl.Row(row).Name, "lands on", brawl.Row(at.Row).Name)
		}
	}
	fmt.Println(wounds.Penalty(), wounds.Out())
	// Output:
	// Bruised lands on Bruised
	// Bruised lands on Battered
	// Battered lands on Battered
	// Battered lands on Floored
	// -2 true
}

func ExampleWounds_Mark() {
	wounds, helmet := brawl.Unhurt(), []int{1: 1} // one slot in row 1
	fmt.Println(wounds.Mark(1, helmet...).Absorbed, wounds.Penalty())
	fmt.Println(wounds.Mark(1, helmet...).Absorbed, wounds.Penalty())
	// Output:
	// true 0
	// false -1
}

func ExampleWounds_Rest() {
	wounds, err := brawl.Open(track.Record{Marked: map[string]int{"Floored": 1}})
	if err != nil {
		log.Fatal(err)
	}
	if err := wounds.Rest(5); err != nil {
		log.Fatal(err)
	}
	saved, err := json.Marshal(wounds.Record())
	fmt.Println(string(saved), err)
	// Output: {"marked":{"Battered":1},"progress":1} <nil>
}

func ExampleTrack_Rows() {
	rows := brawl.Rows()
	rows[0].Slots += 2
	tough, err := track.New(rows...)
	fmt.Println(brawl.Row(0).Slots, tough.Row(0).Slots, err)
	// Output: 1 3 <nil>
}

func ExampleStress() {
	stress, err := track.NewStress(4)
	if err != nil {
		log.Fatal(err)
	}
	for range 3 {
		fmt.Println(stress.Mark(3))
	}
	// Output:
	// 3 true
	// 4 true
	// 0 false
}
