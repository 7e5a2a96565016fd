-- With blank dice, Asha (Great, sword) hits Borin (Dodge Fair) by 2, for 4.
local function attack(house, asha, action, dice_)
  asha = asha or {}
  asha.name, asha.weapon = "Asha", asha.weapon or "sword"
  asha.skills = { Melee = "Great", Sorcery = "Great" }
  local fight = fate.new_fight(dice_ or dice.real(0, 0, 0, 0, 0, 0), { house = house }, asha,
    { name = "Borin", skills = { Dodge = "Fair" } })
  local seen = {}
  fight:listen(function(event) seen[event.type] = seen[event.type] or event end)
  fight:declare("Asha", action or { verb = "attack", target = "Borin" })
  fight:resolve()
  return seen, fight
end

local function part(parts, name)
  for _, p in ipairs(parts) do
    if p.name == name then return p.amount end
  end
end

assert(attack().damage.amount == 4)

-- Files add up, and each change shows under its rule's name.
local seen = attack(rules.load("rules/fury.lua", "rules/ward.lua"))
assert(seen.attack.total == 4 and part(seen.damage.parts, "Ward") == -2 and seen.damage.amount == 3)
assert(attack { rules.load "rules/fury.lua", rules.load "rules/fury.lua" }.attack.total == 5)

-- Zero is an answer; nothing and false are not.
assert(attack(rules.parse [[rules.on("damage", function() return 0 end)]]).damage.amount == 0)
assert(attack(rules.parse [[rules.on("damage", function() end)]]).damage.amount == 4)
assert(attack(rules.parse [[rules.on("damage", function() return false end)]]).damage.amount == 4)

-- A rule with no name is called by its place, and sees what the one before it did.
seen = attack(rules.parse([[rules.on("damage", function(hit) return hit.amount + 1 end)
  rules.on("damage", function(hit) return hit.amount * 2 end)]], "two.lua"))
assert(seen.damage.amount == 10 and part(seen.damage.parts, "two.lua:2") == 5)

-- After the dice fall.
seen = attack(rules.parse [[rules.on("rolled", "Luck", function(roll)
  if roll.kind == "attack" and roll.natural == -4 then roll:reroll() end
end)]], nil, nil, dice.real(-4, 1, 0))
assert(seen.attack.total == 4)

-- Wounds can be changed and canceled.
assert(attack(rules.parse [[rules.on("wounding", function(hit) hit:set_wound("Injured") end)]]).wound.wound == "Injured")
local _, fight = attack(rules.parse [[rules.on("wounding", function(hit) hit:cancel() end)]])
assert(fight:combatant("Borin").wounds:marked("Hurt") == 0)

-- Gear, situations and tracks go by name.
local gear = rules.parse [[
  rules.weapon { name = "maul", bonus = 4 }
  local sword = fate.weapon "sword"
  sword.bonus = 0
  rules.weapon(sword)
  rules.armor { name = "bark", bonus = 5 }
  rules.situation("prone", 3)
  rules.track("mook", { { name = "Out", from = 0, slots = 1, out = true } })
]]
assert(attack(gear, { weapon = "maul" }).damage.amount == 6)
assert(attack(gear).damage.amount == 2)
fight = fate.new_fight(dice.real(0, 0), { house = gear }, { name = "Asha", skills = { Melee = "Great" }, weapon = "maul" },
  { name = "Mook", skills = { Dodge = "Fair" }, armor = "bark", track = "mook", situations = { "prone" } })
local amount
fight:listen(function(event) if event.type == "damage" then amount = event.amount end end)
fight:declare("Asha", { verb = "attack", target = "Mook" })
fight:resolve()
assert(amount == 3 + 3 - 1 + 4 - 5 and not fight:combatant("Mook").standing)

-- A power costs, must reach its difficulty, and leaves its effects before its function runs.
local powers = rules.parse [[
  for name, difficulty in pairs { Frost = "Great", Glacier = "Superb" } do
    rules.power { name = name, cost = { essence = 1 }, skill = "Sorcery", difficulty = difficulty, delivery = "aimed", bonus = 1,
      effects = { { name = "Chilled", amount = -1, rounds = 2 } },
      effect = function(use) use.target.vars.chilled_by = use.target:has_effect("Chilled") and use.margin end }
  end
]]
local function cast(name)
  return attack(powers, { powers = { name }, resources = { essence = 3 } }, { verb = "use", power = name, target = "Borin" })
end
seen, fight = cast "Frost"
assert(seen.damage.amount == 3 and fight:combatant("Asha"):resource("essence") == 2)
assert(fight:combatant("Borin").vars.chilled_by == 2 and fight:combatant("Borin"):effect("Chilled").rounds == 2)
seen, fight = cast "Glacier"
assert(not seen.damage and fight:combatant("Asha"):resource("essence") == 2)

-- A tactic.
fight = fate.new_fight(dice.seeded(1), { house = rules.parse [[rules.tactic("Meek", function(c, planned)
  if c.name == "Borin" and planned[1].verb == "attack" then return "surrender" end
end)]] }, { name = "Asha" }, { name = "Borin" })
assert(fight:play().winner == "Asha" and fight.round == 1)

-- A hook that sets off another still has its own hit afterwards.
_, fight = attack(rules.parse [[
  rules.on("wounded", function(hit) hit.target.vars.by = hit.cause end)
  rules.on("hit", function(hit)
    hit.attacker:harm(1, "thorns")
    hit.attacker.vars.after = hit.attack.actor.name .. hit.target.name
  end)
]])
assert(fight:combatant("Asha").vars.by == "thorns" and fight:combatant("Borin").vars.by == "sword")
assert(fight:combatant("Asha").vars.after == "AshaBorin")
