package main

import (
	"context"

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
	rulesFlag
}

// load reads the encounter and its scripts. Any error is [encounter.Problems].
func (a encounterArgument) load(loadScript loadFunc) (*encounter.Encounter, error) {
	if isScript(a.File) {
		return nil, encounter.Problems{{File: a.File,
			Message: `this is a script, not an encounter; give house rules with --rules, and a scenario to "fray run"`}}
	}
	scripts, problems := readScripts(a.Rules)
	if problems != nil {
		return nil, problems
	}
	return encounter.Loader{Language: encounter.Using(loadScript), Rules: scripts}.LoadFile(a.File)
}

// open loads the encounter, shows its warnings, and sets up its fight.
func (a encounterArgument) open(out *console, seed dice.Seed) (*rules.Fight, error) {
	enc, err := a.load(rulesHost(context.Background(), out).Load)
	if err != nil {
		return nil, err
	}
	out.warn(enc.Warnings())
	return enc.NewFight(dice.Seeded(seed))
}
