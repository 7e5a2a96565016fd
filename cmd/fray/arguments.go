package main

import (
	"fmt"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// seedFlag belongs to every command that rolls.
type seedFlag struct {
	Seed *dice.Seed `placeholder:"N" help:"Roll the dice of this seed. Without it, one is picked and reported."`
}

func (f seedFlag) seed() dice.Seed {
	if f.Seed == nil {
		return dice.NewSeed()
	}
	return *f.Seed
}

// encounterArgument belongs to every command that reads an encounter.
type encounterArgument struct {
	File string `arg:"" help:"An encounter, in YAML or JSON."`
}

// load reads the encounter. Any error is [encounter.Problems].
func (a encounterArgument) load() (*encounter.Encounter, error) { return encounter.LoadFile(a.File) }

// open loads the encounter, shows its warnings, and sets up its fight.
func (a encounterArgument) open(out *console, seed dice.Seed) (*rules.Fight, error) {
	enc, err := a.load()
	if err != nil {
		return nil, err
	}
	for _, warning := range enc.Warnings() {
		fmt.Fprintln(out.stderr, warning)
	}
	return enc.NewFight(dice.Seeded(seed))
}
