-- How many goblins can Asha hold a bridge against? Plays each fight 200 times.
--
--     fray run bridge.lua
local fights = 200

local house = rules.parse([[
  rules.modifier("Narrow bridge", function(roll)
    if roll.kind == "attack" and roll.actor.side == "goblins" then return -1 end
  end)
]], "bridge rules")

local asha = {
  name = "Asha", weapon = "sword", armor = "leather",
  skills = { Melee = "Great", Dodge = "Good", ["Armor Use"] = "Fair" },
}

---Returns the percentage of fights that Asha wins.
---@param goblins integer
---@param options fate.Options?
---@return integer
local function chance(goblins, options)
  local cast = { asha }
  for i = 1, goblins do
    cast[i + 1] = { name = "Goblin " .. i, side = "goblins", weapon = "knife", skills = { Melee = "Average" } }
  end
  local wins = 0
  for seed = 1, fights do
    local fight = fate.new_fight(dice.seeded(seed), options, unpack(cast))
    if fight:play().winner == "Asha" then wins = wins + 1 end
  end
  return math.floor(100 * wins / fights + 0.5)
end

print("Goblins  In the open  On the bridge")
for goblins = 1, 4 do
  print(string.format("%7d  %10d%%  %12d%%", goblins, chance(goblins), chance(goblins, { house = house })))
end
