package lua

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/lua/internal/api"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/lua/internal/sandbox"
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

// settled returns h with its defaults filled in, and a map of its own.
func (h Host) settled() (Host, error) {
	if h.Context == nil {
		h.Context = context.Background()
	}
	if h.Print == nil {
		h.Print = func(string) {}
	}
	h.Funcs, h.Limits = maps.Clone(h.Funcs), h.Limits.or(ruleLimits())
	return h, h.Limits.check()
}

// An interpreter is a VM that has the game's globals and the host's.
type interpreter struct {
	vm     *sandbox.VM
	bridge *bridge.Bridge
}

func (h Host) open(limits Limits) (interpreter, error) {
	vm := sandbox.New(sandbox.Limits(limits))
	in := interpreter{vm, api.Open(vm)}
	for _, name := range slices.Sorted(maps.Keys(h.Funcs)) {
		switch {
		case !identifier.MatchString(name):
			return in, fmt.Errorf("a host's function cannot be called %q, which is not a Lua name", name)
		case name == "rules" || vm.L.G.Global.RawGetString(name) != glua.LNil:
			return in, fmt.Errorf("a host's function cannot be called %q: scripts already have that global", name)
		}
		fn, err := in.bridge.Func(name, h.Funcs[name])
		if err != nil {
			return in, fmt.Errorf("the host's function %w", err)
		}
		vm.L.G.Global.RawSetString(name, fn)
	}
	return in, nil
}
