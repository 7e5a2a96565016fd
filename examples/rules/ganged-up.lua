-- -1 to attack and defend for each attacker beyond the first in this round.
-- A power that is used on a foe is an attack, on each of its targets.
local function attacks(action, name)
  if action.verb ~= "attack" and action.verb ~= "use" then return false end
  for _, other in ipairs(action.also or {}) do
    if other == name then return true end
  end
  return action.target == name
end

-- On a field, only one counts who is within its reach or range, and a step, after the moves.
local function reaches(foe, action, feet)
  local power = action.verb == "use" and foe:power(action.power)
  if power and power.delivery ~= "riding" then return power.range == 0 or feet <= power.range + 5 end
  return feet <= foe.reach + 5
end

rules.modifier("Ganged up on", { "fate", "mass" }, function(roll)
  if roll.kind ~= "attack" and roll.kind ~= "defense" then return end
  local attackers = 0
  for _, foe in ipairs(roll.actor.foes) do
    for _, action in ipairs(roll.fight:declared(foe.name) or {}) do
      if attacks(action, roll.actor.name) and reaches(foe, action, foe:distance_to(roll.actor)) then
        attackers = attackers + 1
        break
      end
    end
  end
  if attackers > 1 then return 1 - attackers end
end)
