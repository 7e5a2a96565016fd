package sandbox

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	glua "github.com/yuin/gopher-lua"
)

func run(vm *VM, source string) error {
	p, err := Compile("t.lua", []byte(source), vm.limits)
	if err != nil {
		return err
	}
	return vm.Run(context.Background(), p)
}

// hooked loads source, which passes a function to on, and freezes the VM.
func hooked(t testing.TB, source string) (vm *VM, hook glua.LValue) {
	t.Helper()
	vm = New(Limits{})
	vm.L.SetGlobal("on", vm.L.NewFunction(func(l *glua.LState) int { hook = l.Get(1); return 0 }))
	if err := run(vm, source); err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	vm.Freeze()
	return vm, hook
}

func TestFrozenStateCannotChange(t *testing.T) {
	for _, change := range []string{
		"g = 2", "fresh = 1", "n = n + 1", "t.x = 2", "t.y = 1", "t[1] = nil", "t.inner.x = 1", "n, g = 1, 2", "count()",
		"table.insert(t, 1)", "table.remove(t)", "table.sort(t)", "rawset(t, 'x', 1)", "setmetatable(t, {})", "_G.g = 3",
		"getmetatable(t).x = 1", "math.pi = 3", "string.rep = nil", "function t.f() end", "words()",
		"setmetatable({}, {__newindex = t}).z = 1",
	} {
		vm, hook := hooked(t, `g = 1; local n, t, words = 0, setmetatable({2, 1, x = 1, inner = {}}, {}), ("a b"):gmatch("%a")
			local count = (function() local c = 0; return function() c = c + 1 end end)(); on(function()
			`+change+" end)")
		_, err := vm.Call(t.Context(), hook)
		if !errors.Is(err, ErrFrozen) || !strings.Contains(err.Error(), "vars") {
			t.Errorf("%s: %v", change, err)
		}
	}
}

func TestAHookMayChangeWhatItMakes(t *testing.T) {
	vm, hook := hooked(t, `on(function() local n, t = 0, {}; (function() n = n + 2; t.x = n end)(); return t.x end)`)
	if got, err := vm.Call(t.Context(), hook); got != glua.LNumber(2) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRunawaysEndAtALimit(t *testing.T) {
	for _, source := range runaways {
		vm := New(Limits{})
		if err := run(vm, source); !errors.Is(err, ErrLimit) {
			t.Errorf("%.60s: %v", source, err)
		}
		if err := run(vm, "assert(1 + 1 == 2)"); err != nil {
			t.Errorf("after %.60s: %v", source, err)
		}
	}
}

var runaways = []string{
	"local n = 1 while true do n = #'a' % 7 % 5 % n + 1 end", "while true do end", "function f() return f() end f()", "function f() return 1 + f() end f()",
	"local s = 'x' while true do s = s .. s end", "string.rep('x', 1e12)",
	"local s = 'x' while true do s = ('%s%s'):format(s, s) end", "local s = 'x' while true do s = table.concat{s, s} end",
	"local t = {} t[6e7] = 1", "local t = {[6e7] = 1}", "rawset({}, 6e7, 1)", "unpack({}, 1, 1e9)",
	"local t = {} for i = 1, 1e9 do t[i] = {x = i} end", "local t = {} for i = 1, 1e9 do t[i] = i end",
	"local t while true do t = {t} end", "local f while true do local g = f; f = function() return g end end",
	"('a'):rep(200):find('.-.-.-.-.-b')", "local s = 'xx' while true do s = s:gsub('.', s) end",
	"local t = {} while true do table.insert(t, 1, 0) end", "while true do print('x') end",
	"local a, b = ('x'):rep(1e6), ('x'):rep(1e6) while a <= b do end",
	"local t = {} for i = 1, 2e4 do t[-i] = 1 t[-i] = nil end while true do next(t) end",
	"local function f(...) return f(...) end f(('x'):rep(1000):byte(1, -1))",
	"x = " + strings.Repeat("{", 2<<20), "x = " + strings.Repeat("{", 1e5), "x = x" + strings.Repeat("+x", 30000),
}

func BenchmarkRunaway(b *testing.B) {
	for _, source := range runaways {
		b.Run(clip(source), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_ = run(New(Scenario()), source)
			}
		})
	}
}

func TestOperatorsAgreeWhereverTheirResultGoes(t *testing.T) {
	values := []string{"a", "b", "u", "nil", "false", "3", "id(a)", "t.x", "(a == b)", "not a", "(b or a)", "(a and u)", "#{a}"}
	for _, left := range values {
		source := "local u, t = 7, {x = 8}; local function id(v) return v end "
		for _, right := range values {
			for _, value := range []string{left + " and " + right, left + " or " + right} {
				source += "for _, v in ipairs{1, false} do (function(b, a) local want = id(" + value + "); g = " + value + "; t.y = " + value +
					"; a = " + value + "; assert(g == want and t.y == want and a == want, '" + value + "') end)(2, v) end "
			}
		}
		if err := run(New(Limits{}), source); err != nil {
			t.Error(err)
		}
	}
}

