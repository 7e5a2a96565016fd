-- Shots at one who has taken cover are at -2, until it moves or strikes in melee.
rules.action {
  name = "take cover", first = true,
  effect = function(use) use.actor:add_effect { name = "In cover" } end,
}

rules.modifier("Cover", function(roll)
  if roll.kind == "attack" and roll.ranged and roll.target and roll.target:has_effect("In cover") then return -2 end
end)

rules.on("action", "Cover", function(actor, action)
  local moves = action.verb == "move" or action.verb == "sprint" or action.verb == "close"
  local strikes = action.verb == "attack" or action.verb == "use" and action.weapon ~= "" -- a power may ride on a blow
  if actor:has_effect("In cover") and (moves or strikes and not action.ranged) then
    actor:remove_effect("In cover")
  end
end)
