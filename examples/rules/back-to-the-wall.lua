-- A named modifier: whoever is outnumbered defends at +1.
-- Each roll that it changes lists it by name.
-- In a Fate exchange both sides roll attacks, so it does not count there.
rules.modifier("Back to the wall", function(roll)
  local friends = #roll.actor.allies + 1 -- allies leaves the actor out
  if roll.kind == "defense" and #roll.actor.foes > friends then
    return 1
  end
end)
