package lua

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// A Host is what a program gives its scripts. The zero value gives nothing, and
// has the default limits. Fights on several goroutines may call Funcs and Print
// at the same time.
type Host struct {
	// Funcs are Go functions that scripts call as globals. They take and return
	// plain values: numbers, strings, booleans, and slices, maps and structs of
	// them. If the last result is an error, it fails the script. A hook may run
	// more than once for one command, so what it calls should only answer, and
	// always alike.
	Funcs map[string]any
	// Print receives each line that a script prints; nil discards them. A
	// hook's lines arrive once, when its command has succeeded. They are the
	// script's own text, control characters and all.
	Print func(line string)
	// Context, if it is not nil, stops loading, and stops every hook of what was
	// loaded, once it is done.
	Context context.Context
	Limits  Limits

	quiet bool
}

// Quiet returns a host that discards what house rules print as they load, for scripts
// that have run before, such as a save's. What their hooks print still goes to Print.
func (h Host) Quiet() Host {
	h.quiet = true
	return h
}

// Load is [Host.Load] for the zero Host.
func Load(name, source string) (*House, error) { return Host{}.Load(name, source) }

// LoadFS is [Host.LoadFS] for the zero Host.
func LoadFS(fsys fs.FS, files ...string) (*House, error) { return Host{}.LoadFS(fsys, files...) }

// Load runs a script of house rules, and returns what it registers. Errors call
// the script by the given name.
func (h Host) Load(name, source string) (*House, error) {
	first, err := h.load(name, []byte(source))
	if err != nil {
		return nil, err
	}
	return &first.registry.house, nil
}

// LoadFS loads files of fsys, whose rules add up in order. Each file has
// globals of its own.
func (h Host) LoadFS(fsys fs.FS, files ...string) (*House, error) {
	houses := make([]*House, len(files))
	for i, name := range files {
		source, err := readFile(fsys, name, h.Limits.or(ruleLimits()))
		if err != nil {
			return nil, err
		}
		if houses[i], err = h.Load(name, source); err != nil {
			return nil, err
		}
	}
	return Join(houses...), nil
}

// readFile stops one byte past the limit, so that compiling refuses the source.
func readFile(fsys fs.FS, name string, limits Limits) (string, error) {
	if fsys == nil {
		return "", fmt.Errorf("cannot open %.256q: this program gives scripts no files", name)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	source, err := io.ReadAll(io.MultiReader(io.LimitReader(file, int64(limits.SourceBytes)), io.LimitReader(file, 1)))
	if err = errors.Join(err, file.Close()); err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return string(source), nil
}

// withDefaults returns h with its defaults filled in, and a map of its own.
func (h Host) withDefaults() (Host, error) {
	if h.Context == nil {
		h.Context = context.Background()
	}
	if h.Print == nil {
		h.Print = func(string) {}
	}
	h.Funcs, h.Limits = maps.Clone(h.Funcs), h.Limits.or(ruleLimits())
	return h, h.Limits.check()
}

// ErrLimit matches the error of a script that went beyond its [Limits].
var ErrLimit error = sandbox.ErrLimit

// ErrScenarioSteps matches the error of a scenario that ran out of its own steps,
// as [ErrLimit] does too.
var ErrScenarioSteps error = limitError("the scenario ran out of steps")

// Limits bound what a script can spend. A zero field is the default.
type Limits struct {
	// Steps and Memory bound one run: the loading of a script, a hook with all
	// the hooks that it sets off, or a whole scenario. A step is about one Lua
	// instruction, and what Go does for a script counts by its size. Memory is
	// an estimate of the bytes held at one time.
	//
	// All the hooks of one command may together take ten times Steps, and a
	// hundredth of Steps more for each combatant. A scenario pays for the hooks
	// of its fights, and each of its first 5,000 fights gives it back up to a
	// two-hundredth of Steps.
	//
	// House rules have 1,000,000 steps and 16 MiB by default, and a scenario
	// 10,000,000 and 24 MiB.
	Steps, Memory int64
	CallDepth     int // 200 by default
	SourceBytes   int // 256 KiB by default
}

func ruleLimits() Limits {
	return Limits{Steps: 1_000_000, Memory: 16 << 20, CallDepth: 200, SourceBytes: 256 << 10}
}

func (l Limits) or(d Limits) Limits {
	return Limits{
		Steps: cmp.Or(l.Steps, d.Steps), Memory: cmp.Or(l.Memory, d.Memory),
		CallDepth: cmp.Or(l.CallDepth, d.CallDepth), SourceBytes: cmp.Or(l.SourceBytes, d.SourceBytes),
	}
}

func (l Limits) check() error {
	if min(l.Steps, l.Memory, int64(l.CallDepth), int64(l.SourceBytes)) < 0 {
		return fmt.Errorf("a limit cannot be below 0: %+v", l)
	}
	return nil
}

// checkCommand reports whether the hooks of a fight's running command have
// spent too much.
func (l *Limits) checkCommand(e rules.Engine) error {
	used := combat.Internals(e.Fight).Meter().Steps
	if used/10 < l.Steps {
		return nil
	}
	if most := 10*l.Steps + l.Steps/100*int64(len(e.All())); used > most {
		return overLimit("the hooks of one command ran past their limit of %d steps in all", most)
	}
	return nil
}

// A limitError matches [ErrLimit].
type limitError string

func (e limitError) Error() string { return string(e) }
func (e limitError) Unwrap() error { return ErrLimit }

func overLimit(format string, args ...any) error { return limitError(fmt.Sprintf(format, args...)) }
