-- +2 to attack after a move in the same round. On a field the move must close
-- with a foe: it ends nearer to one, and within reach and a step of it.
local function closes(actor, to)
  for _, foe in ipairs(actor.foes) do
    local left = to:distance(foe.at)
    if left < actor:distance_to(foe) and left <= actor.reach + 5 then return true end
  end
  return false
end

rules.on("action", "Charge", { "fate", "majestic" }, function(actor, action)
  local moves = action.verb == "move" or action.verb == "sprint" or action.verb == "close"
  if moves and (not action.to or closes(actor, action.to)) then
    actor:add_effect { name = "Charge", amount = 2, on = "attack", lasts = "this round" }
  end
end)
