local function round(house)
  local fight = mass.new_fight(dice.seeded(1), { house = house }, {
    { name = "Guard", figures = 100, combat = "Fair", morale = "Fair" },
    { name = "Mob", figures = 100, combat = "Fair", morale = "Fair" },
  })
  local attacks = 0
  fight:listen(function(event) if event.type == "clash" then attacks = attacks + 1 end end)
  fight:step()
  return attacks, fight
end

local steady = rules.parse [[
  rules.modifier("Leader", function(roll) if roll.kind == "morale" then return 10 end end)
  rules.on("morale", function(roll) roll.actor.vars.morale = roll.total - roll.natural end)
]]
local attacks, fight = round(steady)
assert(attacks == 2 and fight:unit("Guard").vars.morale == 11)

-- Under this table nobody acts below 50.
assert(round { steady, rules.parse [[rules.morale { { from = 50, acts = true }, { from = "Average" } }]] } == 0)

assert(round { steady, rules.parse [[rules.tactic("Wait", "mass", function(c) if c.name == "Mob" then return "hold" end end)]] } == 1)
