package encounter_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/narrate"
)

// A server says who sent each command, and shows each audience its own reply.
func Example_audiences() {
	enc, err := encounter.Parse("crypt.yaml", []byte(`
system: fate
combatants:
  - {name: Jin, side: delvers, skills: {Melee: Great}, weapon: sword}
  - {name: Wight, side: dead, skills: {Melee: Good}, weapon: mace, hidden: true}
`))
	if err != nil {
		log.Fatal(err)
	}
	table, err := enc.NewTable(encounter.TableOptions{
		Seed: 7, Players: map[string]string{"Jin": "ann"}, Rights: encounter.PlayerRights{Resolve: true},
	})
	if err != nil {
		log.Fatal(err)
	}
	table.SetFormat(narrate.Markdown)

	ctx := context.Background()
	attack := encounter.Order{Who: "Jin", Actions: []encounter.Action{{Verb: "attack", Target: "Wight"}}}
	request := encounter.Request{
		As: "ann", IfRevision: table.ViewFor("ann").Revision,
		Command: encounter.Batch{Commands: []encounter.Command{attack, encounter.Resolve{}}},
	}
	replies, err := table.Send(ctx, request)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(replies.For(encounter.Everyone).Text)

	_, err = table.Send(ctx, request) // a double click
	fmt.Println(errors.Is(err, encounter.ErrStale))
	// Output:
	// > Jin has declared
	//
	// **The fight begins**
	// - **Jin** (delvers): sword
	// - **Wight** (dead): mace
	//
	// **Round 1**
	// - Jin attacks Wight: [- + 0 0] Melee +3 = **Great (+3)**
	// - Wight attacks Jin: **Good (+2)**
	// - Jin hits Wight with sword: +3 against +2 (exchange)
	// - Wight takes 3 from Jin: Hurt 1/3; now -1 to rolls
	// true
}