func TestGarbageIsNotHeld(t *testing.T) {
	if err := run(New(Limits{Steps: 1e7, Memory: 1 << 16}), "for i = 1, 2e4 do local t = {name = 'n' .. i} end"); err != nil {
		t.Error(err)
	}
}

func TestAStepIsAnInstruction(t *testing.T) {
	vm := New(Limits{})
	// Three loads, the loop's start, 101 tests and a return.
	if err := run(vm, "for i = 1, 100 do end"); err != nil || vm.Steps() != 106 {
		t.Errorf("%d steps, %v", vm.Steps(), err)
	}
}

// The counts are of the instructions that luac5.1 -l lists, as they run.
func TestGuardedOperatorsCostWhatLuasInstructionsDo(t *testing.T) {
	steps := func(statement string) int64 {
		vm := New(Limits{})
		if err := run(vm, `local x, n, s, t = 0, 3, "10", {1, 2}
			local o = setmetatable({list = t}, {__mod = function() return 1 end, __len = function() return 1 end}) `+statement); err != nil {
			t.Fatal(err)
		}
		return vm.Steps()
	}
	for statement, want := range map[string]int64{
		"x = n % 2": 1, "local y = n % n": 1, "x = (n + 1) % (n + 2)": 3, "x = n % 7 % 5 % 3": 3, "x = s % 3": 1, "x = s + 3": 1, "x = o % 2": 3,
		"x = n % -2": 1, "x = n % (2 * 3 + 7 % 4)": 1,
		"x = #t": 1, "local y = #s": 1, "x = #o.list": 2, "x = #t % #s": 3, "x = #o": 3, "for i = 1, n do end": 8,
	} {
		if got := steps(statement) - steps(""); got != want {
			t.Errorf("%s: %d steps, want %d", statement, got, want)
		}
	}
}

func TestARunOfCopiesIsOneStep(t *testing.T) {
	vm := New(Limits{})
	// Two loads, the copies and a return.
	if err := run(vm, "local a, b = 1, 2 local c, d, e = a, b, a"); err != nil || vm.Steps() != 4 {
		t.Errorf("%d steps, %v", vm.Steps(), err)
	}
	if err := run(vm, "local a, b = 1, 2 "+strings.Repeat("a, b = b, a ", 301)+"assert(a == 2 and b == 1)"); err != nil {
		t.Error(err)
	}
}

func TestTheContextAndGoErrorsShowThrough(t *testing.T) {
	vm, hook := hooked(t, "on(function(f)\n f() while true do end end)")
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := vm.Call(ctx, hook, vm.L.NewFunction(func(*glua.LState) int { cancel(); return 0 })); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	cause := errors.New("100% wrong")
	_, err := vm.Call(t.Context(), hook, vm.L.NewFunction(func(*glua.LState) int { vm.Raise(cause); return 0 }))
	if !errors.Is(err, cause) || err.Error() != "t.lua:2: 100% wrong" {
		t.Error(err)
	}
}

func TestNestedCallsShareABudgetAndSpareLiveLocals(t *testing.T) {
	inner, hook := hooked(t, "on(function() for i = 1, 1000 do end end)")
	vm := New(Limits{Steps: 5000})
	vm.L.SetGlobal("try", vm.L.NewFunction(func(l *glua.LState) int {
		_, err := vm.Call(t.Context(), l.Get(1))
		return vm.give(glua.LBool(err != nil))
	}))
	vm.L.SetGlobal("hook", vm.L.NewFunction(func(*glua.LState) int {
		inner.Within(vm)
		if _, err := inner.Call(t.Context(), hook); err != nil {
			vm.Raise(err)
		}
		return 0
	}))
	if err := run(vm, "local n = 1; local function get() return n end; assert(try(function() n() end)); n = 2; assert(get() == 2); hook()"); err != nil {
		t.Error(err)
	}
	if err := run(vm, "for i = 1, 5 do hook() end"); !errors.Is(err, ErrLimit) {
		t.Error(err)
	}
}

func TestCallAllocatesNothing(t *testing.T) {
	vm, hook := hooked(t, "on(function(a) return a end)")
	if n := testing.AllocsPerRun(100, func() { _, _ = vm.Call(t.Context(), hook, glua.LTrue) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkCall(b *testing.B) {
	const source = "function(a, b, c) if a == 1 and b <= c then return 1 end end"
	args := []glua.LValue{glua.LNumber(1), glua.LNumber(2), glua.LNumber(3)}
	b.Run("bare", func(b *testing.B) {
		l := glua.NewState()
		_ = l.DoString("f = " + source)
		call := glua.P{Fn: l.GetGlobal("f"), NRet: 1, Protect: true}
		for b.Loop() {
			_ = l.CallByParam(call, args...)
			l.Pop(1)
		}
	})
	b.Run("sandbox", func(b *testing.B) {
		vm, hook := hooked(b, "on("+source+")")
		for b.Loop() {
			_, _ = vm.Call(context.Background(), hook, args...)
		}
	})
}
