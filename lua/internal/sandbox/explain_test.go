package sandbox

import (
	"fmt"
	"math"
	"strings"
	"testing"

	glua "github.com/yuin/gopher-lua"
)

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for source, want := range map[string]string{
		"if 1 != 2 then end": "1: syntax error: write ~=", "x += 1": "x = x + 1",
		"return +1": "write 1 for +1", "x = {amount = +2}": "write 1 for +1", "```lua\nx = 1\n```": "1: syntax error: this is a Markdown fence",
		"x = 1 && 2": `"and"`, "x = 1 // 2": "math.floor",
		"// note": "starts with --", "x = “a”": "curly quote", "x =\u00a01": "no-break space", "if x = 1 then end": "write ==",
		"function f()\n  if f then\n    f()\nend\n": `2: syntax error: the "if" on line 2 is missing its "end"`,
		"f(function()\n  if f then\n    f()\nend)":  `2: syntax error: the "if"`,
		"\nx = 'a\n": "2: a string", "\ufeff\r\n\r\nerror('x')": "t.lua:3: x",
		"prnt(1)": `did you mean "print"`, "local bonus = 1\nx = bonsu": `2: "bonsu" is not defined; did you mean "bonus"`,
		"math.flor(1)": `did you mean "floor"`, "local t = {bonus = 1}\nx = 1 + t.bonsu": `2: cannot do arithmetic on t.bonsu, which is nil; did you mean "bonus"`,
		"local t = {} x = t.a.b": `"b" in t.a, which is nil`, "local t = {} x = t.a > 1": "t.a (nil)", "local t = {} x = 'a' .. t.a .. 'b'": "t.a, which is nil",
		`local t = {[""] = function() error("x") end} t[""]()`: "1: x", "for k in {} do end": "pairs(", "x = x or 0": "before it is set",
		"pcall(print)": "pcall is not available", "xpcall()": "not available", "loadstring('')": "not available", "os.time()": "no clock",
		"coroutine.wrap()": "not available", "math.randomseed(1)": "seed those", "math.random()": "no dice", "error({})": "1: table",
		"('%s'):format()": "no value", "('%999d'):format(1)": "up to 99", "('%d'):format(0/0)": "NaN", "table.insert({}, 6e7, 1)": "outside 1 to 1",
		"x = {" + strings.Repeat("1,", 25551) + "}": "more than 25550 items",
		"local t x = t[{}]":                         `look up "table" in t`,
	} {
		if err := run(New(Limits{}), source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestCheckFindsUndefinedNamesAndHiddenState(t *testing.T) {
	p, err := Compile("t.lua", []byte("local n, t = 0, {}\nfunction f(c)\nn = 1\ntable.insert(t, 1)\nc.vars.x = prnt\nreturn f, math.flor end"), Limits{})
	if err != nil {
		t.Fatal(err)
	}
	got, want := New(Limits{}).Check(p, true), []string{"3: cannot change the local n", "4: cannot change the table t", `5: "prnt"`, `6: math has no "flor"`}
	if len(got) != len(want) {
		t.Fatal(got)
	}
	for i := range want {
		if !strings.Contains(got[i].Error(), want[i]) {
			t.Errorf("got %v, want %s", got[i], want[i])
		}
	}
}

func TestWholeRefusesWhatIsNotWhole(t *testing.T) {
	for _, v := range []glua.LValue{glua.LNumber(1.5), glua.LNumber(math.NaN()), glua.LNumber(math.Inf(1)), glua.LString("1"), glua.LNil} {
		if n, err := New(Limits{}).Whole(v); err == nil {
			t.Errorf("%v gave %d", v, n)
		}
	}
}

func TestTheLanguageGivesLuasAnswers(t *testing.T) {
	for _, source := range []string{
		"local a, b = 1, 2; a, b = b, a; assert(a == 2 and b == 1)",
		"local i, t = 1, {}; i, t[i] = 2, 'x'; assert(t[1] == 'x')",
		"local t = {3, 1, 2}; t[#t] = nil; table.sort(t); assert(table.concat(t) == '13')",
		"local t = {1, 2, x = 1, y = 2}; for k in pairs(t) do t[k] = nil end; assert(next(t) == nil)",
		"assert(#{1, x = type(1)} == 1 and tostring({}) == 'table' and next(math) == 'abs' and next(_G) == 'assert')",
		"assert(8^(1/3) == 2 and math.log10(1000) == 3 and math.exp(1) == 2.71828182845905 and 0.1 + 0.2 .. '' == '0.3')",
		"assert(('%5s|%-3d|%.1f|%+d%%'):format('a', 1, 0.25, 2) == '    a|1  |0.2|+2%')",
		"assert(math.random(3, 8) == 8 and math.random() == 0.999)", "x = nil; assert(x == nil)",
		"assert(('THE (quick) fox'):find('%f[%a]%a+', 2) == 6 and ('abc'):gsub('', '-') == '-a-b-c-')",
		"local t = {" + strings.Repeat("1,", 50) + "x = {}, y = type(3)}; assert(#t == 50 and t[1] == 1 and t[50] == 1)",
		"local t = {" + strings.Repeat("1,", 49) + "unpack{2, 3}, x = 1}; assert(#t == 50)",
		"local t = {" + strings.Repeat("1,", 25550) + "}; assert(#t == 25550)",
		"local fs = {} for i = 1, 2 do while true do local v = i; fs[i] = function() return v end; if v then break end end end assert(fs[1]() == 1)",
		"local f for i = 1, 3 do if i == 2 then local v = i; f = function() return v end; break end end local a, b, c, d, e, g = 7, 7, 7, 7, 7, 7; assert(f() == 2)",
		"local f repeat do local v = 2; f = function() return v end; if v then break end end until false local a, b = 7, 7; assert(f() == 2)",
		"local t, n = {5, 6}, 0; do local a, b, c, d = 1, 1, 1, 1 end for k, v in next, t do n = n + v end assert(n == 11)",
		"local t, n = {5, 6}, 0; t.x = 0; for k in next, t do n = n + 1 end for k, v, w, z in pairs(t) do n = n + 1 end assert(n == 6)",
		"local function f(...) local a, b = 1, 2; a = (...); b = a and ... or 3; return a, b end assert(select(2, f(4, 5)) == 4)",
		"local function f(a) a = type(a) return a end local function g(a) a = {a} return a end assert(f(1) == 'number' and g(1)[1] == 1)",
		"local function f(s, n) local k = 1; n = math.floor(n) + k; n = n .. s; n = n or 0; n = n:upper(); s = s:rep(2); return n, s, k end assert(table.concat{f('a', 1.5)} == '2Aaa1')",
		"local function f(a) local k = 1; a = a^2; a = -math.abs(a); a = (a + k) * math.abs(a); a = function() return k end; return a() end assert(f(2) == 1)",
		"local n; local function f(a) local b = type(a); n = type(a); n = a and 1 or 2; return b end assert(f(1) == 'number' and n == 1)",
		"local function f(a) a = math.abs(a) + a; return a end assert(f(-2) == 0)",
		"local t = {}; t.a = t.b or 1; t[t.a == 1] = not t.a; g = t.a and t.b; assert(t.a == 1 and t[true] == false and g == nil)",
		"assert(({'a', 'b'})[2] == 'b' and 'x' .. 1 .. 2 == 'x12' and 2^3^2 == 512 and -2^2 == -4 and tonumber('0x10') == 16)",
		"local t = {" + strings.Repeat("1,", 50) + "unpack{2, 3}}; assert(#t == 52 and t[1] == 1)",
	} {
		vm := New(Limits{})
		vm.Die = func(sides int) (int, error) { return sides, nil }
		if err := run(vm, source); err != nil {
			t.Errorf("%s: %v", source, err)
		}
	}
}

// Scripts in the part of the language that gopher-lua gets right.
var sound = []string{
	"local function f(n) if n < 2 then return n end return f(n-1) + f(n-2) end return f(9)",
	"local t = {n = 0} function t:add(...) self.n = self.n + select('#', ...) return self end return t:add(1, 2):add().n",
	"local n = 0 local function f() n = n + 1 return n, 9 end return f() .. f() .. 2^3",
	"local t = setmetatable({}, {__newindex = function(t, k, v) rawset(t, k, v * 2) end, __concat = function() return 'c' end}) t.x = 2 return t.x .. t .. 'z'",
	"local s = '' for i = 1, 4 do if i == 2 then goto on end s = s .. i ::on:: end repeat local x = 1 until x return s",
	"local s = '' for k, v in ('a=1, b=22'):gmatch('(%w+)=(%d+)') do s = s .. v .. k end return s .. ('f(a(b))c'):match('%b()') .. ('x y'):gsub('(%a) (%a)', '%2%1')",
}

func bothWays(t *testing.T, source string) {
	source = "result = (function() " + source + " end)()"
	l, vm := glua.NewState(), New(Limits{})
	defer l.Close()
	theirs, ours := l.DoString(source), run(vm, source)
	if theirs != nil || ours != nil || l.GetGlobal("result") != vm.L.GetGlobal("result") {
		t.Fatalf("%s: %v, %v; rewritten %v, %v", source, l.GetGlobal("result"), theirs, vm.L.G.Global.RawGetString("result"), ours)
	}
}

func TestTheRewriteKeepsMeaning(t *testing.T) {
	for _, source := range sound {
		bothWays(t, source)
	}
}

// FuzzRewriteKeepsMeaning builds a script of one statement for each byte.
func FuzzRewriteKeepsMeaning(f *testing.F) {
	f.Add([]byte("a stone's throw from the gate"))
	forms := []string{"%s = (%s + %s) %% 97", "%s = #(%s .. %s)", "%s = (function() return %s, %s end)()",
		"%s = ({[1] = %s, k = %s})[1]", "do (function() %s = %s > 9 and %s or 3 end)() end", "%s = (%s %% 5)^2 + #{%s}"}
	places := []string{"a", "g", "t.x", "t[2]"}
	f.Fuzz(func(t *testing.T, choices []byte) {
		source := "local a, t = 1, {2, 3, x = 4}; g = 5;"
		for i, c := range choices[:min(len(choices), 100)] {
			source += fmt.Sprintf(forms[(i+int(c>>6))%len(forms)]+";", places[c&3], places[c>>2&3], places[c>>4&3])
		}
		bothWays(t, source+"return table.concat({a, g, t.x, t[2]}, ' ')")
	})
}

func FuzzAnyScriptEndsCleanly(f *testing.F) {
	for _, source := range append(sound, runaways[:15]...) {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		limits := Limits{Steps: 1e4, Memory: 1 << 18}
		first, second := fmt.Sprint(run(New(limits), source)), fmt.Sprint(run(New(limits), source))
		if first != second || strings.Contains(first, "runtime error") && !strings.Contains(source, "runtime") {
			t.Errorf("%s, then %s", first, second)
		}
	})
}
