package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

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
	"string.gfind":  "use string.gmatch",
	"table.getn":    "write #t",
	"table.maxn":    "go through pairs(t) and keep the highest key that is a number",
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
	at := vm.site()
	if at.standIn > 0 {
		return vm.luaFrame(1).Fn.Upvalues[at.standIn-1].Value()
	}
	vm.fail(nil, undefinedGlobal(name, append(at.scope.names(), vm.globalNames()...)))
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

var baseLibrary = library{
	"assert":       (*VM).assert,
	"error":        (*VM).raiseValue,
	"getmetatable": func(vm *VM) int { return vm.give(vm.visibleMetatable(vm.anyArg(1))) },
	"ipairs":       (*VM).ipairs,
	"next":         (*VM).next,
	"pairs":        (*VM).pairs,
	"print":        (*VM).print,
	"rawequal": func(vm *VM) int {
		vm.Charge(readSteps(vm.anyArg(1)), 0)
		return vm.give(glua.LBool(vm.L.Get(1) == vm.anyArg(2)))
	},
	"rawget": func(vm *VM) int {
		vm.Charge(readSteps(vm.anyArg(2)), 0)
		return vm.give(vm.tableArg(1).RawGet(vm.L.Get(2)))
	},
	"rawset": func(vm *VM) int {
		vm.rawStore(vm.tableArg(1), vm.anyArg(2), vm.anyArg(3))
		return vm.give(vm.L.Get(1))
	},
	"select":       (*VM).selectValues,
	"setmetatable": (*VM).setmetatable,
	"tonumber":     (*VM).tonumber,
	"tostring":     func(vm *VM) int { return vm.giveText(vm.Text(vm.anyArg(1))) },
	"type":         func(vm *VM) int { return vm.give(glua.LString(vm.anyArg(1).Type().String())) },
	"unpack":       (*VM).unpack,
}

// Text is Lua's tostring, for a Go function that the script called. It shows no address.
func (vm *VM) Text(v glua.LValue) string {
	if text, ok := plainText(v); ok {
		return text
	}
	if handler := vm.L.GetMetaField(v, "__tostring"); handler != glua.LNil {
		text, ok := plainText(vm.apply(handler, v))
		if !ok {
			vm.failf("__tostring must return a string")
		}
		return text
	}
	if b, ok := v.(glua.LBool); ok {
		return b.String()
	}
	return v.Type().String()
}

// giveText returns text as a function's result. It is a copy, since a small part of
// a long string would keep all of it alive, unseen by measureMemory.
func (vm *VM) giveText(text string) int {
	vm.chargeText(int64(len(text)))
	return vm.give(glua.LString(strings.Clone(text)))
}

// A builder makes a string whose length is charged before it grows.
type builder struct {
	vm   *VM
	text []byte
}

func (b *builder) add(text string) {
	if size := int64(len(b.text)) + int64(len(text)); size > int64(cap(b.text)) {
		room := size + size/2 + 32
		b.vm.Charge(0, room)
		b.text = append(make([]byte, 0, room), b.text...)
	}
	b.vm.Charge(1, 0)
	b.text = append(b.text, text...)
}

func (b *builder) give() int {
	b.vm.chargeText(int64(len(b.text)))
	return b.vm.give(glua.LString(b.text))
}

// printSteps keeps the lines that a host may be holding for a call within bounds.
const printSteps = 20

func (vm *VM) print() int {
	line := builder{vm: vm}
	for i := 1; i <= vm.L.GetTop(); i++ {
		if i > 1 {
			line.add("\t")
		}
		line.add(vm.Text(vm.L.Get(i)))
	}
	vm.Charge(printSteps+int64(len(line.text)/2), 0)
	if vm.Print != nil {
		if err := vm.Print(string(line.text)); err != nil {
			vm.Raise(err)
		}
	}
	return 0
}

func (vm *VM) assert() int {
	if glua.LVIsFalse(vm.anyArg(1)) {
		if vm.L.Get(2) == glua.LNil {
			vm.failf("assertion failed")
		}
		vm.fail(nil, vm.Text(vm.L.Get(2)))
	}
	return vm.L.GetTop()
}

