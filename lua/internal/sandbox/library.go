package sandbox

import (
	"fmt"
	"maps"
	"math"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

type library map[string]func(*VM) int

// libraries are the tables that a script finds among its globals.
var libraries = map[string]library{"math": mathLibrary, "string": stringLibrary, "table": tableLibrary}

// libraryFuncs holds each library's functions in the order of their names; "" is the globals.
var libraryFuncs = func() map[string][]namedFunc {
	all := map[string][]namedFunc{"": baseLibrary.sorted()}
	for name, l := range libraries {
		all[name] = l.sorted()
	}
	return all
}()

type namedFunc struct {
	name string
	fn   *glua.LFunction
}

func (l library) sorted() (funcs []namedFunc) {
	for _, name := range slices.Sorted(maps.Keys(l)) {
		funcs = append(funcs, namedFunc{name, native(l[name])})
	}
	return funcs
}

const (
	noErrorCatching = "an error always ends the command and leaves the fight as it was, so test with if beforehand"
	noLoading       = "a script cannot load other code; give Fray each file of rules"
	noEnvironments  = "use locals, or pass a table"
)

// leftOut says what to do without each part of standard Lua that is missing.
var leftOut = map[string]string{
	"pcall": noErrorCatching, "xpcall": noErrorCatching,
	"require": noLoading, "dofile": noLoading, "load": noLoading, "loadfile": noLoading,
	"loadstring": noLoading, "module": noLoading, "package": noLoading, "string.dump": noLoading,
	"getfenv": noEnvironments, "setfenv": noEnvironments, "_ENV": noEnvironments,
	"io":              "a script has no files; use print",
	"os":              "a script has no clock, files or processes; count rounds for time, and use dice or math.random for chance",
	"debug":           "use print",
	"coroutine":       "use a loop, and keep its place in vars",
	"collectgarbage":  "memory is reclaimed without it",
	"newproxy":        "use a table with setmetatable",
	"math.randomseed": "math.random draws on the fight's dice, so seed those",
	"math.round":      "write math.floor(x + 0.5)",
	"math.mod":        "use % or math.fmod",
	"math.frexp":      "use math.log",
	"math.ldexp":      "write m * 2^e",
	"math.sinh":       "use math.exp", "math.cosh": "use math.exp", "math.tanh": "use math.exp",
	"string.gfind": "use string.gmatch",
	"table.getn":   "write #t", "table.maxn": "write #t",
	"table.foreach": "use for with pairs", "table.foreachi": "use for with ipairs",
}

func (vm *VM) openLibrary() {
	globals := vm.L.G.Global
	setFuncs(globals, libraryFuncs[""])
	globals.Metatable = vm.OnMissing(vm.missingGlobal)
	for _, name := range slices.Sorted(maps.Keys(libraries)) {
		t := vm.L.CreateTable(0, len(libraryFuncs[name]))
		setFuncs(t, libraryFuncs[name])
		t.Metatable = vm.OnMissing(func(key string) glua.LValue {
			vm.fail(nil, undefinedMember(name, key, t))
			return nil
		})
		globals.RawSetString(name, t)
	}
	numbers := globals.RawGetString("math").(*glua.LTable)
	numbers.RawSetString("huge", glua.LNumber(math.Inf(1)))
	numbers.RawSetString("pi", glua.LNumber(math.Pi))
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", glua.LString(glua.LuaVersion))
	vm.L.SetMetatable(glua.LString(""), vm.Sealed(globals.RawGetString("string")))
}

func setFuncs(t *glua.LTable, funcs []namedFunc) {
	for _, f := range funcs {
		t.RawSetString(f.name, f.fn)
	}
}

// OnMissing returns a sealed metatable under which read serves each name that a table lacks.
func (vm *VM) OnMissing(read func(name string) glua.LValue) *glua.LTable {
	return vm.Sealed(vm.L.NewFunction(func(l *glua.LState) int {
		if key, ok := l.Get(2).(glua.LString); ok {
			return vm.give(read(string(key)))
		}
		return vm.give(glua.LNil)
	}))
}

// Sealed returns a metatable with this __index, which a script can neither see nor replace.
func (vm *VM) Sealed(index glua.LValue) *glua.LTable {
	t := vm.L.CreateTable(0, 4)
	t.RawSetString("__index", index)
	t.RawSetString("__metatable", glua.LFalse)
	return t
}

func (vm *VM) missingGlobal(name string) glua.LValue {
	if vm.declared[name] {
		return glua.LNil
	}
	if vm.assigns(name) {
		vm.failf("the global %q is read before it is set", name)
	}
	vm.fail(nil, undefinedGlobal(name, append(vm.site().scope.names(), vm.globalNames()...)))
	return nil
}

func (vm *VM) globalNames() []string { return fieldNames(vm.L.G.Global) }

func fieldNames(t *glua.LTable) []string { return slices.Sorted(maps.Keys(internalsOf(t).strdict)) }

// foreignWords are other languages' words for Lua's.
var foreignWords = map[string]string{"null": "nil", "None": "nil", "undefined": "nil", "True": "true", "False": "false"}

func undefinedGlobal(name string, known []string) string {
	if advice, ok := leftOut[name]; ok {
		return fmt.Sprintf("%s is not available: %s", name, advice)
	}
	if word, ok := foreignWords[name]; ok {
		return fmt.Sprintf("%q is not defined; did you mean %q?", name, word)
	}
	return fmt.Sprintf("%q is not defined%s", clip(name), didYouMean(clip(name), known))
}

func undefinedMember(library, name string, t *glua.LTable) string {
	if advice, ok := leftOut[library+"."+name]; ok {
		return fmt.Sprintf("%s.%s is not available: %s", library, name, advice)
	}
	return fmt.Sprintf("%s has no %q%s", library, clip(name), didYouMean(clip(name), fieldNames(t)))
}
