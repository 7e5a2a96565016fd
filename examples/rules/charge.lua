-- +2 to attack after a move in the same round.
rules.on("action", "Charge", { "fate", "majestic" }, function(actor, action)
  if action.verb == "move" or action.verb == "sprint" or action.verb == "close" then
    actor:add_effect { name = "Charge", amount = 2, on = "attack", lasts = "this round" }
  end
end)
