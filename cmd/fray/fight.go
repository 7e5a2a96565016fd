package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/narrate"
	"github.com/frayrpg/fray/rules"
)

type fightCommand struct {
	variant
	seedFlag
}

func (fightCommand) Help() string {
	return `Everyone fights by the built-in tactics. With --json, each line is one event.

Examples:

  fray example ambush
  fray fight ambush.yaml
  fray example duel
  fray fight duel.yaml --seed 7 --json`
}

func (c fightCommand) Run(out *console) error {
	seed := c.seed()
	fight, err := c.open(out, rulesHost(context.Background(), out), seed)
	if err != nil {
		return err
	}
	if out.json {
		return play(fight, seed, &eventLines{out: out, seed: seed})
	}
	if err := play(fight, seed, narrate.New(out, out.style)); err != nil {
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

func play(fight *rules.Fight, seed dice.Seed, to reporter) error {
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
	out  *console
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
	l.err = cmp.Or(l.err, l.out.writeJSON(event))
}

func (l *eventLines) Err() error { return l.err }
