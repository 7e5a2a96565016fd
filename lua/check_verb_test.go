package lua_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/lua"
)

func TestCheckFindsAWrongVerbWhereverItComesFrom(t *testing.T) {
	const on = `rules.on("action", "fate", function(c, action) `
	for _, script := range []string{
		on + `for _, a in ipairs(c.fight:declared(c) or {}) do if a.verb == WORD then c:harm(1) end end end)`,
		on + `local verb = c.fight:legal(c)[1].verb; if WORD ~= verb then c:harm(1) end end)`,
		on + `local n = 0; (function() n = 1 end)(); if action.verb == WORD then c:harm(n) end end)`,
		on + `if (function() return action.verb == WORD end)() then c:harm(1) end end)`,
		`local function is(a) return a.verb == WORD end ` + on + `if is(action) then c:harm(1) end end)`,
		`function is(a) return a.verb == WORD end ` + on + `if is(action) then c:harm(1) end end)`,
		`local is = { it = function(a) return a.verb == WORD end } ` + on + `if is.it(action) then c:harm(1) end end)`,
	} {
		for word, want := range map[string]string{"full defense": `write "defend"`, "atack": `write "attack"`, "bind": "first aid", "defend": "", "trip": ""} {
			source := strings.ReplaceAll(script, "WORD", `"`+word+`"`) + ` rules.action { name = "trip", system = "fate", effect = function() end }`
			report := lua.Check("house.lua", source)
			found := slices.Concat(report.Errors, report.Warnings)
			if want == "" && found != nil || want != "" && (len(found) != 1 || !strings.Contains(found[0].Message, want)) {
				t.Errorf("%s\ngot %v, want %q", source, found, want)
			}
		}
	}
}

func TestCheckFindsAChangeOfGear(t *testing.T) {
	for _, change := range []string{`c.has_shield = false`, `hit.target.shield = nil`, `c.armor = nil`, `c.armor_name = ""`} {
		report := lua.Check("house.lua", "rules.on('wounding', function(hit) local c = hit.target\n"+change+" end)")
		wantError(t, report.Err(), "house.lua:2:", "gear cannot be changed in a fight", `roll.defense == "block"`)
	}
}

func TestCheckFindsLegalInAllow(t *testing.T) {
	report := lua.Check("house.lua", `rules.on("allow", function(c) if #c.fight:legal(c) > 3 then return "no" end end)`)
	wantError(t, report.Err(), "house.lua:1:", "cannot call legal")
}
