-- A reroll: once a fight, anyone tagged "lucky" rerolls dice of -3 or worse.
rules.on("rolled", "Lucky", function(roll)
  local c = roll.actor
  if roll.natural <= -3 and c:has_tag("lucky") and not c.vars.luck_spent then
    c.vars.luck_spent = true
    roll:reroll()
  end
end)
