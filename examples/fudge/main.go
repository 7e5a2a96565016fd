// Fudge is a rule system of its own: plain Fudge combat, built on [rules.Engine] in
// fudge.go. This file gives it a house rule, and asks for its exact odds and for trials.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

var (
	knight  = fighter{name: "Knight", weapon: "sword", skill: good, offense: 3, defense: 2}
	duelist = fighter{name: "Duelist", weapon: "rapier", skill: great, offense: 2}
)

// grit is a house rule: one who is hurt fights harder.
var grit = rules.Modifier("Grit", func(r *rules.Roll) int {
	if r.Actor.Penalty() < 0 {
		return 1
	}
	return 0
})

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	for _, house := range [][]rules.Rule{nil, {grit}} {
		f, err := newFight(dice.Seeded(1), house, knight, duelist)
		if err != nil {
			return err
		}
		exact, err := encounter.FightOdds(ctx, f.Fight, encounter.OddsOptions{})
		if err != nil {
			return err
		}
		trials, err := encounter.Simulate(ctx, f.Fight, encounter.SimOptions{Trials: 10_000})
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "With %d house rules, the knight wins %.2f%% of all fights, and won %.2f%% of %d trials.\n",
			len(house), 100*exact.Win["Knight"], 100*trials.Win["Knight"], trials.Trials)
	}
	return nil
}
