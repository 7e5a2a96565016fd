rules.modifier("Fury", function(roll)
  if roll.kind == "attack" and roll.actor.name == "Asha" and roll.round <= 2 then return 1 end
end)
