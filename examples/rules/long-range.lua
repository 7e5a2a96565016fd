-- On a field, a shot or an aimed power is at -1 for each full 60 ft to its target.
rules.modifier("Long range", function(roll)
  if roll.kind == "attack" and roll.ranged and roll.target then
    return -math.floor(roll.actor:distance_to(roll.target) / 60)
  end
end)
