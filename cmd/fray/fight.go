package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/narrate"
	"github.com/frayrpg/fray/rules"
)

type fightCommand struct {
	cli.Variant
	cli.SeedFlag
}

func (fightCommand) Help() string {
	return `Everyone fights by the built-in tactics. With --json, each line is one event.
A save is played on with other dice than its own, and is not changed.

Examples:

  fray example ambush
  fray fight ambush.yaml
  fray example duel
  fray fight duel.yaml --seed 7 --json`
}

func (c fightCommand) Run(out *cli.Console) error {
	seed := c.SeedOrNew()
	subject, err := c.Subject(out, cli.RulesHost(context.Background(), out))
	if err != nil {
		return err
	}
	start := subject.Fight()
	if cli.IsSave(c.File) && start.Over() && subject.Question() == nil {
		return rules.ErrOver
	}
	format := narrate.Plain
	if out.Style.Color {
		format = narrate.ANSI
	}
	narrator := narrate.New(out, format, start)
	var unwritten error
	fight, err := subject.Branch(seed, func(event rules.Event) {
		if out.JSON {
			unwritten = cmp.Or(unwritten, out.WriteJSON(withSeed(event, seed)))
		} else {
			narrator.Event(event)
		}
	})
	for err == nil && !fight.Over() && cmp.Or(unwritten, narrator.Flush()) == nil {
		err = fight.Step()
	}
	if err != nil {
		return fmt.Errorf("with seed %v: %w", seed, err)
	}
	if !out.JSON {
		fmt.Fprintf(out, "\nRepeat this fight with --seed %v\n", seed)
	}
	return cmp.Or(unwritten, narrator.Flush())
}

// withSeed adds the seed to a fight's first event and to its last.
func withSeed(event rules.Event, seed dice.Seed) rules.Event {
	switch e := event.(type) {
	case rules.Started:
		return struct {
			rules.Started
			Seed dice.Seed `json:"seed"`
		}{e, seed}
	case rules.Ended:
		return struct {
			rules.Ended
			Seed dice.Seed `json:"seed"`
		}{e, seed}
	}
	return event
}
