-- Two hooks that share a mark: a wound from anyone tagged "venomous" deals
-- 1 more harm at the end of that round and of the next.
rules.on("wounded", "Venom", function(hit)
  local drew_blood = hit.landed ~= "" and not hit.absorbed
  if drew_blood and hit.attacker and hit.attacker:has_tag("venomous") then
    hit.target.vars.venom = 2
  end
end)

rules.on("round_end", "Venom", function(fight)
  for _, c in ipairs(fight.combatants) do
    if c.standing and (c.vars.venom or 0) > 0 then
      c.vars.venom = c.vars.venom - 1
      c:harm(1, "venom")
    end
  end
end)
