package lua_test

import (
	"testing"

	"github.com/frayrpg/fray/lua"
)

func TestAScenarioLooksAheadWithDiceOfItsOwn(t *testing.T) {
	err := lua.Scenario{}.Run("ahead.lua", `
local fight = fate.new_fight(dice.seeded(1), {}, {name = "Asha"}, {name = "Borin"})
local ahead = fight:clone_with(dice.seeded(2))
assert(ahead.roller:die(1000000) == dice.seeded(2):die(1000000))
ahead:step()
assert(ahead.round == 1 and fight.round == 0)
assert(fight.roller:die(1000000) == dice.seeded(1):die(1000000))`)
	if err != nil {
		t.Error(err)
	}
}
