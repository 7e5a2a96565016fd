package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// A Variant is an encounter with the changes that the command line makes to it.
type Variant struct {
	File string `arg:"" help:"An encounter, in YAML or JSON."`
	RulesFlag
	ChangeFlags
}

// ChangeFlags change an encounter without editing its file.
type ChangeFlags struct {
	Set     []Setting `placeholder:"OPTION=VALUE" sep:"none" help:"Override one of the encounter's options. It may be repeated."`
	Without []string  `placeholder:"SCRIPT" sep:"none" help:"Leave out one of the encounter's own scripts. It may be repeated."`
}

// A Setting is an option as --set gives it.
type Setting struct{ encounter.Option }

// UnmarshalText reads OPTION=VALUE.
func (s *Setting) UnmarshalText(text []byte) error {
	name, value, _ := strings.Cut(string(text), "=")
	if s.Name, s.Value = strings.TrimSpace(name), strings.TrimSpace(value); s.Name == "" || s.Value == "" {
		return fmt.Errorf("expected an option and its value, such as maneuvers=banked, but got %q", text)
	}
	return nil
}

// Read loads the encounter and shows its warnings.
func (v Variant) Read(out *Console, host lua.Host) (*encounter.Encounter, error) {
	scripts := NewScriptLinter(out, host)
	enc, err := v.Load(encounter.Loader{}, scripts.Load)
	if err == nil {
		out.Warn(enc.Warnings())
		scripts.SetSystem(enc.System())
	}
	return enc, err
}

// Load reads the encounter and its scripts, and shows nothing. Any error is [encounter.Problems].
func (v Variant) Load(loader encounter.Loader, loadScript LoadFunc) (*encounter.Encounter, error) {
	if IsScript(v.File) {
		return nil, encounter.Problems{{File: v.File,
			Message: `this is a script, not an encounter; give house rules with --rules, and a scenario to "fray run"`}}
	}
	scripts, problems := ReadScripts(v.Rules)
	if problems != nil {
		return nil, problems
	}
	loader.Language, loader.Rules, loader.Without = encounter.Using(loadScript), scripts, v.Without
	for _, s := range v.Set {
		loader.Options = append(loader.Options, s.Option)
	}
	return loader.LoadFile(v.File)
}

// Open reads the encounter and sets up its fight.
func (v Variant) Open(out *Console, host lua.Host, seed dice.Seed) (*rules.Fight, error) {
	enc, err := v.Read(out, host)
	if err != nil {
		return nil, err
	}
	return enc.NewFight(dice.Seeded(seed))
}

// Changes returns the words for each change, such as "with house.lua".
func (v Variant) Changes() []string {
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

// Title names the file and its changes.
func (v Variant) Title() string { return strings.Join(append([]string{v.File}, v.Changes()...), ", ") }

// CommandLine returns a shell's line that gives this variant to another command.
func (v Variant) CommandLine(name string) string {
	line := "fray " + name + " " + ShellWord(v.File)
	for _, s := range v.Set {
		line += " --set " + ShellWord(s.String())
	}
	for _, script := range v.Rules {
		line += " --rules " + ShellWord(script)
	}
	for _, script := range v.Without {
		line += " --without " + ShellWord(script)
	}
	return line
}

// SeedFlag belongs to every command that rolls.
type SeedFlag struct {
	Seed *dice.Seed `placeholder:"N" help:"Roll the dice of this seed. Without it, one is picked and reported."`
}

// SeedOrNew returns the seed that was given, or else a new one.
func (f SeedFlag) SeedOrNew() dice.Seed {
	if f.Seed == nil {
		return dice.NewSeed()
	}
	return *f.Seed
}

// IsEncounter reports whether a file is named as an encounter is.
func IsEncounter(file string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file)))
}

// IsScript reports whether a file is named as a script is.
func IsScript(file string) bool { return strings.EqualFold(filepath.Ext(file), ".lua") }

// SaveSuffix ends the name of the save that is kept beside an encounter.
const SaveSuffix = ".save.json"

// IsSave reports whether a file is a save. It goes by the name too,
// so that a save that has lost its start is called damaged.
func IsSave(path string) bool { return strings.HasSuffix(path, SaveSuffix) || HasSaveMarker(path) }

// HasSaveMarker reports whether a file holds the text that marks a save.
func HasSaveMarker(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(file, encounter.MaxSaveBytes))
	return err == nil && encounter.IsSave(data)
}
