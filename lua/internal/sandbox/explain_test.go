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
		"\ngoto on": `2: no label "on"`, "goto on; local x ::on:: x = 1": "1: goto on jumps into the scope of the local x",
		"::on::\n::on::": `2: the label "on" is already`, "break": "no loop to break", "function f() return ... end": "outside a vararg",
		"local a" + strings.Repeat(", a", 250): "too many local variables", "x = 'a' + 1": "to join strings", "x = -'a'": "cannot negate",
		"local t = {} x = #t.a": "cannot take the length of t.a", "for i = 1, 'x' do end": "limit must be a number",
		"local t x = t[{}]": `look up "table" in t`, "table.maxn{[9] = 1}": "go through pairs(t)",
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
		"local t = {" + strings.Repeat("1,", 25600) + "2}; assert(#t == 25601 and t[25601] == 2)",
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

func FuzzAnyScriptEndsCleanly(f *testing.F) {
	for _, source := range runaways[:15] {
		f.Add(source)
	}
	for _, known := range realAnswers {
		f.Add(known.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		limits := Limits{Steps: 1e4, Memory: 1 << 18}
		first, second := fmt.Sprint(run(New(limits), source)), fmt.Sprint(run(New(limits), source))
		if first != second || strings.Contains(first, "runtime error") && !strings.Contains(source, "runtime") {
			t.Errorf("%s, then %s", first, second)
		}
	})
}
