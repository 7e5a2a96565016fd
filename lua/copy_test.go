package lua_test

import (
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
)

func TestAHookCannotLoseAChangeToACopy(t *testing.T) {
	const lost = "would be lost"
	for body, want := range map[string]string{
		`c.tags[1] = "x"`:                                             "cannot change tags",
		`c.tags[3] = "x"`:                                             "cannot change tags",
		`roll.target.tags[1] = "x"`:                                   "cannot change tags",
		`local r = roll.result r.total = 9`:                           "cannot change result",
		`c.character.tags[1] = "x"`:                                   lost,
		`c.character.skills.Melee = 9`:                                lost,
		`c.character:rest(1)`:                                         lost,
		`c.summary.name = "x"`:                                        lost,
		`c:effect("Rage").amount = 3`:                                 lost,
		`c.wounds.record.marked.Hurt = 1`:                             lost,
		`c.foes[1] = nil`:                                             lost,
		`rawset(c.foes, 1, c)`:                                        lost,
		`table.insert(c.allies, c)`:                                   lost,
		`table.sort(c.tags)`:                                          lost,
		`c.fight.summaries[1].side = "orcs"`:                          lost,
		`fate.weapon("sword").bonus = 9`:                              lost,
		`local t = c.tags table.sort(t) assert(t[1] == "a")`:          "",
		`local e = c:effect("Rage") e.amount = 3 c:add_effect(e)`:     "",
		`local r = c.wounds.record r.marked.Hurt = 1 c:set_wounds(r)`: "",
		`local own = {all = c.fight.summaries} own.all[2].side = "x"`: "",
		`local foes = c.foes local function add() table.insert(foes, c) end add()`:        "",
		`local function mark(...) (...).name = "x" return ... end mark(c.summary)`:        "",
		`for _, s in ipairs(c.fight.summaries) do s.name, s.side = s.side, s.name end`:    "",
		`local own = c.character own:rest(1) assert(table.remove(c.foes) == roll.target)`: "",
	} {
		enc := loadEncounter(t, lua.Host{}, stalemate, `rules.on("rolled", function(roll) local c = roll.actor
			if c.name == "Asha" then c:add_effect{name = "Rage", amount = 1} `+body+` end end)`)
		if _, err := tableOf(t, enc).Do(encounter.Step{}); want != "" {
			wantError(t, err, "house.lua:2:", want)
		} else if err != nil {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestAHookCannotChangeItsQuestion(t *testing.T) {
	_, err := evenFight(t, "fate", 1, load(t, lua.Host{}, `rules.on("decide", function(q) q.default = "none" end)`)).Play()
	wantError(t, err, "house.lua:1:", "return the id of a choice")
}
