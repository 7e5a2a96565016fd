package main

import (
	"fmt"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// A variant is an encounter with the changes that the command line makes to it.
type variant struct {
	encounterArgument
	changeFlags
}

type changeFlags struct {
	Set     []setting `placeholder:"OPTION=VALUE" sep:"none" help:"Override one of the encounter's options. It may be repeated."`
	Without []string  `placeholder:"SCRIPT" sep:"none" help:"Leave out one of the encounter's own scripts. It may be repeated."`
}

type setting struct{ encounter.Option }

func (s *setting) UnmarshalText(text []byte) error {
	name, value, _ := strings.Cut(string(text), "=")
	if s.Name, s.Value = strings.TrimSpace(name), strings.TrimSpace(value); s.Name == "" || s.Value == "" {
		return fmt.Errorf("expected an option and its value, such as maneuvers=banked, but got %q", text)
	}
	return nil
}

// read loads the encounter and shows its warnings.
func (v variant) read(out *console, host lua.Host) (*encounter.Encounter, error) {
	scripts := newDoubter(out, host)
	enc, err := v.readWith(out, encounter.Loader{}, scripts.load)
	if err == nil {
		scripts.playing(enc.System())
	}
	return enc, err
}

func (v variant) readWith(out *console, loader encounter.Loader, loadScript loadFunc) (*encounter.Encounter, error) {
	loader.Without = v.Without
	for _, s := range v.Set {
		loader.Options = append(loader.Options, s.Option)
	}
	enc, err := v.loadWith(loader, loadScript)
	if err == nil {
		out.warn(enc.Warnings())
	}
	return enc, err
}

// open reads the encounter and sets up its fight.
func (v variant) open(out *console, host lua.Host, seed dice.Seed) (*rules.Fight, error) {
	enc, err := v.read(out, host)
	if err != nil {
		return nil, err
	}
	return enc.NewFight(dice.Seeded(seed))
}

// changes returns the words for each change, such as "with house.lua".
func (v variant) changes() []string {
	var all []string
	for _, s := range v.Set {
		all = append(all, s.String())
	}
	for _, script := range v.Rules {
		all = append(all, "with "+script)
	}
	for _, script := range v.Without {
		all = append(all, "without "+script)
	}
	return all
}

func (v variant) title() string { return strings.Join(append([]string{v.File}, v.changes()...), ", ") }

// command returns a shell's line that gives this variant to another command.
func (v variant) command(name string) string {
	line := "fray " + name + " " + shellWord(v.File)
	for _, s := range v.Set {
		line += " --set " + shellWord(s.String())
	}
	for _, script := range v.Rules {
		line += " --rules " + shellWord(script)
	}
	for _, script := range v.Without {
		line += " --without " + shellWord(script)
	}
	return line
}
