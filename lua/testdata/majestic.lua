local house = rules.parse [[
  rules.weapon { name = "flail", skill = "Club", damage = 3, bludgeoning = true }
  rules.armor { name = "bark", bonus = 5 }
  rules.shield { name = "door", bonus = 3 }
  rules.maneuver { name = "Taunt", party = "attacker", hit = true,
    allows = function(opening) return opening.actor:has_tag("rude") end,
    apply = function(opening)
      opening:resisted("Strength")
      opening.foe.vars.taunted = true
    end }
  rules.modifier("Seen", function(roll) if roll.kind == "maneuver" then roll.actor.vars.strained = true end end)
  rules.on("decide", function(question)
    for _, choice in ipairs(question.choices) do
      if choice.id == "Taunt" then return choice.id end
    end
  end)
  rules.tactic("Frozen", "majestic", function(c) if c.name == "Borin" then return "pass" end end)
  rules.tactic("Elsewhere", "fate", function() error("a tactic for Fate ran") end)
  rules.on("turn_start", function(c) c.vars.turns = (c.vars.turns or 0) + 1 end)
]]

local function play(tags)
  local fight = majestic.new_fight(dice.seeded(1), { house = house },
    { name = "Asha", skills = { Club = 14 }, weapon = "flail", tags = tags },
    { name = "Borin", armor = "bark", shield = "door" })
  fight:listen(function(event) assert(event.type ~= "attack" or event.attacker == "Asha") end)
  assert(fight:play().winner == "Asha")
  return fight:combatant("Asha"), fight:combatant("Borin")
end

local asha, borin = play { "rude" }
assert(asha.vars.strained and borin.vars.strained) -- by a hook inside a hook
assert(borin.vars.taunted and asha.vars.turns >= 1)
assert(asha.character.weapons[1].damage == 3 and borin.character.armor.bonus == 5 and borin.character.shield.bonus == 3)
asha, borin = play {}
assert(not borin.vars.taunted)
