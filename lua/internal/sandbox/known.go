package sandbox

import (
	"context"
	"sync"

	glua "github.com/yuin/gopher-lua"
)

// The known-answer script uses every instruction that the compiler writes. Its answer is lua5.2's.
const (
	knownScript = `local log = {}
local function note(...) for i = 1, select("#", ...) do log[#log + 1] = tostring((select(i, ...))) end end
local a, b, none = 1, 2
a, b = b, a
note(a - b, a * b + 1, -a / 4, 7 % -a, "010" + 0, not none, a < b, a <= 2, a == b, none or a and "x")
local kept, total = {}, 0
for i, v in ipairs{5, 6, 7, 8} do
	if false then note("never") end
	kept[i] = function() v = v + 1; total = total + v; return v end
	if i == 1 then goto continue elseif i == 3 then break end
	note(kept[i]())
	::continue::
end
for i = #kept, 1, -1 do note(kept[i]()) end
local object = setmetatable({n = total}, {__index = {add = function(self, ...) return math.max(self.n + #{...}, 0) end}})
repeat local done = a > 3; a = a + 1 until done
note(object:add(unpack{1, 2, 3}), a, ("x"):rep(2) .. 2 ^ 3, "\65\t" < 'B', (function(p, q) return q, p end)(1))
answer = table.concat(log, " ")`
	knownAnswer = "1 3 -0.5 -1 10 true false true false x 7 8 8 6 32 5 xx8 true nil 1"
)

// checkMachine returns an error if the gopher-lua in this program cannot be trusted to run scripts.
var checkMachine = sync.OnceValue(func() error {
	if errLayout == nil && answers(knownScript, knownAnswer) {
		return nil
	}
	return errMachine
})

// answers reports whether source sets the global "answer" to want.
func answers(source, want string) bool {
	p, err := compile("known", []byte(source))
	vm := New(Limits{})
	return err == nil && vm.Run(context.Background(), p) == nil && vm.L.G.Global.RawGetString("answer") == glua.LString(want)
}
