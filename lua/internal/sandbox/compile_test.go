package sandbox

import (
	"maps"
	"strings"
	"testing"
)

// realAnswers has a script for each kind of fault that has been found, with what lua5.1 prints, or lua5.2 for a goto.
var realAnswers = []struct{ name, source, want string }{
	{"a break spares outer upvalues", `local n = 0 local function add(k) n = n + k end
		for _, t in ipairs{{2, 1}} do table.sort(t, function(x, y) return x < y end) if t[1] == 1 then break end end
		add(3) print(n)`, "3"},
	{"a goto spares outer upvalues", `local n = 0 local function count() n = n + 1 end
		for _, red in ipairs{true, false, true} do if not red then goto continue end count() ::continue:: end print(n)`, "2"},
	{"a goto back makes new locals", `local fs, i = {}, 1 ::again:: local v = i fs[i] = function() return v end
		i = i + 1 if i < 3 then goto again end print(fs[1](), fs[2]())`, "1 2"},
	{"a goto takes the nearest label", `local n = 0 ::a:: n = n + 1 if n == 1 then goto a ::a:: end print(n)`, "1"},
	{"a constant test first in a loop", `local n = 0 for _, v in ipairs{1, 2} do if false then print() end n = n + v end print(n)`, "3"},
	{"a break first in a loop", `local function f(t) if not t then return end for k in pairs(t) do break end return 7 end print(f{5})`, "7"},
	{"until sees the body's locals", `local fs = {} repeat local v = #fs fs[v + 1] = function() return v end until v == 1 print(fs[1](), fs[2]())`, "0 1"},
	{"a local is read after the call beside it", `local n = 1 local function f() n = 7 return 4 end print(n % f())`, "3"},
	{"local f = function sees the outer f", `local function f() return 1 end local f = function() return f() + 1 end
		local type = function(v) return type(v) .. "!" end local g = function() return g end g, _G.g = g, 5
		local h = function() return function() return later, h end end local function set() later = 3 end set() _G.h = 4
		print(f(), type(1), g(), h()())`, "2 number! 5 3 4"},
	{"local f = function sees a global that is set later", `local f do local g = function() return g end f = g end g = 7 print(f())`, "7"},
	{"local function f sees itself", `local f = 1 local function f(n) return n > 0 and f(n - 1) or "done" end print(f(2))`, "done"},
	{"numerals are decimal", `print("010" + 0, 010, -"010", 2 * "010", "010" - 1, "010" / 2, "010" % 7, tonumber("1e999"))`, "10 10 -10 20 9 5 3 inf"},
	{"a numeral beside an object", `print("1" + setmetatable({}, {__add = function(a) return type(a) end}))`, "string"},
	{"numerals bound a loop", `local s = "" for i = "1", "3", "1" do s = s .. i .. type(i):sub(1, 1) end print(s)`, "1n2n3n"},
	{"arithmetic on numerals alone", `print(2 - 3 * -4, 7 % -2 / 4, 1 / 0, 0 / 0 == 0 / 0)`, "14 -0.25 inf false"},
	{"the remainder of a fraction", `print(1 % 0.1, -5 % 3, 5.5 % -2)`, "0 1 -0.5"},
	{"a far key is no part of the list", `local t = {} t[20] = "crit" table.insert(t, "x") table.insert(t, 1, "w")
		print(#t, t[20], table.concat(t), table.remove(t), #t, t[20], #{1, [9] = 1}, #{1, nil, 3})`, "2 crit wx x 1 crit 1 3"},
	{"a list grows to meet a far key", `local t = {[3] = 1} t[2] = 2 t[1] = 3 t[9] = 0 table.sort(t) print(t[9], unpack(t))`, "0 1 2 3"},
	{"a list that is mostly filled", `local t, u = {}, {1, 2, 3} for i = 2, 5 do t[i] = i end u[5] = 5 print(#t, #u)`, "5 3"},
	{"a list filled downward or out of order", `local t, u, v = {}, {}, {} for i = 12, 2, -1 do t[i] = i end
		for _, k in ipairs{4, 2, 6, 3, 5} do u[k] = k end for _, k in ipairs{4, 2, 1} do v[k] = k end print(#t, #u, #v)`, "12 6 4"},
	{"no value is not nil", `print(select("#", table.remove({})), select("#", ("a"):gmatch("b")()))`, "0 0"},
	{"whole numbers are formatted as in C", `print(("%+x %x %#x %+.0d %u"):format(2, -1, 0, 0, 3))`, "2 ffffffffffffffff 0 + 3"},
	{"NaN and infinity in math", `print(math.max(1, 0/0), math.min(1, 0/0), math.modf(math.huge))`, "1 1 inf 0"},
	{"numerals in other bases", `print(tonumber("0xFF", 16), tonumber(" z ", 36), tonumber("1ffffffffffffffff", 16))`, "255 35 1.844674407371e+19"},
	{"only tables show a metatable", `print(getmetatable(4), getmetatable(nil), getmetatable(print))`, "nil nil nil"},
}

// Lua would find nil there, but scripts that are in use recurse in this way.
func TestALocalFunctionSeesItselfIfNothingElseHasItsName(t *testing.T) {
	const source = `local fact = function(n) return n < 2 and 1 or n * (function() return fact(n - 1) end)() end
		assert(fact(5) == 120)
		local inner = fact
		fact = function() return 0 end
		assert(inner(5) == 0)`
	p, err := Compile("t.lua", []byte(source), Limits{})
	if err != nil {
		t.Fatal(err)
	}
	vm := New(Limits{})
	if faults, err := vm.Check(p, false), vm.Run(t.Context(), p); faults != nil || err != nil {
		t.Error(faults, err)
	}
}

func TestAMachineWithAWrongAnswerIsRefused(t *testing.T) {
	defer func(ops map[string]int) { arithmeticOps = ops }(maps.Clone(arithmeticOps))
	if !answers(knownScript, knownAnswer) {
		t.Error("the right answer is refused")
	}
	arithmeticOps["-"]++ // as if the instructions had other numbers
	if answers(knownScript, knownAnswer) {
		t.Error("a wrong answer is accepted")
	}
}

func TestScriptsPrintWhatRealLuaPrints(t *testing.T) {
	for _, known := range realAnswers {
		vm, got := New(Limits{}), ""
		vm.Print = func(line string) error {
			got += strings.ReplaceAll(line, "\t", " ")
			return nil
		}
		if err := run(vm, known.source); err != nil || got != known.want {
			t.Errorf("%s: got %q, %v; want %q", known.name, got, err, known.want)
		}
	}
}
