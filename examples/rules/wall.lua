-- A wall on the field, from y = -20 to 20. Nobody moves, attacks or acts on another across it.
-- It stands between two whole feet, so that nobody is in it. The tactics find no way around it,
-- and a rule's own moves, such as a knockback, pass through.
local x, low, high = 50.5, -20, 20

local function crosses(from, to)
  if (from.x < x) == (to.x < x) then return false end
  local y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)
  return low <= y and y <= high
end

rules.on("allow", "Wall", function(actor, action)
  if action.to and crosses(actor.at, action.to) then return "the wall is in the way" end
  for _, name in ipairs { action.target, unpack(action.also) } do
    if name ~= "" and crosses(actor.at, actor.fight:combatant(name).at) then return name .. " is behind the wall" end
  end
end)
