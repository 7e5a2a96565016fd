package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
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
	return a.loadWith(encounter.Loader{}, loadScript)
}

func (a encounterArgument) loadWith(loader encounter.Loader, loadScript loadFunc) (*encounter.Encounter, error) {
	if isScript(a.File) {
		return nil, encounter.Problems{{File: a.File,
			Message: `this is a script, not an encounter; give house rules with --rules, and a scenario to "fray run"`}}
	}
	scripts, problems := readScripts(a.Rules)
	if problems != nil {
		return nil, problems
	}
	loader.Language, loader.Rules = encounter.Using(loadScript), scripts
	return loader.LoadFile(a.File)
}

func isEncounter(file string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file)))
}

func isScript(file string) bool { return strings.EqualFold(filepath.Ext(file), ".lua") }