func (vm *VM) raiseValue() int {
	f := vm.luaFrame(int(min(max(vm.optionalWhole(2, 1), 1), maxCallDepth)))
	if f == nil {
		f = vm.luaFrame(1)
	}
	file, line := f.position()
	panic(&Error{File: file, Line: line, Message: vm.Text(vm.L.Get(1))})
}

// visibleMetatable hides the metatables of all but tables, which are the host's.
func (vm *VM) visibleMetatable(v glua.LValue) glua.LValue {
	switch v.(type) {
	case *glua.LTable:
		return vm.L.GetMetatable(v)
	case *glua.LUserData, glua.LString:
		return glua.LFalse
	}
	return glua.LNil
}

func (vm *VM) setmetatable() int {
	t, metatable := vm.tableArg(1), vm.anyArg(2)
	if metatable != glua.LNil {
		vm.tableArg(2)
	}
	vm.checkWritable(t)
	if vm.L.GetMetaField(t, "__metatable") != glua.LNil {
		vm.failf("cannot change a protected metatable")
	}
	t.Metatable = metatable
	return vm.give(t)
}

func (vm *VM) selectValues() int {
	count := int64(vm.L.GetTop() - 1)
	vm.Charge(count/4, 0)
	if vm.L.Get(1) == glua.LString("#") {
		return vm.give(glua.LNumber(count))
	}
	n := vm.wholeArg(1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		vm.badArgument(1, "out of range")
	}
	return int(max(count-n+1, 0))
}

func (vm *VM) tonumber() int {
	if base := vm.optionalWhole(2, 10); base != 10 {
		if base < 2 || base > 36 {
			vm.badArgument(2, "want a base from 2 to 36")
		}
		vm.Charge(int64(len(vm.textArg(1))), 0)
		digits := strings.ToLower(strings.Trim(vm.textArg(1), spaces))
		if base == 16 {
			digits = strings.TrimPrefix(digits, "0x")
		}
		if n, err := strconv.ParseInt(digits, int(base), 64); err == nil {
			return vm.give(glua.LNumber(n))
		} else if n, err := strconv.ParseUint(digits, int(base), 64); !errors.Is(err, strconv.ErrSyntax) {
			return vm.give(glua.LNumber(n)) // as in Lua 5.1, at most 2^64
		}
	} else if f, ok := vm.toNumber(vm.anyArg(1)); ok {
		return vm.give(glua.LNumber(f))
	}
	return vm.give(glua.LNil)
}

var (
	nextPair = native((*VM).next)
	nextItem = native(func(vm *VM) int {
		var index glua.LValue = glua.LNumber(vm.numberArg(2) + 1)
		if v := vm.tableArg(1).RawGet(index); v != glua.LNil {
			return vm.give(index, v)
		}
		return 0
	})
)

func (vm *VM) ipairs() int { return vm.give(nextItem, vm.tableArg(1), glua.LNumber(0)) }

func (vm *VM) pairs() int {
	if handler := vm.L.GetMetaField(vm.L.Get(1), "__pairs"); handler != glua.LNil {
		vm.L.Call(vm.give(handler, vm.L.Get(1))-1, 3)
		return 3
	}
	return vm.give(nextPair, vm.tableArg(1), glua.LNil)
}

// next goes through the list and then the other keys in the order first stored,
// and is charged for the empty places that it passes.
func (vm *VM) next() int {
	t, key := vm.tableArg(1), vm.L.Get(2)
	fields := internalsOf(t)
	item, place := 0, 0
	if index, ok := arrayIndex(key); ok {
		item = index + 1
	} else if key != glua.LNil {
		vm.Charge(readSteps(key), 0)
		if place, ok = fields.k2i[key]; !ok {
			vm.badArgument(2, "not a key of the table")
		}
		item, place = len(fields.array), place+1
	}
	for ; item < len(fields.array); item++ {
		vm.Charge(1, 0)
		if v := fields.array[item]; v != glua.LNil {
			return vm.give(glua.LNumber(item+1), v)
		}
	}
	for _, key := range fields.keys[place:] {
		vm.Charge(1+readSteps(key), 0)
		if v := t.RawGetH(key); v != glua.LNil {
			return vm.give(key, v)
		}
	}
	return vm.give(glua.LNil)
}
