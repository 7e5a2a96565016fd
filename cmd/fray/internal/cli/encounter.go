package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// A Variant is an encounter with the changes that the command line makes to it.
type Variant struct {
	File string `arg:"" help:"An encounter, in YAML or JSON, or a save."`
	RulesFlag
	ChangeFlags
}

// ChangeFlags change an encounter without editing its file.
type ChangeFlags struct {
	Set     []Setting `placeholder:"NAME=VALUE" sep:"none" help:"Override an option, as in ties=hit, or part of a combatant, as in Jin.skills.Melee=3. It may be repeated."`
	Without []string  `placeholder:"SCRIPT" sep:"none" help:"Leave out one of the encounter's own scripts. It may be repeated."`
}

// A Setting is an option as --set gives it.
type Setting struct{ encounter.Option }

// UnmarshalText reads NAME=VALUE.
func (s *Setting) UnmarshalText(text []byte) error {
	name, value, _ := strings.Cut(string(text), "=")
	if s.Name, s.Value = strings.TrimSpace(name), strings.TrimSpace(value); s.Name == "" || s.Value == "" {
		return fmt.Errorf("expected an option and its value, such as maneuvers=banked or Guard.count=3, but got %q", text)
	}
	return nil
}

// Read loads the encounter and shows its warnings.
func (v Variant) Read(out *Console, host lua.Host) (*encounter.Encounter, error) {
	scripts := NewScriptLinter(out, host)
	enc, err := v.Load(scripts.Loader(nil, nil), scripts.Load)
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

// RulesFlag belongs to every command that sets up fights.
type RulesFlag struct {
	Rules []string `placeholder:"FILE" sep:"none" help:"Add the house rules of this Lua script. It may be repeated."`
}

// RulesHost serves house rules, whose prints stay out of a command's results.
func RulesHost(ctx context.Context, out *Console) lua.Host {
	return lua.Host{Context: ctx, Print: out.Aside}
}

// ReadScripts returns the scripts that can be read, and why the others cannot.
func ReadScripts(files []string) (scripts []encounter.Script, problems encounter.Problems) {
	for _, file := range files {
		script, err := encounter.ReadScript(file)
		if unread, failed := errors.AsType[encounter.Problems](err); failed {
			problems = append(problems, unread...)
		} else {
			scripts = append(scripts, script)
		}
	}
	return scripts, problems
}

// A LoadFunc loads house rules, as [lua.Load] does.
type LoadFunc = func(name, source string) (*lua.House, error)

// LoadRules loads scripts without an encounter. One given twice counts once.
// Any error is [encounter.Problems].
func LoadRules(files []string, load LoadFunc) (*lua.House, error) {
	scripts, problems := ReadScripts(files)
	var houses []*lua.House
	for i, script := range scripts {
		if !slices.ContainsFunc(scripts[:i], script.Same) {
			house, err := load(script.Name, script.Source)
			houses, problems = append(houses, house), append(problems, script.Problems(err)...)
		}
	}
	if problems != nil {
		return nil, problems
	}
	return lua.Join(houses...), nil
}

// A ScriptLinter loads the scripts of one fight, and warns of what is doubtful in
// them. It may give a warning twice.
type ScriptLinter struct {
	Host lua.Host
	Warn func(encounter.Problems)

	Loaded []*lua.House // before the system was known
	system string       // "" until then
}

// NewScriptLinter returns one that warns on out.
func NewScriptLinter(out *Console, host lua.Host) *ScriptLinter {
	return &ScriptLinter{Host: host, Warn: out.Warn}
}

// Loader returns one that loads scripts through l, and prints nothing for a save's.
func (l *ScriptLinter) Loader(rules []encounter.Script, without []string) encounter.Loader {
	reload := func(name, source string) (*lua.House, error) { return l.load(l.Host.Quiet(), name, source) }
	return encounter.Loader{Language: encounter.Using(l.Load), Reload: encounter.Using(reload), Rules: rules, Without: without}
}

// Load is a [LoadFunc]. It warns of the errors that wait in a hook, as play may
// never reach them.
func (l *ScriptLinter) Load(name, source string) (*lua.House, error) {
	return l.load(l.Host, name, source)
}

func (l *ScriptLinter) load(host lua.Host, name, source string) (*lua.House, error) {
	report := l.check(host, name, source)
	if report.House == nil {
		return nil, report.Err()
	}
	for _, fault := range report.Errors {
		l.warnOf(fault)
	}
	return report.House, nil
}

// Check loads a script and gives its warnings. Its errors are left in the report.
func (l *ScriptLinter) Check(name, source string) lua.Report { return l.check(l.Host, name, source) }

func (l *ScriptLinter) check(host lua.Host, name, source string) lua.Report {
	report := host.Check(name, source)
	for _, w := range report.Warnings {
		l.warnOf(w)
	}
	if l.system == "" {
		l.Loaded = append(l.Loaded, report.House)
	} else {
		l.warnOfUnused(report.House)
	}
	return report
}

// SetSystem warns of what can have no effect in a system, now and from now on.
func (l *ScriptLinter) SetSystem(system string) {
	l.system = system
	l.warnOfUnused(lua.Join(l.Loaded...))
}

func (l *ScriptLinter) warnOfUnused(house *lua.House) {
	for _, warning := range house.Warnings(l.system) {
		l.warnOf(warning)
	}
}

func (l *ScriptLinter) warnOf(warning error) {
	if w, ok := errors.AsType[*lua.Error](warning); ok {
		l.Warn(encounter.Problems{{File: w.File, Line: w.Line, Message: names.Printable(w.Message), Warning: true}})
	}
}
