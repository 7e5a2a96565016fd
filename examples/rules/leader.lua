-- A leader steadies Morale: in a battle, each unit adds the best Leadership
-- among the characters who still stand on its side.
rules.modifier("Leader", function(roll)
  if roll.kind ~= "morale" then return end
  local best = 0
  for _, ally in ipairs(roll.actor.allies) do
    best = math.max(best, ally:skill("Leadership") or 0) -- nil if it lacks the skill
  end
  return best
end)
