package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/narrate"
	"github.com/frayrpg/fray/rules"
)

type fightCommand struct {
	cli.Variant
	cli.SeedFlag
}

func (fightCommand) Help() string {
	return `Everyone fights by the built-in tactics. With --json, each line is one event.

Examples:

  fray example ambush
  fray fight ambush.yaml
  fray example duel
  fray fight duel.yaml --seed 7 --json`
}

func (c fightCommand) Run(out *cli.Console) error {
	seed := c.SeedOrNew()
	fight, err := c.Open(out, cli.RulesHost(context.Background(), out), seed)
	if err != nil {
		return err
	}
	if out.JSON {
		return playOut(fight, seed, &eventLines{out: out, seed: seed})
	}
	if err := playOut(fight, seed, narrate.New(out, out.Style)); err != nil {
		return err
	}
	fmt.Fprintf(out, "\nRepeat this fight with --seed %v\n", seed)
	return nil
}

// A reporter writes out events, and keeps its first failure.
type reporter interface {
	Event(rules.Event)
	Err() error
}

func playOut(fight *rules.Fight, seed dice.Seed, to reporter) error {
	fight.Listen(to.Event)
	for !fight.Over() && to.Err() == nil {
		if err := fight.Step(); err != nil {
			return fmt.Errorf("with seed %v: %w", seed, err)
		}
	}
	return to.Err()
}

// eventLines writes one event a line, with the seed in the first and the last.
type eventLines struct {
	out  *cli.Console
	seed dice.Seed
	err  error
}

func (l *eventLines) Event(event rules.Event) {
	switch e := event.(type) {
	case rules.Started:
		event = struct {
			rules.Started
			Seed dice.Seed `json:"seed"`
		}{e, l.seed}
	case rules.Ended:
		event = struct {
			rules.Ended
			Seed dice.Seed `json:"seed"`
		}{e, l.seed}
	}
	l.err = cmp.Or(l.err, l.out.WriteJSON(event))
}

func (l *eventLines) Err() error { return l.err }
